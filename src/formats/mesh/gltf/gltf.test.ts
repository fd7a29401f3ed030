import { readFileSync } from 'node:fs';
import { Document, WebIO, type Extension, type GLTF, type TypedArray } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { describe, expect, it } from 'vitest';
import { mat4 } from 'wgpu-matrix';
import { triangles } from '../../../testing/triangles';
import { decodeMesh } from '../decodeMesh';
import { joinSideFiles } from '../sideFiles';
import { readGltfFile, writeGlb } from './container';

describe('glTF', () => {
  // Four vertices, 16 bytes apart; then the u16 indices 0, 1, 2, 3, 9, 0.
  const binary = Buffer.concat([
    new Uint8Array(new Float32Array([0, 0, 0, 7, 1, 0, 0, 7, 0, 1, 0, 7, 1, 1, 0, 7]).buffer),
    new Uint8Array(new Uint16Array([0, 1, 2, 3, 9, 0]).buffer),
  ]);
  const points = { bufferView: 0, componentType: 5126, count: 4, type: 'VEC3' };
  const list = { bufferView: 1, componentType: 5123, count: 3, type: 'SCALAR' };
  const meshes = (primitive: object) => [{ primitives: [{ attributes: { POSITION: 0 }, ...primitive }] }];

  const description = (changes: object) => ({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: meshes({ indices: 1 }),
    accessors: [points, list],
    bufferViews: [
      { buffer: 0, byteLength: 64, byteStride: 16 },
      { buffer: 0, byteOffset: 64, byteLength: 12 },
    ],
    buffers: [{ byteLength: 76 }],
    ...changes,
  });
  const glb = (changes: object = {}) => writeGlb({ description: description(changes), binary });
  const FIRST = ['0,0,0 1,0,0 0,1,0'];

  it('places a mesh once for each node, through its parents', async () => {
    const nodes = [
      {
        translation: [10, 0, 0],
        rotation: [0, 0, Math.SQRT1_2, Math.SQRT1_2],
        scale: [2, 1, 1],
        children: [1],
        mesh: 0,
      },
      { matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 5, 1], mesh: 0 },
      { mesh: 0, name: 'in no scene' },
    ];
    expect(await triangles(glb({ nodes }))).toEqual(['10,0,0 10,2,0 9,0,0', '10,2,5 10,4,5 9,2,5']);
  });

  it('keeps the shear and the scale of 0 in a matrix', async () => {
    const matrix = [1, 0, 0, 0, 3, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1];
    expect(await triangles(glb({ nodes: [{ mesh: 0, matrix }] }))).toEqual(['0,0,0 1,0,0 3,1,0']);
  });

  it("ignores a parent of the scene's root", async () => {
    expect(await triangles(glb({ nodes: [{ mesh: 0 }, { children: [0], scale: [2, 2, 2] }] }))).toEqual(
      FIRST,
    );
  });

  it('leaves out a hidden node and its children', async () => {
    const hidden = { children: [2], extensions: { KHR_node_visibility: { visible: false } } };
    expect(await triangles(glb({ nodes: [{ mesh: 0, children: [1] }, hidden, { mesh: 0 }] }))).toEqual(FIRST);
  });

  it('needs no texture, and no extension that changes only how it looks', async () => {
    const looks = { images: [{ uri: 'missing.ktx2' }], extensionsRequired: ['KHR_texture_basisu'] };
    expect(await triangles(glb(looks))).toEqual(FIRST);
  });

  it("takes a node's morph weights before its mesh's", async () => {
    const [mesh] = meshes({ indices: 1, targets: [{ NORMAL: 0 }, { POSITION: 0 }] });
    const nodes = [
      { mesh: 0, children: [1] },
      { mesh: 0, weights: [1, -3] },
    ];
    expect(await triangles(glb({ meshes: [{ ...mesh, weights: [1, 0.5] }], nodes }))).toEqual([
      '0,0,0 1.5,0,0 0,1.5,0',
      '0,0,0 -2,0,0 0,-2,0',
    ]);
  });

  it('does not unpack a morph target with no weight', async () => {
    const huge = { componentType: 5126, count: 2e7, type: 'VEC3' };
    const changes = {
      meshes: meshes({ indices: 1, targets: [{ POSITION: 2 }] }),
      accessors: [points, list, huge],
    };
    expect(await triangles(glb(changes))).toEqual(FIRST);
  });

  describe('with side files', () => {
    const gltf = new TextEncoder().encode(
      `\uFEFF${JSON.stringify(
        description({
          images: [{ uri: 'textures/wood.png' }],
          buffers: [
            { uri: `data:application/octet-stream;base64,${binary.toString('base64')}`, byteLength: 76 },
            { uri: 'odd.bin', byteLength: 1 },
            { uri: 'parts/my%20mesh.bin', byteLength: 76 },
          ],
          bufferViews: [
            { buffer: 0, byteLength: 64, byteStride: 16 },
            { buffer: 2, byteOffset: 64, byteLength: 12 },
          ],
        }),
      )}`,
    );
    const [scene, ...others] = [
      new File([gltf], 'scene.gltf'),
      new File(['x'], 'odd.bin'),
      new File([binary], 'My Mesh.bin'),
      new File(['x'], 'wood.png'),
      new File(['x'], 'rays.npy'),
    ];

    it('becomes one file, and leaves other files alone', async () => {
      const files = await joinSideFiles([...others, scene]);
      expect(files.map(({ name }) => name)).toEqual(['rays.npy', 'scene.gltf']);
      expect(await triangles(new Uint8Array(await files[1].arrayBuffer()))).toEqual(FIRST);
    });

    it('names the file that is missing or short', async () => {
      await expect(joinSideFiles([scene, others[0]])).rejects.toThrow(
        'scene.gltf: its vertices are in the file parts/my mesh.bin',
      );
      await expect(joinSideFiles([scene, others[0], new File(['x'], 'my mesh.bin')])).rejects.toThrow(
        'cut short',
      );
    });
  });

  it('reads strips and fans', async () => {
    expect(await triangles(glb({ meshes: meshes({ mode: 5 }) }))).toEqual([
      '0,0,0 1,0,0 0,1,0',
      '1,0,0 1,1,0 0,1,0',
    ]);
    expect(await triangles(glb({ meshes: meshes({ mode: 6 }) }))).toEqual([
      '1,0,0 0,1,0 0,0,0',
      '0,1,0 1,1,0 0,0,0',
    ]);
  });

  it('reads sparse and normalised accessors, and GPU instances', async () => {
    const sparse = {
      count: 1,
      indices: { bufferView: 1, componentType: 5123 },
      values: { bufferView: 0, byteOffset: 48 },
    };
    expect(await triangles(glb({ accessors: [{ ...points, sparse }, list] }))).toEqual(['1,1,0 1,0,0 0,1,0']);
    const bytes = { ...points, componentType: 5120, normalized: true, byteOffset: 2 };
    expect((await triangles(glb({ accessors: [bytes, list] })))[0]).toContain('-1,0.49606,0');
    const extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 0 } } };
    expect((await triangles(glb({ nodes: [{ mesh: 0, extensions }] })))[3]).toBe('1,1,0 2,1,0 1,2,0');
  });

  it.each([
    [{ nodes: [{ children: [1] }, { children: [0] }] }, /cycle/],
    [{ nodes: [{ mesh: 3 }] }, /mesh 3 is out of range/],
    [{ accessors: [points, { ...list, count: 6 }] }, /vertex 9 is out of range/],
    [{ accessors: [{ ...points, count: 5 }, list] }, /accessor 0 is out of range/],
    [{ accessors: [points, { ...list, count: 4 }] }, /not whole triangles/],
    [{ accessors: [points, { ...list, count: 3e9 }] }, /limit/],
    [{ accessors: [{ ...points, count: -1 }] }, /damaged: accessors.0.count/],
    [{ buffers: [{ uri: 'mesh.bin' }] }, /in the file mesh.bin/],
    [{ extensionsRequired: ['KHR_materials_unheard_of'] }, /requires the extension KHR_materials_unheard_of/],
    [{ nodes: [{ mesh: 0 }, { children: [2] }, { children: [1] }] }, /cycle/],
    [{ nodes: [{ mesh: 0, skin: 0 }] }, /skin 0 is out of range/],
    [{ asset: { version: '1.0' } }, /only version 2/],
    [{ meshes: meshes({ mode: 1 }) }, /no triangles/],
  ])('refuses %j', async (changes, message) => {
    await expect(decodeMesh(glb(changes))).rejects.toThrow(message);
  });

  it('refuses every truncation', async () => {
    const whole = glb();
    for (let length = 4; length < whole.length; length++) {
      await expect(decodeMesh(whole.subarray(0, length))).rejects.toThrow(/cut short/);
    }
  });
});

