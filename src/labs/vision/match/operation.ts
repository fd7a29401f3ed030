import type { Task } from '../../../core/lab';
import type { Operation } from '../../../core/operations';
import type { Texel } from '../../../core/panels';
import { frameInputs, greyPanel, imageValues, type Point } from '../image';
import { matchParams, type MatchParams } from './params';
import { blockShape, byMerit, candidatesOf, matchReference } from './reference';

/** The space of the outputs, whose texels are blocks. */
const BLOCKS = 'blocks';

/** The column and row of the block that a texel of either space lies in. */
export function blockAt(task: Task<MatchParams>, { x, y, space }: Texel): Point | undefined {
  const side = space === BLOCKS ? 1 : task.params.blockSize;
  const [rows, columns] = blockShape(task);
  return x < columns * side && y < rows * side ? [Math.floor(x / side), Math.floor(y / side)] : undefined;
}

export const match: Operation<MatchParams> = {
  params: matchParams,
  program: (_, variant) => `vision/match_${variant}.wgsl`,
  inputs: () => frameInputs,

  plan(task) {
    const shape = blockShape(task);
    return {
      outputs: { vectors: { dtype: 'i32', shape: [...shape, 2] }, sad: { dtype: 'u32', shape } },
      values: { ...imageValues(task.inputs.previous), blocks: shape.toReversed() },
    };
  },

  reference: matchReference,

  panels: () => [
    greyPanel('in_previous', 'Previous frame', { overlay: 'BlockArrows' }),
    greyPanel('in_next', 'Next frame'),
    { id: 'costs', title: 'Cost surface', view: 'CostSurface' },
    {
      id: 'vectors',
      title: 'Vectors',
      field: 'out_vectors',
      space: BLOCKS,
      compared: true,
      meaning: { kind: 'vector', unit: 'px' },
    },
    {
      id: 'sad',
      title: 'Least sum',
      field: 'out_sad',
      space: BLOCKS,
      meaning: { kind: 'scalar', unit: 'grey levels' },
    },
  ],

  locate(task, texel, space) {
    const block = blockAt(task, texel);
    if (texel.space === space || !block) return block && texel;
    const side = space === BLOCKS ? 1 : task.params.blockSize;
    return { x: block[0] * side, y: block[1] * side, space };
  },

  explain(task, texel) {
    const block = blockAt(task, texel);
    if (!block) return undefined;
    const ranked = candidatesOf(task, block).sort(byMerit);
    const [{ dx, dy, sad }] = ranked;
    const ties = ranked.filter((other) => other.sad === sad).length;
    const text =
      ties > 1
        ? `${ties} offsets share the least sum. The shortest wins, then the least dy, then the least dx.`
        : `Of ${ranked.length} tried, this offset has the least sum of absolute differences.`;
    const rows = ranked.slice(0, 5).map((other) => [`(${other.dx}, ${other.dy})`, String(other.sad)]);
    const side = task.params.blockSize;
    const [x, y] = block.map((index) => index * side);
    return {
      steps: [
        {
          title: `Block (${block.join(', ')}) moves by (${dx}, ${dy})`,
          text,
          table: { head: ['offset', 'sum'], rows },
        },
      ],
      marks:
        texel.space === BLOCKS
          ? []
          : [
              { x, y, width: side, height: side, role: 'area' },
              { x: x + dx, y: y + dy, width: side, height: side, role: 'chosen' },
            ],
    };
  },
};
