import { createField, type Field, type Fields } from '../../core/field';
import { areaAt, clearBoxes, triangleBoxes } from './boxes';
import { primitiveSlot, SLOTS, UNUSED } from './tree';

// A top-down builder that splits by the surface area heuristic over a few bins of centroids
// (Wald, "On fast Construction of SAH-based Bounding Volume Hierarchies", 2007).

const MAX_BINS = 16;
/** A larger part is judged by an even sample of this many: more would hardly move the plane. */
const MAX_BINNED = 128;
/** Primitives placed between two reports of progress. */
const REPORT_EVERY = 2 ** 14;

/** A stretch of the builder's primitives, and their share of the heuristic. */
interface Part {
  start: number;
  end: number;
  cost: number;
}

/** A primitive is below it if `(doubled centroid − lowest) · scale < bin`. */
interface Plane {
  axis: number;
  lowest: number;
  scale: number;
  bin: number;
  /** The cost of each side. */
  below: number;
  above: number;
}

const sizeOf = ({ start, end }: Part) => end - start;
const nodesFor = (primitives: number) => ((primitives + SLOTS - 1) / SLOTS) | 0;

/** Gives `children` for these boxes. Siblings get consecutive numbers, and so do the nodes of a subtree. */
export function buildTree(bounds: Float32Array, progress: (share: number) => void = () => {}): Field<'i32'> {
  const splitter = new Splitter(bounds);
  const { ids } = splitter;
  // Every node but a lone root has two slots or more in use.
  const slots = new Int32Array(SLOTS * Math.max(1, ids.length - 1));
  const open = [{ node: 0, part: { start: 0, end: ids.length, cost: 0 } }];
  let [nodeCount, placed, reported] = [1, 0, 0];

  for (let next; (next = open.pop());) {
    const parts = splitter.spread(next.part);
    let spare = SLOTS - parts.length;
    let slot = SLOTS * next.node;
    const below = [];
    for (const part of parts.sort((a, b) => sizeOf(a) - sizeOf(b))) {
      if (sizeOf(part) - 1 > spare) {
        below.push({ node: nodeCount, part });
        slots[slot++] = nodeCount++;
        continue;
      }
      // A part that fits in the slots to spare needs no node of its own.
      for (let i = part.start; i < part.end; i++) slots[slot++] = primitiveSlot(ids[i]);
      spare -= sizeOf(part) - 1;
      placed += sizeOf(part);
    }
    slots.fill(UNUSED, slot, SLOTS * (next.node + 1));
    open.push(...below.reverse());
    if (placed - reported >= REPORT_EVERY) progress((reported = placed) / ids.length);
  }
  return createField('i32', [nodeCount, SLOTS], slots.subarray(0, SLOTS * nodeCount));
}

/** A mesh's vertices and indices, with a tree over them. */
export function withTree(mesh: Fields, progress?: (share: number) => void): Fields {
  return {
    ...mesh,
    children: buildTree(triangleBoxes(mesh.vertices.data, mesh.indices.data).bounds, progress),
  };
}

/** Grows box `into` of `target` to hold box `from` of `source`. */
function grow(target: Float32Array, into: number, source: Float32Array, from: number): void {
  const t = 6 * into;
  const s = 6 * from;
  if (source[s] < target[t]) target[t] = source[s];
  if (source[s + 1] < target[t + 1]) target[t + 1] = source[s + 1];
  if (source[s + 2] < target[t + 2]) target[t + 2] = source[s + 2];
  if (source[s + 3] > target[t + 3]) target[t + 3] = source[s + 3];
  if (source[s + 4] > target[t + 4]) target[t + 4] = source[s + 4];
  if (source[s + 5] > target[t + 5]) target[t + 5] = source[s + 5];
}

/** Sorts primitives into parts. Their boxes move with them, so every pass reads memory in order. */
class Splitter {
  readonly ids: Int32Array;
  private readonly boxes: Float32Array;
  private readonly bins = new Float32Array(6 * MAX_BINS);
  private readonly counts = new Int32Array(MAX_BINS);
  private readonly costsAbove = new Float64Array(MAX_BINS);
  private readonly swept = new Float32Array(6);

