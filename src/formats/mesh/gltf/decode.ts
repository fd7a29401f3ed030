import { Logger, WebIO, type Document, type GLTF } from '@gltf-transform/core';
import {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRNodeVisibility,
} from '@gltf-transform/extensions';
import { fromBase64 } from '../../../core/bytes';
import { InputError } from '../../../core/errors';
import { wasmOf } from '../../inlineWasm';
import type { Mesh } from '../mesh';
import { checkGltf } from './check';
import { readGltfFile } from './container';
import { meshOfScene } from './scene';
import { DRACO, INSTANCING, MESHOPT, parseGltf, VISIBILITY, type Gltf } from './schema';
import { simplified } from './simplify';

/** The data of each buffer. Nothing is ever fetched: `sideFiles.ts` has packed the files that came with this one. */
function buffersOf({ buffers, bufferViews }: Gltf, binary?: Uint8Array): Uint8Array[] {
  const needed = new Set(bufferViews.map((view) => (view.extensions[MESHOPT] ?? view).buffer));
  return buffers.map(({ uri }, index) => {
    if (!needed.has(index)) return new Uint8Array();
    if (uri === undefined) return (index === 0 && binary) || new Uint8Array();
    if (/^data:/i.test(uri)) return fromBase64(uri.slice(uri.indexOf(',') + 1));
    throw new InputError(`its vertices are in the file ${uri.slice(0, 200)}; open both files together`);
  });
}

/** A new one for each file, since a damaged file can leave it unusable. */
async function dracoDecoder(): Promise<unknown> {
  const { default: create } = await import('draco3dgltf/draco_decoder_gltf_nodejs.js');
  const wasmBinary = await wasmOf(import('draco3dgltf/draco_decoder_gltf.wasm?url&inline'));
  return create({ wasmBinary, printErr: () => {} });
}

async function meshoptDecoder(): Promise<unknown> {
  const { MeshoptDecoder } = await import('meshoptimizer/decoder');
  await MeshoptDecoder.ready;
  return MeshoptDecoder;
}

/** Has glTF-Transform unpack the accessors in `used`, and link the nodes of the default scene. */
async function readDocument(gltf: Gltf, buffers: Uint8Array[], used: Set<number>): Promise<Document> {
  const io = new WebIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions([
      EXTMeshGPUInstancing,
      EXTMeshoptCompression,
      KHRDracoMeshCompression,
      KHRNodeVisibility,
    ]);
  const extensionsUsed = [INSTANCING, VISIBILITY];
  if (gltf.meshes.some(({ primitives }) => primitives.some(({ extensions }) => extensions?.[DRACO]))) {
    extensionsUsed.push(DRACO);
    io.registerDependencies({ 'draco3d.decoder': await dracoDecoder() });
  }
  if (gltf.bufferViews.some(({ extensions }) => extensions[MESHOPT])) {
    extensionsUsed.push(MESHOPT);
    io.registerDependencies({ 'meshopt.decoder': await meshoptDecoder() });
  }
  const { scene = 0, scenes, accessors, ...others } = gltf;
  const json = {
    ...others,
    asset: { version: '2.0' },
    extensionsUsed,
    scenes: scenes.slice(scene, scene + 1),
    accessors: accessors.map((accessor, index) =>
      used.has(index) ? accessor : { type: accessor.type, componentType: accessor.componentType, count: 0 },
    ),
    buffers: buffers.map(({ length }, index) => ({ uri: String(index), byteLength: length })),
  };
  const resources = Object.fromEntries((buffers as Uint8Array<ArrayBuffer>[]).entries());
  return io.readJSON({ json: json as GLTF.IGLTF, resources });
}

/** Reads a GLB file, or a .gltf file whose buffers are embedded. */
export async function decodeGltf(bytes: Uint8Array): Promise<Mesh> {
  const { description, binary } = readGltfFile(bytes);
  const gltf = simplified(parseGltf(description));
  const buffers = buffersOf(gltf, binary);
  const root = (await readDocument(gltf, buffers, checkGltf(gltf, buffers))).getRoot();
  // The library splits a matrix into a translation, a rotation and a scale, which loses shear and a scale of 0.
  const matrices = root
    .listNodes()
    .map((node, index) => [node, gltf.nodes[index].matrix ?? node.getMatrix()] as const);
  return meshOfScene(root.listScenes().at(0), new Map(matrices));
}
