import type { Field } from '../../../core/field';
import { memo } from '../../../core/memo';
import { clamp } from '../../../core/numbers';
import { paint, Plane } from '../image';

const BINOMIAL = [1, 4, 6, 4, 1];

function halve(image: Plane): Plane {
  const shape = [Math.ceil(image.height / 2), Math.ceil(image.width / 2)];
  return new Plane(
    paint('u8', shape, (x, y) => {
      let sum = 0;
      for (let row = 0; row < 5; row++) {
        for (let column = 0; column < 5; column++) {
          sum += BINOMIAL[row] * BINOMIAL[column] * image.at(2 * x + column - 2, 2 * y + row - 2);
        }
      }
      return (sum + 128) >> 8;
    }),
  );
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
  const [x, y] = [clamp(wantedX, 0, image.width - 1), clamp(wantedY, 0, image.height - 1)];
  const slope = (aside: number) =>
    image.at(x + ax + aside * ay, y + ay + aside * ax) - image.at(x - ax + aside * ay, y - ay + aside * ax);
  return (3 * slope(-1) + 10 * slope(0) + 3 * slope(1)) / 32;
}

/** Bilinear samples about a centre, in reading order. */
export function windowAbout(
  cx: number,
  cy: number,
  size: number,
  pixelAt: (x: number, y: number) => number,
): number[] {
  const [left, top] = [Math.floor(cx) - (size >> 1), Math.floor(cy) - (size >> 1)];
  const [fx, fy] = [cx - Math.floor(cx), cy - Math.floor(cy)];
  const across = (x: number, y: number) => (1 - fx) * pixelAt(x, y) + fx * pixelAt(x + 1, y);
  const samples = [];
  for (let y = top; y < top + size; y++) {
    for (let x = left; x < left + size; x++) samples.push((1 - fy) * across(x, y) + fy * across(x, y + 1));
  }
  return samples;
}
