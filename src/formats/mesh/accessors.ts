import { InputError } from '../../core/errors';
import { entryOf, type Gltf } from './gltf';
import { checkMeshSize } from './mesh';

interface Component {
  bytes: number;
  /** What stands for 1 when normalised. */
  one: number;
  read: (view: DataView, at: number) => number;
}

/** By OpenGL's type codes. */
const COMPONENTS: Record<number, Component | undefined> = {
  5120: { bytes: 1, one: 127, read: (view, at) => view.getInt8(at) },
  5121: { bytes: 1, one: 255, read: (view, at) => view.getUint8(at) },
  5122: { bytes: 2, one: 32767, read: (view, at) => view.getInt16(at, true) },
  5123: { bytes: 2, one: 65535, read: (view, at) => view.getUint16(at, true) },
  5125: { bytes: 4, one: 1, read: (view, at) => view.getUint32(at, true) },
  5126: { bytes: 4, one: 1, read: (view, at) => view.getFloat32(at, true) },
};

type Stretch = { bufferView?: number; byteOffset: number; componentType: number; normalized?: boolean };

/** The numbers of an accessor whose elements should have `width` components. */
export function readAccessor(gltf: Gltf, binary: DataView, index: number, width: 1 | 3 | 4): Float64Array {
  const accessor = entryOf(gltf.accessors, index, 'accessor');
  const type = width === 1 ? 'SCALAR' : `VEC${width}`;
  if (accessor.type !== type)
    throw new InputError(`accessor ${index} holds ${accessor.type}, where ${type} is needed`);

  function read({ bufferView, byteOffset, componentType, normalized }: Stretch, count: number, size: number) {
    const component = COMPONENTS[componentType];
    if (!component) throw new InputError(`accessor ${index} has the unknown component type ${componentType}`);
    checkMeshSize(count, 0);
    if (bufferView === undefined) {
      // These are zeros for a sparse accessor to change, and the file would not have to grow with their number.
      if (count > binary.byteLength)
        throw new InputError(`accessor ${index} claims ${count} elements, and has no data`);
      return new Float64Array(count * size);
    }
    const view = entryOf(gltf.bufferViews, bufferView, 'buffer view');
    if (view.buffer > 0 || entryOf(gltf.buffers, 0, 'buffer').uri !== undefined) {
      throw new InputError('its vertices lie outside the file; export it with its buffers embedded');
    }
    const stride = view.byteStride || size * component.bytes;
    const end = byteOffset + (count - 1) * stride + size * component.bytes;
    if (end > view.byteLength || view.byteOffset + view.byteLength > binary.byteLength) {
      throw new InputError(`accessor ${index} is out of range: it runs past the end of its data`);
    }
    const values = new Float64Array(count * size);
    for (let to = 0, start = view.byteOffset + byteOffset; to < values.length; start += stride) {
      for (let at = start, last = to + size; to < last; at += component.bytes) {
        const value = component.read(binary, at);
        values[to++] = normalized ? Math.max(-1, value / component.one) : value;
      }
    }
    return values;
  }

  const values = read(accessor, accessor.count, width);
  if (!accessor.sparse) return values;
  const { count, indices, values: stored } = accessor.sparse;
  const changes = read({ ...accessor, ...stored }, count, width);
  read(indices, count, 1).forEach((element, i) => {
    if (!(element >= 0 && element < accessor.count)) {
      throw new InputError(`accessor ${index} has a sparse index that is out of range`);
    }
    values.set(changes.subarray(i * width, (i + 1) * width), element * width);
  });
  return values;
}
