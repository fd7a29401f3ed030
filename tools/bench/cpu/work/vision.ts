import { scaledFrame, type Benchmark } from '../../../../src/core/benchmark';
import { referenceBenchmark } from '../benchmark';
import { randomSource } from '../../../../src/core/numbers';
import type { Params } from '../../../../src/core/params';
import { mapValues } from '../../../../src/core/records';
import { paint } from '../../../../src/labs/vision/image';
import lab from '../../../../src/labs/vision/lab';

// The pictures that are hardest on the references.

type Picture = (x: number, y: number, width: number) => number;

function onPictures(name: string, params: Params, pictures: Record<string, Picture>): Benchmark {
  return {
    name,
    at(scale) {
      const { width, height, size } = scaledFrame(scale);
      const inputs = () =>
        mapValues(pictures, (picture) => paint('u8', [height, width], (x, y) => picture(x, y, width)));
      return { size, params, inputs };
    },
  };
}

const random = randomSource(1);
const noise: Picture = () => 256 * random();

/** A faint stripe that winds down the whole picture, and is strong only where it starts. */
const serpent: Picture = (x, y, width) => {
  const turnsRight = (y >> 3) % 2 === 0;
  const atTurn = turnsRight ? x >= width - 8 : x < 8;
  const inside = x >= 4 && x < width - 4 && y >= 8;
  if (!inside || !(y % 8 < 4 || atTurn)) return 0;
  return y < 12 && x >= 16 && x < 20 ? 255 : 20;
};

export const cpu = [
  referenceBenchmark(
    lab,
    onPictures('canny, one chain', { op: 'canny', lowThreshold: 30, highThreshold: 300 }, { image: serpent }),
    ({ edges }) => edges.data.subarray(-8 * edges.shape[1]).includes(255),
  ),
  referenceBenchmark(
    lab,
    onPictures(
      'fastCorners, noise',
      { op: 'fastCorners', threshold: 1, maxCorners: 2 ** 20 },
      { image: noise },
    ),
  ),
  referenceBenchmark(
    lab,
    onPictures('blockMatch, noise', { op: 'blockMatch' }, { previous: noise, next: noise }),
  ),
];
