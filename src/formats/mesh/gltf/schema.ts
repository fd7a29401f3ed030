import * as v from 'valibot';
import { parseAs } from '../../../core/document';
import { InputError, messageOf } from '../../../core/errors';
import { filterValues } from '../../../core/records';

// The parts of glTF 2.0 that place triangles. Parsing drops all else, so materials, textures and animations cost nothing.

export const DRACO = 'KHR_draco_mesh_compression';
export const MESHOPT = 'EXT_meshopt_compression';
/** The ratified form of the same, with a newer codec that the same decoder reads. */
const KHR_MESHOPT = 'KHR_meshopt_compression';
export const INSTANCING = 'EXT_mesh_gpu_instancing';
export const VISIBILITY = 'KHR_node_visibility';

/** Extensions that are read, or that change only how triangles look. A file that requires any other is refused. */
// prettier-ignore
const UNDERSTOOD = [
  DRACO, MESHOPT, KHR_MESHOPT, INSTANCING, VISIBILITY, 'KHR_mesh_quantization',
  ...['anisotropy', 'clearcoat', 'diffuse_transmission', 'dispersion', 'emissive_strength', 'ior', 'iridescence',
    'pbrSpecularGlossiness', 'sheen', 'specular', 'transmission', 'unlit', 'variants', 'volume'].map((name) => `KHR_materials_${name}`),
  'KHR_texture_basisu', 'KHR_texture_transform', 'EXT_texture_avif', 'EXT_texture_webp', 'MSFT_texture_dds', 'KHR_techniques_webgl',
  'KHR_lights_punctual', 'EXT_lights_ies', 'EXT_lights_image_based', 'KHR_animation_pointer', 'KHR_xmp_json_ld',
  'EXT_mesh_features', 'EXT_instance_features', 'EXT_structural_metadata',
];

/** Bytes, by OpenGL's type codes. */
export const COMPONENT_BYTES = { 5120: 1, 5121: 1, 5122: 2, 5123: 2, 5125: 4, 5126: 4 } as const;
export const COMPONENTS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 } as const;

const index = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const maybeIndex = v.optional(index);
const offset = v.optional(index, 0);
const list = <Item extends v.GenericSchema>(item: Item) => v.optional(v.array(item), []);
const some = <Entries extends v.ObjectEntries>(entries: Entries) => v.optional(v.object(entries));
const numbers = (length: number) => v.optional(v.pipe(v.array(v.number()), v.length(length)));
const weights = v.optional(v.array(v.number()));
const componentType = v.picklist([5120, 5121, 5122, 5123, 5125, 5126]);
const stretch = { bufferView: index, byteOffset: offset };
const bytes = { buffer: index, byteOffset: offset, byteLength: index };

const attributes = v.pipe(
  v.record(v.string(), index),
  v.transform((all) => filterValues(all, (_, name) => /^(POSITION|(JOINTS|WEIGHTS)_\d)$/.test(name))),
);

const primitive = v.object({
  attributes,
  indices: maybeIndex,
  mode: v.optional(index, 4),
  targets: list(attributes),
  extensions: some({ [DRACO]: some({ bufferView: index, attributes }) }),
});

const node = v.object({
  children: list(index),
  mesh: maybeIndex,
  skin: maybeIndex,
  weights,
  matrix: numbers(16),
  translation: numbers(3),
  rotation: numbers(4),
  scale: numbers(3),
  extensions: some({
    [INSTANCING]: some({ attributes: v.record(v.string(), index) }),
    [VISIBILITY]: some({ visible: v.optional(v.boolean()) }),
  }),
});

const accessor = v.object({
  bufferView: maybeIndex,
  byteOffset: offset,
  componentType,
  normalized: v.optional(v.boolean()),
  count: index,
  type: v.picklist(Object.keys(COMPONENTS) as (keyof typeof COMPONENTS)[]),
  sparse: some({ count: index, indices: v.object({ ...stretch, componentType }), values: v.object(stretch) }),
});

const meshopt = some({
  ...bytes,
  byteStride: index,
  count: index,
  mode: v.picklist(['ATTRIBUTES', 'TRIANGLES', 'INDICES']),
  filter: v.optional(v.picklist(['NONE', 'OCTAHEDRAL', 'QUATERNION', 'EXPONENTIAL', 'COLOR'])),
});

const bufferView = v.object({
  ...bytes,
  // Some writers give 0 for elements that lie close together.
  byteStride: v.pipe(
    maybeIndex,
    v.transform((stride) => stride || undefined),
  ),
  extensions: v.pipe(
    v.optional(v.object({ [MESHOPT]: meshopt, [KHR_MESHOPT]: meshopt }), {}),
    v.transform((found) => ({ [MESHOPT]: found[MESHOPT] ?? found[KHR_MESHOPT] })),
  ),
});

const gltfSchema = v.object({
  scene: maybeIndex,
  scenes: list(v.object({ nodes: list(index) })),
  nodes: list(node),
  meshes: list(v.object({ primitives: v.array(primitive), weights })),
  skins: list(v.object({ joints: v.array(index), inverseBindMatrices: maybeIndex })),
  accessors: list(accessor),
  bufferViews: list(bufferView),
  buffers: list(v.object({ uri: v.optional(v.string()) })),
});

const assetSchema = v.object({ asset: some({ version: v.unknown() }), extensionsRequired: list(v.string()) });

export type Gltf = v.InferOutput<typeof gltfSchema>;

function parsed<Schema extends v.GenericSchema>(schema: Schema, description: unknown): v.InferOutput<Schema> {
  try {
    return parseAs(schema, description);
  } catch (cause) {
    throw new InputError(`its glTF description is damaged: ${messageOf(cause)}`, { cause });
  }
}

export function parseGltf(description: unknown): Gltf {
  const { asset, extensionsRequired } = parsed(assetSchema, description);
  if (asset && !String(asset.version).startsWith('2'))
    throw new InputError(`it is glTF ${JSON.stringify(asset.version)}; only version 2 is read`);
  const unknown = extensionsRequired.find((name) => !UNDERSTOOD.includes(name));
  if (unknown !== undefined)
    throw new InputError(`it requires the extension ${unknown}, which is not supported; export it without`);
  const gltf = parsed(gltfSchema, description);
  if (gltf.meshes.length === 0) throw new InputError(asset ? 'it has no meshes' : 'it is JSON, but not glTF');
  return gltf;
}

export function entryOf<T>(entries: T[], position: number, noun: string): T {
  if (position < entries.length) return entries[position];
  throw new InputError(`${noun} ${position} is out of range; the file has ${entries.length}`);
}
