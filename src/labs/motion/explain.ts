import { halfToNumber } from '../../core/half';
import type { Task } from '../../core/lab';
import type { Cell, Explanation, Step, Texel } from '../../core/panels';
import { formatNumber, hex } from '../../core/text';
import type { MotionParams } from './params';
import { MotionModel, SENTINEL, SENTINEL_WORD, X, Y } from './model';

const AXES = [
  'along neither axis',
  'along x, like an upright wire',
  'along y, like a level wire',
  'along both axes',
];

export function explainMotion(task: Task<MotionParams>, { x, y }: Texel): Explanation | undefined {
  const model = new MotionModel(task);
  if (!model.inside(x, y)) return undefined;
  const { width, radius } = model;
  const position = (pixel: number) => [pixel % width, Math.floor(pixel / width)] as const;
  const name = (pixel: number) => `(${position(pixel).join(', ')})`;
  const depthOf = (pixel: number) => formatNumber(model.depthAt(pixel));

  const [cx, cy] = [model.centreX[x], model.centreY[y]];
  const centre = cy * width + cx;
  const sky = model.isSky(centre);
  const plain = model.nearest(cx, cy, 1, centre);
  const source = model.sourceAbout(cx, cy, (pixel) => model.isThin(...position(pixel)));
  const reach = sky ? radius : 1;

  const reason =
    source !== plain
      ? `The centre is sky, and ${name(source)} is the nearest thin pixel within ${radius}: the halo takes it.`
      : source !== centre
        ? `${name(source)} is the nearest of the 3×3 around the centre; of equals, the first in reading order wins.`
        : Number.isNaN(model.depthAt(centre))
          ? "The centre's depth is NaN, and nothing compares as nearer than that, so it keeps itself."
          : `Nothing in the 3×3 is strictly nearer${sky && radius > 1 ? `, nor any thin pixel within ${radius}` : ''}, so the centre keeps itself.`;
  const shifted = centre === y * width + x ? '' : `Jitter moves the centre to ${name(centre)}. `;

  const neighbours = [-1, 0, 1].map((dy) =>
    [-1, 0, 1].map((dx): Cell => {
      if (!model.inside(cx + dx, cy + dy)) return { text: 'outside', tone: 'muted' };
      const pixel = centre + dy * width + dx;
      return pixel === plain
        ? { text: depthOf(pixel), tone: source === plain ? 'chosen' : 'marked' }
        : depthOf(pixel);
    }),
  );
  const [sourceX, sourceY] = position(source);
  return {
    steps: [
      {
        title: `Source: pixel ${name(source)}, at depth ${depthOf(source)}`,
        text: shifted + reason,
        table: { head: [cx - 1, cx, cx + 1].map((column) => `depth at x = ${column}`), rows: neighbours },
      },
      motionStep(model, sourceX, sourceY),
      maskStep(model, x, y, task.params.runLength),
    ],
    marks: [
      { x: cx - reach, y: cy - reach, width: 2 * reach + 1, height: 2 * reach + 1, role: 'area' },
      { x: sourceX, y: sourceY, width: 1, height: 1, role: 'chosen' },
    ],
  };
}

function motionStep(model: MotionModel, x: number, y: number): Step {
  const source = y * model.width + x;
  const word = model.motionFrom(x, y);
  const halves = [word & 0xffff, word >>> 16];
  const [mx, my] = halves.map(halfToNumber);
  const vector = `(${formatNumber(mx, 'f16')}, ${formatNumber(my, 'f16')}) in UV, bits ${halves.map((half) => hex(half, 4)).join(' ')}`;
  const title = `Motion: (${(mx * model.width).toFixed(2)}, ${(my * model.height).toFixed(2)}) pixels`;
  if (!model.isMissing(source))
    return { title, text: `The source has object motion, which is copied: ${vector}.` };

  const { px, py, cw } = model.reproject(x, y);
  const broken = model.geometry[2 * source] !== SENTINEL[0] || model.geometry[2 * source + 1] !== SENTINEL[1];
  const camera =
    `The source's object motion is ${broken ? 'not finite' : 'not written'}, so the camera's is used. ` +
    `The matrix takes render pixel (${formatNumber(px)}, ${formatNumber(py)}) to w = ${formatNumber(cw)}`;
  if (word !== SENTINEL_WORD) return { title, text: `${camera}, and the motion is ${vector}.` };
  const fault = cw > 0 ? 'the vector does not fit in f16' : 'the point was not in front of the camera';
  return {
    title: 'Motion: none, so history is rejected',
    text: `${camera}; ${fault}, so the sentinel is written.`,
  };
}

function maskStep(model: MotionModel, x: number, y: number, runLength: number): Step {
  if (!model.isSolid(y * model.width + x)) {
    return { title: 'This pixel is not solid', text: 'Only solid pixels can be thin or have axes.' };
  }
  const [across, down] = [model.runThrough(x, y, X), model.runThrough(x, y, Y)].map((run) =>
    run < runLength ? run : `${runLength} or more`,
  );
  return {
    title: `This pixel is ${model.isThin(x, y) ? 'thin' : 'thick'}`,
    text: `Its solid run is ${across} along x and ${down} along y; under ${runLength} either way is thin. Judged by steps in depth, it is narrow ${AXES[model.axesAt(x, y)]}.`,
  };
}
