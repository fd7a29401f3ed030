import * as v from 'valibot';
import { InputError } from '../../core/errors';

// The parts of glTF 2.0 that place triangles. Materials, skins, morph targets and animations are not read.

const index = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const maybeIndex = v.optional(index);
const offset = v.optional(index, 0);
const list = <Item extends v.GenericSchema>(item: Item) => v.optional(v.array(item), []);
const numbers = (length: number) => v.optional(v.pipe(v.array(v.number()), v.length(length)));
const attributes = v.record(v.string(), index);
const stretch = { bufferView: index, byteOffset: offset };

export const gltfSchema = v.object({
  extensionsRequired: list(v.string()),
  scene: maybeIndex,
  scenes: list(v.object({ nodes: list(index) })),
  nodes: list(
    v.object({
      children: list(index),
      mesh: maybeIndex,
      matrix: numbers(16),
      translation: numbers(3),
      rotation: numbers(4),
      scale: numbers(3),
      extensions: v.optional(v.object({ EXT_mesh_gpu_instancing: v.optional(v.object({ attributes })) })),
    }),
  ),
  meshes: list(
    v.object({
      primitives: v.array(v.object({ attributes, indices: maybeIndex, mode: v.optional(index, 4) })),
    }),
  ),
  accessors: list(
    v.object({
      bufferView: maybeIndex,
      byteOffset: offset,
      componentType: index,
      normalized: v.optional(v.boolean()),
      count: index,
      type: v.string(),
      sparse: v.optional(
        v.object({
          count: index,
          indices: v.object({ ...stretch, componentType: index }),
          values: v.object(stretch),
        }),
      ),
    }),
  ),
  bufferViews: list(
    v.object({ buffer: index, byteOffset: offset, byteLength: index, byteStride: maybeIndex }),
  ),
  buffers: list(v.object({ uri: v.optional(v.string()) })),
});

export type Gltf = v.InferOutput<typeof gltfSchema>;

export function entryOf<T>(entries: T[], position: number, noun: string): T {
  if (position < entries.length) return entries[position];
  throw new InputError(`${noun} ${position} is out of range; the file has ${entries.length}`);
}
