import { InputError } from '../../../core/errors';
import { limits } from '../../../core/limits';
import { own } from '../../../core/records';
import { checkCanHold } from '../../inflate';
import { checkMeshSize } from '../mesh';
import { COMPONENT_BYTES, COMPONENTS, DRACO, entryOf, INSTANCING, MESHOPT, type Gltf } from './schema';

// glTF-Transform trusts a file's numbers, so they are checked against the data and the limits first.

type Accessor = Gltf['accessors'][number];

/** The most that meshopt can shrink data by: two bits for a byte of 256 vertices. */
const MESHOPT_RATIO = 1024;

const TYPES: Record<string, Accessor['type'] | undefined> = {
  POSITION: 'VEC3',
  JOINTS: 'VEC4',
  WEIGHTS: 'VEC4',
  TRANSLATION: 'VEC3',
  ROTATION: 'VEC4',
  SCALE: 'VEC3',
};

/** Checks what refers to what. Gives the accessors that the geometry uses, and those of them that Draco fills in. */
function checkReferences(gltf: Gltf): { used: Set<number>; packed: Set<number> } {
  const { nodes, meshes, skins, accessors, bufferViews } = gltf;
  const [used, packed] = [new Set<number>(), new Set<number>()];
  function need(index: number | undefined, type?: Accessor['type']): void {
    if (index === undefined) return;
    const found = entryOf(accessors, index, 'accessor').type;
    if (type && found !== type)
      throw new InputError(`accessor ${index} holds ${found}, where ${type} is needed`);
    used.add(index);
  }
  const needAll = (attributes: Record<string, number> = {}) =>
    Object.entries(attributes).forEach(([name, index]) => need(index, own(TYPES, name.replace(/_\d$/, ''))));

  for (const { attributes, indices, targets, extensions } of meshes.flatMap(({ primitives }) => primitives)) {
    [attributes, ...targets].forEach((each) => needAll(each));
    need(indices, 'SCALAR');
    const draco = extensions?.[DRACO];
    if (!draco) continue;
    entryOf(bufferViews, draco.bufferView, 'buffer view');
    for (const name of Object.keys(draco.attributes)) packed.add(attributes[name]);
    if (indices !== undefined) packed.add(indices);
  }
  for (const { mesh, skin, extensions } of nodes) {
    if (mesh !== undefined) entryOf(meshes, mesh, 'mesh');
    if (skin !== undefined) entryOf(skins, skin, 'skin');
    needAll(extensions?.[INSTANCING]?.attributes);
  }
  for (const { joints, inverseBindMatrices } of skins) {
    for (const joint of joints) entryOf(nodes, joint, 'node');
    need(inverseBindMatrices, 'MAT4');
  }
  return { used, packed };
}

function checkHierarchy({ scene = 0, scenes, nodes }: Gltf): void {
  function addOnce(seen: Set<number>, indices: number[]): Set<number> {
    for (const index of indices) {
      entryOf(nodes, index, 'node');
      if (seen.has(index)) throw new InputError(`node ${index} lies on a cycle, or has more than one parent`);
      seen.add(index);
    }
    return seen;
  }
  addOnce(
    new Set(),
    nodes.flatMap(({ children }) => children),
  );
  // Some exporters give a scene's root a parent outside the scene, which has no effect.
  const inScene = addOnce(new Set(), scenes.length > 0 ? entryOf(scenes, scene, 'scene').nodes : []);
  for (const index of inScene) addOnce(inScene, nodes[index].children);
}

/** The length of each buffer view once it is unpacked. */
function viewLengths({ bufferViews }: Gltf, buffers: Uint8Array[]): number[] {
  return bufferViews.map((view, index) => {
    const meshopt = view.extensions[MESHOPT];
    const { buffer, byteOffset, byteLength } = meshopt ?? view;
    if (byteOffset + byteLength > entryOf(buffers, buffer, 'buffer').length)
      throw new InputError(
        `it is cut short or damaged: buffer view ${index} runs past the end of its buffer`,
      );
    if (!meshopt) return byteLength;
    checkCanHold(byteLength, meshopt.count * meshopt.byteStride, MESHOPT_RATIO);
    return meshopt.count * meshopt.byteStride;
  });
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const elementBytes = ({ type, componentType }: Accessor) => COMPONENTS[type] * COMPONENT_BYTES[componentType];

/** Refuses a description that its buffers cannot meet, and gives the accessors that are worth reading. */
export function checkGltf(gltf: Gltf, buffers: Uint8Array[]): Set<number> {
  checkHierarchy(gltf);
  const { used, packed } = checkReferences(gltf);
  const lengths = viewLengths(gltf, buffers);
  const dataBytes = sum(buffers.map(({ length }) => length));

  function checkRange(index: number, accessor: Accessor): void {
    const { bufferView, byteOffset, count } = accessor;
    checkMeshSize(count, 0);
    if (bufferView === undefined) {
      // These are zeros for a sparse accessor to change, so only the size of the whole file bounds their number.
      if (!packed.has(index) && count > MESHOPT_RATIO * dataBytes)
        throw new InputError(`accessor ${index} claims ${count} elements, and has no data`);
      return;
    }
    const stride = entryOf(gltf.bufferViews, bufferView, 'buffer view').byteStride ?? elementBytes(accessor);
    if (stride < elementBytes(accessor)) throw new InputError(`accessor ${index} has elements that overlap`);
    if (byteOffset + (count - 1) * stride + elementBytes(accessor) > lengths[bufferView])
      throw new InputError(`accessor ${index} is out of range: it runs past the end of its data`);
  }

  let unpackedBytes = sum(lengths.filter((_, index) => gltf.bufferViews[index].extensions[MESHOPT]));
  for (const index of used) {
    const accessor = gltf.accessors[index];
    checkRange(index, accessor);
    unpackedBytes += accessor.count * elementBytes(accessor);
    if (!accessor.sparse) continue;
    const { count, indices, values } = accessor.sparse;
    if (count > accessor.count)
      throw new InputError(`accessor ${index} has more sparse values than elements`);
    checkRange(index, { ...indices, count, type: 'SCALAR' });
    checkRange(index, { ...accessor, ...values, count });
  }
  if (unpackedBytes > limits.fieldBytes)
    throw new InputError(`its geometry unpacks past the limit of ${limits.fieldBytes} bytes`);
  return used;
}
