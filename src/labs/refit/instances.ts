import { InputError } from '../../core/errors';
import type { Field } from '../../core/field';
import type { Task } from '../../core/lab';
import { memo } from '../../core/memo';
import { boxAt, EMPTY, emptyBoxes, isUsable, isValid, type Boxes } from './boxes';
import type { RefitParams } from './params';

/** The sizes of Vulkan's and DXR's table entries. */
const POINTER_BYTES = 8;
const DESCRIPTOR_BYTES = 64;

/** The padding's share of a row's magnitude: 16 roundings of f32, where the sum makes at most 5. */
const PAD = 2 ** -20;

export interface Selection {
  firstEntry: number;
  /** The descriptor of each primitive. */
  descriptors: Uint32Array;
}

export function selectionOf({ params, inputs }: Task<RefitParams>): Selection {
  const { objectIds, objectBounds, pointers } = inputs;
  return select(objectIds, objectBounds.shape[0], pointers, params.primitiveOffset, params.primitiveCount);
}

const select = memo(
  (
    ids: Field,
    objectCount: number,
    pointers: Field | undefined,
    offset: number,
    wanted: number,
  ): Selection => {
    const entryBytes = pointers ? POINTER_BYTES : DESCRIPTOR_BYTES;
    const [entryCount] = (pointers ?? ids).shape;
    const firstEntry = offset / entryBytes;
    if (!Number.isInteger(firstEntry) || firstEntry > entryCount) {
      throw new InputError(
        `primitiveOffset must be a multiple of ${entryBytes} up to ${entryCount * entryBytes}, not ${offset}`,
      );
    }
    const rest = entryCount - firstEntry;
    if (wanted > rest)
      throw new InputError(`primitiveCount is ${wanted}, but the table has only ${rest} more`);

    const descriptors = new Uint32Array(wanted < 0 ? rest : wanted).map((_, index) => {
      const descriptor = pointers ? pointers.data[firstEntry + index] : firstEntry + index;
      if (descriptor >= ids.data.length) {
        throw new InputError(
          `pointers[${firstEntry + index}] is out of range: it names descriptor ${descriptor} of ${ids.data.length}`,
        );
      }
      const id = ids.data[descriptor];
      if (id < -1 || id >= objectCount) {
        throw new InputError(
          `objectIds[${descriptor}] is out of range: it names object ${id} of ${objectCount}`,
        );
      }
      return descriptor;
    });
    return { firstEntry, descriptors };
  },
);

/** A descriptor's matrix by rows, and the box of its object if it has a valid one. */
export function instanceAt({ inputs }: Task, descriptor: number): { rows: number[][]; object?: number[] } {
  const m = inputs.transforms.data;
  const rowAt = (at: number) => [m[at], m[at + 1], m[at + 2], m[at + 3]];
  const rows = [rowAt(12 * descriptor), rowAt(12 * descriptor + 4), rowAt(12 * descriptor + 8)];
  const id = inputs.objectIds.data[descriptor];
  const object = boxAt(inputs.objectBounds.data, id);
  return { rows, object: id >= 0 && isValid(object) ? object : undefined };
}

/** Where one matrix row takes a box, padded. */
export function rowSpan(row: number[], object: number[]): { lo: number; hi: number; pad: number } {
  let lo = row[3];
  let hi = row[3];
  let magnitude = Math.abs(row[3]);
  for (let axis = 0; axis < 3; axis++) {
    const a = row[axis] * object[axis];
    const b = row[axis] * object[axis + 3];
    lo += Math.min(a, b);
    hi += Math.max(a, b);
    magnitude += Math.max(Math.abs(a), Math.abs(b));
  }
  const pad = magnitude * PAD;
  return { lo: Math.fround(lo - pad), hi: Math.fround(hi + pad), pad };
}

/** A descriptor's box and ray mask. */
export function instanceBox(task: Task, descriptor: number): { box: number[]; mask: number } {
  const { rows, object } = instanceAt(task, descriptor);
  const spans = rows.map((row) => (object ? rowSpan(row, object) : { lo: row[3], hi: row[3], pad: 0 }));
  const box = [spans[0].lo, spans[1].lo, spans[2].lo, spans[0].hi, spans[1].hi, spans[2].hi];
  if (!rows.every((row) => row.every(isUsable)) || !box.every(isUsable)) return { box: EMPTY, mask: 0 };
  return { box, mask: object ? (task.inputs.masks?.data[descriptor] ?? 255) : 0 };
}

export function instanceBoxes(task: Task<RefitParams>): Boxes {
  const { descriptors } = selectionOf(task);
  const { bounds, masks } = emptyBoxes(descriptors.length);
  descriptors.forEach((descriptor, index) => {
    const { box, mask } = instanceBox(task, descriptor);
    bounds.set(box, 6 * index);
    masks[index] = mask;
  });
  return { bounds, masks };
}