  constructor(bounds: Float32Array) {
    this.ids = new Int32Array(bounds.length / 6).map((_, index) => index);
    this.boxes = bounds.slice();
    // An empty primitive may come alive later, so it gets a slot too, as a point on a corner of another.
    const anchor = bounds.findIndex(Number.isFinite);
    const corner = anchor < 0 ? [0, 0, 0] : bounds.subarray(anchor, anchor + 3);
    for (let at = 0; at < bounds.length; at += 6) {
      if (bounds[at] === Infinity) this.boxes.set([...corner, ...corner], at);
    }
  }

  /** Splits the costliest part, again and again, until there are six or each fits in one node. */
  spread(whole: Part): Part[] {
    const parts = [whole];
    while (parts.length < SLOTS) {
      let costliest = -1;
      for (let i = 0; i < parts.length; i++) {
        if (sizeOf(parts[i]) > SLOTS && (costliest < 0 || parts[i].cost > parts[costliest].cost))
          costliest = i;
      }
      if (costliest < 0) break;
      const [below, above] = this.split(parts[costliest]);
      parts[costliest] = below;
      parts.push(above);
    }
    return parts;
  }

  private split({ start, end, cost }: Part): [Part, Part] {
    const { boxes, bins, counts, costsAbove, swept } = this;
    const stride = Math.ceil((end - start) / MAX_BINNED) | 1;
    const binCount = Math.min(MAX_BINS, 2 + ((end - start) >> 1));
    let best: Plane | undefined;

    for (let axis = 0; axis < 3; axis++) {
      // Centroids are kept doubled.
      let lowest = Infinity;
      let highest = -Infinity;
      for (let at = 6 * start + axis; at < 6 * end; at += 6 * stride) {
        const centroid = boxes[at] + boxes[at + 3];
        if (centroid < lowest) lowest = centroid;
        if (centroid > highest) highest = centroid;
      }
      if (highest === lowest) continue;
      const scale = (binCount * 0.9999) / (highest - lowest);
      clearBoxes(bins, binCount);
      for (let bin = 0; bin < binCount; bin++) counts[bin] = 0;
      for (let i = start; i < end; i += stride) {
        const bin = ((boxes[6 * i + axis] + boxes[6 * i + axis + 3] - lowest) * scale) | 0;
        counts[bin] += stride;
        grow(bins, bin, boxes, i);
      }

      // Counting whole nodes, and not primitives, favours planes that leave no slots unused.
      clearBoxes(swept, 1);
      for (let bin = binCount - 1, count = 0; bin > 0; bin--) {
        grow(swept, 0, bins, bin);
        costsAbove[bin] = areaAt(swept, 0) * nodesFor((count += counts[bin]));
      }
      clearBoxes(swept, 1);
      for (let bin = 1, count = 0; bin < binCount; bin++) {
        grow(swept, 0, bins, bin - 1);
        const below = areaAt(swept, 0) * nodesFor((count += counts[bin - 1]));
        const above = costsAbove[bin];
        if (below + above > 0 && (!best || below + above < best.below + best.above)) {
          best = { axis, lowest, scale, bin, below, above };
        }
      }
    }
    // Primitives that share a centroid or have no area are halved as they lie.
    const middle = best ? this.partition(start, end, best) : (start + end) >> 1;
    return [
      { start, end: middle, cost: best?.below ?? cost / 2 },
      { start: middle, end, cost: best?.above ?? cost / 2 },
    ];
  }

  /** Moves the primitives below a plane to the front, and tells where the others start. */
  private partition(start: number, end: number, { axis, lowest, scale, bin }: Plane): number {
    const { boxes, ids } = this;
    const isBelow = (i: number) => (boxes[6 * i + axis] + boxes[6 * i + axis + 3] - lowest) * scale < bin;
    for (let front = start, back = end - 1; ; front++, back--) {
      while (front <= back && isBelow(front)) front++;
      while (front < back && !isBelow(back)) back--;
      if (front >= back) return front;
      for (let side = 0; side < 6; side++) {
        const value = boxes[6 * front + side];
        boxes[6 * front + side] = boxes[6 * back + side];
        boxes[6 * back + side] = value;
      }
      const id = ids[front];
      ids[front] = ids[back];
      ids[back] = id;
    }
  }
}