describe('a skinned mesh written by glTF-Transform', () => {
  function skinned(): Document {
    const document = new Document();
    const buffer = document.createBuffer();
    const accessor = (type: GLTF.AccessorType, array: TypedArray) =>
      document.createAccessor().setBuffer(buffer).setType(type).setArray(array);
    const primitive = document
      .createPrimitive()
      .setIndices(accessor('SCALAR', Uint16Array.of(0, 1, 2)))
      .setAttribute('POSITION', accessor('VEC3', Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0)))
      .setAttribute('NORMAL', accessor('VEC3', Float32Array.of(0, 0, 1, 0, 0, 1, 0, 0, 1)))
      .setAttribute('JOINTS_0', accessor('VEC4', Uint8Array.of(0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0)))
      .setAttribute(
        'WEIGHTS_0',
        accessor('VEC4', Uint8Array.of(255, 0, 0, 0, 255, 0, 0, 0, 51, 204, 0, 0)).setNormalized(true),
      );
    const knee = document.createNode().setTranslation([0, 0, 6]);
    const hip = document.createNode().setTranslation([10, 0, 0]).addChild(knee);
    const unbind = Float32Array.from(
      [mat4.identity(), mat4.translation([0, 0, -1])].flatMap((matrix) => [...matrix]),
    );
    const skin = document
      .createSkin()
      .addJoint(hip)
      .addJoint(knee)
      .setInverseBindMatrices(accessor('MAT4', unbind));
    const body = document.createNode().setMesh(document.createMesh().addPrimitive(primitive));
    document
      .createScene()
      .addChild(hip)
      .addChild(body.setSkin(skin).setScale([9, 9, 9]));
    return document;
  }

  async function written(Compression?: typeof KHRDracoMeshCompression | typeof EXTMeshoptCompression) {
    await MeshoptEncoder.ready;
    const io = new WebIO()
      .registerExtensions([KHRDracoMeshCompression, EXTMeshoptCompression])
      .registerDependencies({
        'draco3d.encoder': await draco.createEncoderModule(),
        'meshopt.encoder': MeshoptEncoder,
      });
    const document = skinned();
    if (Compression) document.createExtension<Extension>(Compression).setRequired(true);
    return io.writeBinary(document);
  }

  const cornersOf = async (file: Uint8Array) =>
    (await triangles(file)).flatMap((each) => each.split(' ')).sort();
  const POSED = ['10,0,0', '10,1,4', '11,0,5'];

  it.each([
    ['plain', undefined],
    ['Draco', KHRDracoMeshCompression],
    ['meshopt', EXTMeshoptCompression],
  ])('is placed by its joints alone: %s', async (_, compression) => {
    expect(await cornersOf(await written(compression))).toEqual(POSED);
  });

  it("takes Draco's triangles even if the file names no indices", async () => {
    const file = readGltfFile(new Uint8Array(readFileSync('vectors/reports/draco-a.glb')));
    const before = await triangles(writeGlb(file));
    delete (file.description as GLTF.IGLTF).meshes![0].primitives[0].indices;
    expect(await triangles(writeGlb(file))).toEqual(before);
  });

  it("is read under meshopt's ratified name too", async () => {
    const file = Buffer.from(await written(EXTMeshoptCompression)).toString('latin1');
    expect(await cornersOf(Buffer.from(file.replaceAll('EXT_meshopt', 'KHR_meshopt'), 'latin1'))).toEqual(
      POSED,
    );
  });
});
