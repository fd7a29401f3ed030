import type { Task } from '../../../core/lab';
import type { Area, ByteMark } from '../../../core/panels';
import { hex } from '../../../core/text';
import type { StoreParams } from '../params';
import { landedBytes, storeAt } from './reference';

/** Of a long list that is mostly off the surface, only so many dropped bytes are marked. */
const MAX_DROPPED = 4096;

/** Marks the bytes of `area` that were written, those that the GPU left other than a plain copy would, and those that were dropped. */
export function markBytes(
  { inputs: { surface, stores } }: Task<StoreParams>,
  area: Area,
  got: Uint8Array,
): ByteMark[] {
  const [height, rowBytes] = surface.shape;
  const indexOf = (x: number, y: number) =>
    x >= area.x && y >= area.y && x < area.x + area.width && y < area.y + area.height
      ? (y - area.y) * area.width + x - area.x
      : -1;
  const marks: ByteMark[] = [];
  const writers = new Int32Array(got.length).fill(-1);
  for (let index = 0; index < stores.shape[0]; index++) {
    const store = storeAt(stores, index);
    const landed = landedBytes(store, surface);
    for (let byte = 0; byte < store.count; byte++) {
      const [x, y] = [store.x + byte, store.y];
      const at = indexOf(x, y);
      if (byte < landed) {
        if (at >= 0) writers[at] = index;
      } else if (marks.length < MAX_DROPPED && (at >= 0 || x < 0 || y < 0 || x >= rowBytes || y >= height)) {
        const value = (store.value >>> (8 * byte)) & 0xff;
        marks.push({
          x,
          y,
          value,
          tone: 'dropped',
          note: `${hex(value, 2)} of store ${index + 1} is dropped`,
        });
      }
    }
  }

  writers.forEach((writer, at) => {
    const [x, y] = [area.x + (at % area.width), area.y + Math.floor(at / area.width)];
    const before = surface.data[y * rowBytes + x];
    const store = writer < 0 ? undefined : storeAt(stores, writer);
    const intended = store ? (store.value >>> (8 * (x - store.x))) & 0xff : before;
    const origin = store
      ? `store ${writer + 1} wrote ${hex(intended, 2)}`
      : `it was ${hex(before, 2)} and no store wrote it`;
    if (got[at] !== intended) marks.push({ x, y, tone: 'damaged', note: `damaged; ${origin}` });
    else if (got[at] !== before)
      marks.push({ x, y, tone: 'changed', note: `${origin} over ${hex(before, 2)}` });
    else if (store) marks.push({ x, y, tone: 'rewritten', note: `${origin}, which was there already` });
  });
  return marks;
}
