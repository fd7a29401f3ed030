import { median } from '../../../core/numbers';
import { tryLayout } from '../layout';
import type { DetileParams } from '../params';
import type { Candidate } from './candidates';
import { NOISE_BITS, spread, type Elements } from './elements';
import type { Known } from './frames';

const SAMPLES_PER_LINE = 96;
/** A picture must be this much smoother than noise before noise can be told from it. */
const CLEAR_OF_NOISE = 0.25;
/** The walk in from the edge ends once its lines have been this much smoother than noise, in all. */
const GIVE_UP_BITS = 8;

/**
 * How many of `lines` columns or rows hold the picture. The rest is padding: one repeated byte, or noise.
 * `address` takes a line and a place along it.
 */
function linesInUse(
  elements: Elements,
  lines: number,
  length: number,
  address: (line: number, at: number) => number,
): number {
  const fill = elements.byteAt(address(lines - 1, length - 1), 0);
  const isFill = (line: number) => {
    for (let at = 0; at < length; at++)
      for (let byte = 0, start = address(line, at); byte < elements.size; byte++)
        if (elements.byteAt(start, byte) !== fill) return false;
    return true;
  };
  let used = lines;
  // White is likelier to be the picture's own margin.
  const white = elements.unitBits === 4 ? 15 : 255;
  while (fill !== white && used > 1 && isFill(used - 1)) used--;
  if (used < lines || lines < 4) return used;

  const samples = Math.min(length, SAMPLES_PER_LINE);
  const bitsAfter = (line: number) => {
    let sum = 0;
    for (let sample = 0; sample < samples; sample++) {
      const at = samples < length ? spread(sample, length) : sample;
      sum += elements.bitsBetween(address(line, at), address(line + 1, at));
    }
    return sum / samples;
  };
  const usual = median(Array.from({ length: 15 }, (_, at) => bitsAfter(spread(at, Math.ceil(lines / 8)))));
  if (NOISE_BITS - usual < CLEAR_OF_NOISE) return lines;
  const threshold = NOISE_BITS - Math.min(0.6, (NOISE_BITS - usual) / 3);
  for (let line = lines - 1, excess = 0, most = 0; line > 0 && excess > most - GIVE_UP_BITS; line--) {
    excess += bitsAfter(line - 1) - threshold;
    if (excess > most) [most, used] = [excess, line];
  }
  return used;
}

/** The candidate's parameters without the padding at the right and the bottom, as far as that moves no element. */
export function withoutPadding({ params, frame, grids: [grid] }: Candidate, known: Known): DetileParams {
  const layout = tryLayout(params)!;
  const { elements } = grid;
  let best = params;
  const attempt = (change: Known) => {
    const longest = Math.max(change.width ?? best.width, change.height ?? best.height);
    const mipLevels = Math.min(best.mipLevels, Math.floor(Math.log2(longest)) + 1);
    const other = tryLayout({ ...best, ...change, mipLevels });
    const keys = ['blocksPerRow', 'blockUnits', 'levelOffset', 'layerBytes'] as const;
    if (other && keys.every((key) => other[key] === layout[key]) && !other.tail === !layout.tail)
      best = { ...best, ...change, mipLevels };
  };
  const columnsIn = (rows: number) =>
    linesInUse(elements, layout.columns, rows, (x, y) => grid.address(x, y));
  // Noise below the picture hides where the noise beside it starts, so the width is judged again without it.
  const rows = linesInUse(elements, layout.rows, columnsIn(layout.rows), (y, x) => grid.address(x, y));
  // Index 0 is a colour like any other, so a margin of it is likelier than a side just short of a power of two.
  const mayTrim = (side: 'width' | 'height') =>
    known[side] === undefined && !(frame.palette && Number.isInteger(Math.log2(params[side])));
  if (mayTrim('height')) attempt({ height: rows * params.elementHeight });
  if (mayTrim('width')) attempt({ width: columnsIn(rows) * params.elementWidth });
  if (known.gobsPerBlock === undefined) attempt({ gobsPerBlock: 0 });
  return best;
}
