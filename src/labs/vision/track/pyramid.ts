import type { Field } from '../../../core/field';
import { memo } from '../../../core/memo';
import { clamp } from '../../../core/numbers';
import { paint, Plane } from '../image';

const BINOMIAL = [1, 4, 6, 4, 1];

function halve(image: Plane): Plane {
  const shape = [Math.ceil(image.height / 2), Math.ceil(image.width / 2)];
  const half = paint('u8', shape, (x, y) => {
    let sum = 0;
    for (let row = 0; row < 5; row++) {
      for (let column = 0; column < 5; column++)
        sum += BINOMIAL[row] * BINOMIAL[column] * image.at(2 * x + column - 2, 2 * y + row - 2);
    }
    return (sum + 128) >> 8;
  });
  return new Plane(half);
}

const builtLevels = memo((frame: Field) => [new Plane(frame)]);

/** A level of a frame's pyramid, built when first asked for. */
export function levelOf(frame: Field, level: number): Plane {
  const levels = builtLevels(frame);
  while (levels.length <= level) levels.push(halve(levels.at(-1)!));
  return levels[level];
}

/** A pixel of the gradient image along (ax, ay), by Scharr's filter. Outside, the nearest one. */
export function scharrAt(image: Plane, wantedX: number, wantedY: number, ax: number, ay: number): number {
  const x = clamp(wantedX, 0, image.width - 1);
  const y = clamp(wantedY, 0, image.height - 1);
  let sum = 0;
  for (let aside = -1; aside <= 1; aside++) {
    const atX = x + aside * ay;
    const atY = y + aside * ax;
    sum += (aside === 0 ? 10 : 3) * (image.at(atX + ax, atY + ay) - image.at(atX - ax, atY - ay));
  }
  return sum / 32;
}

/** Bilinear samples about a centre, in reading order. */
export function windowAbout(
  cx: number,
  cy: number,
  size: number,
  pixelAt: (x: number, y: number) => number,
): number[] {
  const [left, top] = [(Math.floor(cx) | 0) - (size >> 1), (Math.floor(cy) | 0) - (size >> 1)];
  const [fx, fy] = [cx - Math.floor(cx), cy - Math.floor(cy)];
  // Across on one row more than the window has, then down.
  const samples = [];
  for (let y = top; y <= top + size; y++) {
    let before = pixelAt(left, y);
    for (let x = left; x < left + size; x++) {
      const after = pixelAt(x + 1, y);
      samples.push((1 - fx) * before + fx * after);
      before = after;
    }
  }
  for (let i = 0; i < size * size; i++) samples[i] = (1 - fy) * samples[i] + fy * samples[i + size];
  samples.length = size * size;
  return samples;
}
