import { describe, expect, it } from 'vitest';
import { decodeMesh } from './decodeMesh';

const utf8 = (text: string) => new TextEncoder().encode(text);

function triangles(bytes: Uint8Array) {
  const { vertices, indices } = decodeMesh(bytes);
  const corners = [...indices.data].map((i) =>
    [...vertices.data.subarray(3 * i, 3 * i + 3)].map((x) => +x.toFixed(5)).join(','),
  );
  return corners.flatMap((_, i) => (i % 3 ? [] : corners.slice(i, i + 3).join(' ')));
}

describe('OBJ', () => {
  const QUAD = 'v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n';

  it.each([
    ['plain', QUAD],
    ['with a byte-order mark and CRLF', `\uFEFF${QUAD.replaceAll('\n', '\r\n')}`],
    ['with CR alone, tabs and no last line end', QUAD.trim().replaceAll('\n', '\r').replaceAll(' ', ' \t')],
    ['in capitals, with comments and empty lines', QUAD.toUpperCase().replaceAll('\n', ' # note\n\n  ')],
    [
      'with negative and compound indices',
      QUAD.replace('f 1 2 3 4', 'vt 0 0\nvn 0 0 1\nf -4/1/1 -3//1 3/1 -1'),
    ],
    [
      'with colours and a continued line',
      QUAD.replace('v 1 0 0', 'v 1e0 +0 .0 1 1 1').replace('2 3', '2 \\\n3'),
    ],
    ['with the face first', `f 1 2 3 4\n${QUAD.replace('f', '#')}`],
    ['across the pieces that it is decoded in', `${'#'.repeat(2 ** 22 - 5)}\n${QUAD}`],
  ])('reads a quad %s', (_, text) => {
    expect(triangles(utf8(text))).toEqual(['0,0,0 1,0,0 1,1,0', '0,0,0 1,1,0 0,1,0']);
  });

  it('keeps numbers that are not finite', () => {
    expect(triangles(utf8('v nan -inf 0\nf 1 1 1'))[0]).toMatch(/^NaN,-Infinity,0 /);
  });

  it.each([
    [`${QUAD}f 1 2 5`, /line 6: vertex 5 is out of range/],
    [`${QUAD}f 1 2 0`, /line 6: vertex 0 is out of range/],
    [`${QUAD}f 1 2 -5`, /line 6: vertex -5 is out of range/],
    [`${QUAD}f 1 2`, /line 6: a face needs three/],
    [`${QUAD}f 1 2 x`, /line 6: "x" is not a vertex number/],
    ['v 1 2', /line 1: a vertex needs three/],
    ['v 1,5 2 3', /line 1: "1,5" is not a number; OBJ takes a decimal point/],
    ['v 1 2 3\nl 1 1', /no triangles/],
    ['{"asset": {}}', /neither a GLB/],
    ['v\0 \x001\0', /UTF-8/],
  ])('refuses %j', (text, message) => {
    expect(() => decodeMesh(utf8(text))).toThrow(message);
  });
});

describe('GLB', () => {
  // Four vertices, 16 bytes apart; then the u16 indices 0, 1, 2, 3, 9, 0.
  const binary = Buffer.concat([
    new Uint8Array(new Float32Array([0, 0, 0, 7, 1, 0, 0, 7, 0, 1, 0, 7, 1, 1, 0, 7]).buffer),
    new Uint8Array(new Uint16Array([0, 1, 2, 3, 9, 0]).buffer),
  ]);
  const points = { bufferView: 0, componentType: 5126, count: 4, type: 'VEC3' };
  const list = { bufferView: 1, componentType: 5123, count: 3, type: 'SCALAR' };
  const meshes = (primitive: object) => [{ primitives: [{ attributes: { POSITION: 0 }, ...primitive }] }];

  function glb(changes: object = {}) {
    const text = JSON.stringify({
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
    const json = utf8(text.padEnd(4 * Math.ceil(text.length / 4)));
    const words = (...values: number[]) => new Uint8Array(new Uint32Array(values).buffer);
    const length = 28 + json.length + binary.length;
    return Buffer.concat([
      utf8('glTF'),
      words(2, length, json.length),
      utf8('JSON'),
      json,
      words(binary.length),
      utf8('BIN\0'),
      binary,
    ]);
  }

  it('places a mesh once for each node, through its parents', () => {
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
    expect(triangles(glb({ nodes }))).toEqual(['10,0,0 10,2,0 9,0,0', '10,2,5 10,4,5 9,2,5']);
  });

  it('reads strips and fans', () => {
    expect(triangles(glb({ meshes: meshes({ mode: 5 }) }))).toEqual([
      '0,0,0 1,0,0 0,1,0',
      '1,0,0 1,1,0 0,1,0',
    ]);
    expect(triangles(glb({ meshes: meshes({ mode: 6 }) }))).toEqual([
      '1,0,0 0,1,0 0,0,0',
      '0,1,0 1,1,0 0,0,0',
    ]);
  });

  it('reads sparse and normalised accessors, and GPU instances', () => {
    const sparse = {
      count: 1,
      indices: { bufferView: 1, componentType: 5123 },
      values: { bufferView: 0, byteOffset: 48 },
    };
    expect(triangles(glb({ accessors: [{ ...points, sparse }, list] }))).toEqual(['1,1,0 1,0,0 0,1,0']);
    const bytes = { ...points, componentType: 5120, normalized: true, byteOffset: 2 };
    expect(triangles(glb({ accessors: [bytes, list] }))[0]).toContain('-1,0.49606,0');
    const extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 0 } } };
    expect(triangles(glb({ nodes: [{ mesh: 0, extensions }] }))[3]).toBe('1,1,0 2,1,0 1,2,0');
  });

  it.each([
    [{ nodes: [{ children: [1] }, { children: [0] }] }, /cycle/],
    [{ nodes: [{ mesh: 3 }] }, /mesh 3 is out of range/],
    [{ accessors: [points, { ...list, count: 6 }] }, /vertex 9 is out of range/],
    [{ accessors: [{ ...points, count: 5 }, list] }, /accessor 0 is out of range/],
    [{ accessors: [points, { ...list, count: 4 }] }, /not whole triangles/],
    [{ accessors: [points, { ...list, count: 3e9 }] }, /limit/],
    [{ accessors: [{ ...points, count: -1 }] }, /damaged: accessors.0.count/],
    [{ buffers: [{ uri: 'mesh.bin' }] }, /outside the file/],
    [{ extensionsRequired: ['KHR_draco_mesh_compression'] }, /compressed with KHR_draco/],
    [{ meshes: meshes({ mode: 1 }) }, /no triangles/],
  ])('refuses %j', (changes, message) => {
    expect(() => decodeMesh(glb(changes))).toThrow(message);
  });

  it('refuses every truncation', () => {
    const whole = glb();
    for (let length = 4; length < whole.length; length++) {
      expect(() => decodeMesh(whole.subarray(0, length))).toThrow(/cut short/);
    }
  });
});
