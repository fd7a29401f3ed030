import {
  compareFields,
  withinTolerance,
  type Comparison,
  type Comparisons,
  type Ruling,
} from '../../core/compare';
import { createField, type Fields } from '../../core/field';
import { EPSILON, SMALLEST_NORMAL } from '../../core/float';
import type { Task } from '../../core/lab';
import { filterValues, mapValues } from '../../core/records';
import { areaAt, boxAt, isEmpty, USABLE_LIMIT } from './boxes';
import { compareHits } from './compareHits';
import { slotBoxes, type Fit } from './fit';
import { instanceAt, rowSpan, selectionOf } from './instances';
import { hasInstances, type RefitParams } from './params';
import { posed } from './pose';
import { isPadded, magnitudeOf, twoTo } from './quantise';
import { fitOf, nodeOutputs } from './reference';
import { SLOTS } from './tree';

export function compareRefit(given: Task<RefitParams>, got: Fields, expected: Fields): Comparisons {
  const task = posed(given);
  const { params } = task;
  if (params.op === 'trace') return compareHits(fitOf(task), task.inputs, got, expected);
  if (!hasInstances(params)) return compareNodes(fitOf(task), params, got, expected);

  const instances = compareInstances(task, got, expected);
  if (params.op === 'instances') return instances;
  // Instance boxes may round either way. Given the GPU's own, the nodes have one right answer again.
  const { instanceBounds, instanceMasks } = { ...expected, ...got };
  const fit = fitOf(task, {
    bounds: instanceBounds.data as Float32Array,
    masks: instanceMasks.data as Uint8Array,
  });
  const sound = Object.values(instances).every(({ wrong }) => wrong === 0);
  return {
    ...instances,
    ...(sound
      ? compareNodes(fit, params, got, nodeOutputs(fit, params))
      : compareNodes(fitOf(task), params, got, expected)),
  };
}

/** A box may be off by half its padding, so one that passes still encloses its instance. */
function compareInstances(task: Task<RefitParams>, got: Fields, expected: Fields): Comparisons {
  const { descriptors } = selectionOf(task);
  function judge(instance: number, axis = 0, error = Infinity): Ruling {
    const { rows, object } = instanceAt(task, descriptors[instance]);
    if (!object) return 'wrong';
    const spans = rows.map((row) => rowSpan(row, object));
    const flushed = 8 * SMALLEST_NORMAL * (1 + magnitudeOf(object) + magnitudeOf(rows[axis]));
    if (error <= spans[axis].pad / 2 + flushed) return 'close';
    return spans.some(({ lo, hi, pad }) => Math.abs(Math.max(-lo, hi) - USABLE_LIMIT) <= pad)
      ? 'undecided'
      : 'wrong';
  }
  const errorAt = (index: number) =>
    Math.abs(got.instanceBounds.data[index] - expected.instanceBounds.data[index]);
  return {
    ...(got.instanceBounds && {
      instanceBounds: compareFields(got.instanceBounds, expected.instanceBounds, (index) =>
        judge(Math.floor(index / 6), index % 3, errorAt(index)),
      ),
    }),
    ...(got.instanceMasks && {
      instanceMasks: compareFields(got.instanceMasks, expected.instanceMasks, judge),
    }),
  };
}

function compareNodes(fit: Fit, { quantizer }: RefitParams, got: Fields, expected: Fields): Comparisons {
  const all = { ...expected, ...got };
  /** What the rounding of `padded` can move a side by; negative where the answer is exact. */
  const leeway = (node: number) => {
    const box = boxAt(fit.nodes.bounds, node);
    return isPadded(quantizer, box) ? 2 * EPSILON * magnitudeOf(box) : -1;
  };
  const rootArea = areaAt(fit.nodes.bounds, 0);
  const cost = expected.sahCost.data[0];
  const flushable = 2 ** -90 * (1 + magnitudeOf(boxAt(fit.nodes.bounds, 0)));
  const areasFitF32 = rootArea === 0 || (rootArea > flushable && rootArea * cost < 2 ** 126);
  const near = (name: string, maxAbs: (node: number) => number) => (index: number) =>
    Math.abs(all[name].data[index] - expected[name].data[index]) <= maxAbs(Math.floor(index / 3))
      ? 'close'
      : 'wrong';
  const judges: Record<string, (index: number) => Ruling> = {
    sahCost: areasFitF32
      ? withinTolerance(all.sahCost, expected.sahCost, { maxAbs: 1e-4 * cost })
      : () => 'undecided',
    quantOrigin: near('quantOrigin', leeway),
    quantExp: near('quantExp', (node) => (leeway(node) < 0 ? 0 : 1)),
  };
  return mapValues(
    filterValues(got, (_, name) => /^(node|quant|sah)/.test(name)),
    (field, name) =>
      name === 'quantBoxes'
        ? compareBytes(fit, all, expected, leeway)
        : compareFields(field, expected[name], judges[name]),
  );
}

/**
 * Every byte, read with the origin and exponent beside it, must lie outside its child's exact box.
 * Where rounding has a say, it may differ from the reference's as long as it stays within a step of that box.
 */
function compareBytes(fit: Fit, got: Fields, expected: Fields, leeway: (node: number) => number): Comparison {
  const bytes = got.quantBoxes.data;
  const wanted = createField('u8', expected.quantBoxes.shape, expected.quantBoxes.data);
  const tight = new Uint8Array(bytes.length);
  for (let node = 0; node < fit.tree.nodeCount; node++) {
    const slack = leeway(node);
    slotBoxes(fit, node).forEach((box, slot) => {
      for (let side = 0; side < 6 && !isEmpty(box); side++) {
        const index = 6 * (SLOTS * node + slot) + side;
        const step = twoTo(got.quantExp.data[3 * node + (side % 3)] - 8);
        const outward = side < 3 ? -1 : 1;
        const margin =
          outward * (got.quantOrigin.data[3 * node + (side % 3)] + bytes[index] * step - box[side]);
        tight[index] = Number(margin >= 0 && slack >= 0 && margin <= 1.001 * step + slack);
        // The reference's own byte can cut into a box under another origin. Then the next one out is expected.
        if (!(margin >= 0) && bytes[index] === wanted.data[index]) wanted.data[index] += outward;
      }
    });
  }
  return compareFields(got.quantBoxes, wanted, (index) => (tight[index] ? 'close' : 'wrong'));
}
