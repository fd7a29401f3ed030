import { scaledFrame, USUAL_SCALES, type Benchmark } from '../../core/benchmark';
import { fieldFromBytes, type Fields } from '../../core/field';
import { memo } from '../../core/memo';
import { randomSource } from '../../core/numbers';
import { layoutOf } from './layout';
import { modes } from './modes';
import { withDefaults, type DetileParams } from './params';

const noise = memo((bytes: number) => {
  const random = randomSource(2);
  const words = new Uint32Array(Math.ceil(bytes / 4));
  for (let word = 0; word < words.length; word++) words[word] = random() * 2 ** 32;
  return fieldFromBytes('u8', [bytes], new Uint8Array(words.buffer, 0, bytes));
}, 1);

/** The mode of the original's own benchmark, which is also timed at other sizes. */
const MAIN_MODE = '64KB_R_X';

/** 64 MiB of elements, unless `other` changes the size. */
function benchmark(
  direction: DetileParams['direction'],
  swizzleMode: string,
  bytesPerElement: DetileParams['bytesPerElement'],
  other: Partial<DetileParams> = {},
): Benchmark {
  const main = swizzleMode === MAIN_MODE && Object.keys(other).length === 0;
  const { width: fullWidth = 16384 / bytesPerElement, height: fullHeight = 4096, byteOffset = 0 } = other;
  return {
    name: `${direction} ${swizzleMode} ${bytesPerElement} B${byteOffset ? ` at offset ${byteOffset}` : ''}`,
    scales: main && bytesPerElement === 4 ? USUAL_SCALES : [1],
    at(scale) {
      const { width, height, size } = scaledFrame(scale, fullWidth, fullHeight);
      const params = { direction, swizzleMode, bytesPerElement, width, height, byteOffset };
      const tiledBytes = () => byteOffset + layoutOf(withDefaults(params)).surfaceBytes;
      return {
        size,
        params,
        inputs: (): Fields =>
          direction === 'tile'
            ? { linear: noise(width * height * bytesPerElement) }
            : { tiled: noise(tiledBytes()) },
        peer: main && scale === 1 && direction === 'detile' ? `detile64MiB_${bytesPerElement}B` : undefined,
      };
    },
  };
}

export default (['detile', 'tile'] as const).flatMap((direction) => [
  ...Object.keys(modes).flatMap((mode) =>
    ([1, 2, 4, 8, 16] as const).map((bytes) => benchmark(direction, mode, bytes)),
  ),
  benchmark(direction, MAIN_MODE, 4, { width: 4001, height: 3999 }),
  benchmark(direction, MAIN_MODE, 1, { width: 16381, height: 3999 }),
  benchmark(direction, MAIN_MODE, 4, { byteOffset: 148 }),
  benchmark(direction, MAIN_MODE, 4, { byteOffset: 1 }),
]) satisfies Benchmark[];
