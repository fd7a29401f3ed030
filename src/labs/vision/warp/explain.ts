import type { Cell, Explanation, Texel } from '../../../core/panels';
import { formatNumber } from '../../../core/text';
import { byteAt, fraction } from '../helpers';
import type { Point } from '../image';
import type { Warp } from './reference';

export interface Tap {
  at: Point;
  weight: number;
  value: number;
  outside: boolean;
}

/** The pixels that are blended for a source position, in reading order. */
export function tapsOf(warp: Warp, source: Point): Tap[] {
  const { image, params } = warp;
  const position = warp.nearImage(source);
  const [left, top] = position.map((coordinate) => warp.firstTap(coordinate));
  const [fx, fy] = position.map(fraction);
  const weights =
    params.interpolation === 'bilinear' ? [(1 - fx) * (1 - fy), fx * (1 - fy), (1 - fx) * fy, fx * fy] : [1];
  const unchecked = warp.usesQuirks && params.op !== 'remap' && image.inside(left, top);
  return weights.map((weight, index) => {
    const at: Point = [left + (index & 1), top + (index >> 1)];
    const value = unchecked ? byteAt(image, ...at) : image.at(...at, warp.borderValue);
    return { at, weight, value, outside: !image.inside(...at) };
  });
}

function borderNote({ usesQuirks, params }: Warp, taps: Tap[]): string {
  if (!taps.some(({ outside }) => outside)) return '';
  if (usesQuirks && params.op === 'remap')
    return ' A tap is outside, so the original gives the bare border value, whatever its weight.';
  if (usesQuirks && !taps[0].outside)
    return ' The original tests only the first tap: the border taps read the next row, or 0 past the end.';
  return ` Border taps read ${params.border === 'constant' ? 'the border value' : 'the nearest pixel'}.`;
}

export function explainWarp(warp: Warp, texel: Texel): Explanation | undefined {
  if (!warp.holds(texel)) return undefined;
  const { x, y } = texel;
  const title = `Output (${x}, ${y}) is ${warp.pixel(x, y)}`;
  const source = warp.sourceOf(x, y);
  if (!source) {
    const cause =
      warp.params.op === 'remap'
        ? 'Its entry in the map is not finite'
        : 'It lies on the horizon, where z is 0';
    return { steps: [{ title, text: `${cause}, so it takes the border value.` }] };
  }
  const taps = tapsOf(warp, source);
  const rows = taps.map(({ at, weight, value, outside }) =>
    [`(${at.join(', ')})${outside ? ' border' : ''}`, String(value), weight.toFixed(4)].map((text): Cell =>
      outside ? { text, tone: 'marked' } : text,
    ),
  );
  const blended =
    taps.length > 1
      ? ` The result, ${formatNumber(warp.sample(...source))}, is rounded with ties to even.`
      : '';
  return {
    steps: [
      {
        title,
        text: `It looks at (${source.map((coordinate) => formatNumber(coordinate)).join(', ')}) in the source.${borderNote(warp, taps)}${blended}`,
        table: { head: ['tap', 'value', 'weight'], rows },
      },
    ],
  };
}
