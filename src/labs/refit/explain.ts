import type { Task } from '../../core/lab';
import { memo } from '../../core/memo';
import type { Cell, Explanation, Owner, Step, Texel } from '../../core/panels';
import { counted, formatNumber, hex } from '../../core/text';
import { boxAt, isEmpty } from './boxes';
import { slotBoxes } from './fit';
import { instanceAt, instanceBox, selectionOf } from './instances';
import { PRIMITIVE_NOUNS } from './panels';
import { hasTree, type RefitParams } from './params';
import { primitiveCountOf } from './plan';
import { posed } from './pose';
import { dequantise, isPadded, quantise } from './quantise';
import { firstHit, rayAt } from './rays';
import { fitOf } from './reference';
import { scheduleOf } from './schedule';
import { primitiveSlot, SLOTS, slotsOf, UNUSED } from './tree';

/** A large tree is fitted once, however many of its nodes are looked at. */
const latestFit = memo((task: Task<RefitParams>) => fitOf(task), 1);

const point = (values: number[]) => values.map((value) => formatNumber(Math.fround(value))).join(', ');
const unbroken = (text: string) => text.replaceAll(' ', '\u00a0');
const corners = (box: number[]) =>
  isEmpty(box) ? ['empty', 'empty'] : [point(box.slice(0, 3)), point(box.slice(3))];

/** A texel's x is a node and its y a slot. Without a tree, x is an instance; in the table of rays, y is a ray. */
export function explainRefit(task: Task<RefitParams>, { x, y, space }: Texel): Explanation | undefined {
  if (space)
    return y < (task.inputs.rays?.shape[0] ?? 0)
      ? { title: `Ray ${y}`, steps: explainRay(task, y) }
      : undefined;
  if (hasTree(task.params))
    return x < task.inputs.children.shape[0]
      ? { title: `Node ${x}`, steps: explainNode(task, x, y) }
      : undefined;
  return x < primitiveCountOf(task)
    ? { title: `Instance ${x}`, steps: [explainInstance(posed(task), x)] }
    : undefined;
}

/** The node, instance or ray that a row of an output is about. */
export function refitOwnerOf(
  { params, inputs }: Task<RefitParams>,
  output: string,
  [row, slot]: number[],
): Owner | undefined {
  if (output.startsWith('hit')) return { name: `ray ${row}`, texel: { x: 0, y: row, space: 'rays' } };
  if (output === 'quantBoxes') return { name: `node ${row}, slot ${slot}`, texel: { x: row, y: slot } };
  if (/^(node|quant)/.test(output)) return { name: `node ${row}`, texel: { x: row, y: SLOTS } };
  if (!output.startsWith('instance')) return undefined;
  if (!hasTree(params)) return { name: `instance ${row}`, texel: { x: row, y: 0 } };
  const at = inputs.children.data.indexOf(primitiveSlot(row));
  return at < 0
    ? undefined
    : { name: `instance ${row}`, texel: { x: Math.floor(at / SLOTS), y: at % SLOTS } };
}

function explainNode(task: Task<RefitParams>, node: number, chosen: number): Step[] {
  const { params } = task;
  const fit = latestFit(task);
  const { tree } = fit;
  const box = boxAt(fit.nodes.bounds, node);
  const boxes = slotBoxes(fit, node);
  const stored = quantise(params.quantizer, box, boxes);
  const { roundOf, rounds, treeletOf, heights } = scheduleOf(tree, params);
  const rows = slotsOf(tree, node).flatMap((child, slot): Cell[][] => {
    if (child === UNUSED) return [];
    const name = child >= 0 ? `node ${child}` : `${PRIMITIVE_NOUNS[params.geometry]} ${primitiveSlot(child)}`;
    const tone = slot === chosen ? 'chosen' : 'marked';
    return corners(boxes[slot]).map((corner, high) => [
      { text: unbroken(high ? name : `slot ${slot}`), tone },
      unbroken(stored.bytes[slot].slice(3 * high, 3 * high + 3).join(' ')),
      unbroken(corner),
    ]);
  });
  const gaps = boxes.flatMap((exact, slot) =>
    isEmpty(exact) ? [] : dequantise(stored, slot).map((side, i) => Math.abs(side - exact[i])),
  );
  const [lo, hi] = corners(box);
  const place = node === 0 ? 'The root' : `At level ${tree.depths[node]}, under node ${tree.parents[node]}`;
  const round = `round ${roundOf[node] + 1} of ${rounds.length}`;

  return [
    {
      title: `Node ${node}`,
      text: `${place}, with mask ${hex(fit.nodes.masks[node], 2)}. Each slot has a low corner and a high one.`,
      table: { head: ['slot', 'bytes', 'exact box'], rows },
    },
    {
      title: 'Its own box',
      text: isEmpty(box) ? 'Empty, as every slot is.' : `From (${lo}) to (${hi}).`,
    },
    {
      title: `Bytes, ${isPadded(params.quantizer, box) ? 'padded' : 'on the grid'}`,
      text: `A byte q stands for origin + q·2^(exp − 8), with origin (${point(stored.origin)}) and exp (${stored.exp.join(', ')}). No side lies more than ${Math.max(0, ...gaps).toPrecision(2)} outside the exact one.`,
    },
    {
      title: 'When it is refitted',
      text: {
        levels: `With its whole level, in ${round}.`,
        treelets: `In ${round}, in the treelet under node ${treeletOf[node]}, after ${counted(heights[node], 'barrier')}.`,
        atomic: 'Every box below it climbs through it with atomics, and a later dispatch reads the result.',
      }[params.strategy],
    },
  ];
}

function explainRay(task: Task<RefitParams>, ray: number): Step[] {
  const { t, primitive } = firstHit(latestFit(task), posed(task).inputs, ray);
  const title = `Ray ${ray}`;
  if (!rayAt(task.inputs, ray))
    return [{ title, text: 'It has no direction, or a number that is not usable, so it misses.' }];
  if (primitive < 0) return [{ title, text: 'It meets no triangle between tMin and tMax.' }];
  const slot = task.inputs.children.data.indexOf(primitiveSlot(primitive));
  return [
    { title, text: `Its nearest hit is triangle ${primitive}, at t = ${point([t])}.` },
    ...explainNode(task, Math.floor(slot / SLOTS), slot % SLOTS),
  ];
}

function explainInstance(task: Task<RefitParams>, instance: number): Step {
  const descriptor = selectionOf(task).descriptors[instance];
  const { rows, object } = instanceAt(task, descriptor);
  const { box, mask } = instanceBox(task, descriptor);
  const source = object ? `the box from (${corners(object).join(') to (')})` : 'no valid box';
  return {
    title: `Instance ${instance}`,
    text: `Descriptor ${descriptor} has ${source}, and the result has mask ${hex(mask, 2)}. Each row of its matrix gives one axis.`,
    table: {
      head: ['matrix row', 'min', 'max'],
      rows: rows.map((row, axis) => [point(row), point([box[axis]]), point([box[axis + 3]])]),
    },
  };
}
