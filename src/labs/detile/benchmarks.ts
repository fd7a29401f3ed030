import { scaledFrame, USUAL_SCALES, type Benchmark } from '../../core/benchmark';
import { fieldFromBytes, type Fields } from '../../core/field';
import { memo } from '../../core/memo';
import { nextPowerOfTwo, randomSource } from '../../core/numbers';
import { layoutOf } from './layout';
import { modes, sizeParams, usualSwap } from './modes';
import type { DetileParams } from './params';
import { withDefaults } from './paramTable';

const noise = memo((bytes: number) => {
  const random = randomSource(2);
  const words = new Uint32Array(Math.ceil(bytes / 4));
  for (let word = 0; word < words.length; word++) words[word] = random() * 2 ** 32;
  return fieldFromBytes('u8', [bytes], new Uint8Array(words.buffer, 0, bytes));
}, 1);

/** The mode of the original's own benchmark, which is also timed at other sizes. */
const MAIN_MODE = '64KB_R_X';

/** 64 MiB of plain rows, unless `other` changes the size. 24-bit elements fill 48. */
function benchmark(
  direction: DetileParams['direction'],
  swizzleMode: string,
  bits: number,
  other: Partial<DetileParams> = {},
): Benchmark {
  const main = swizzleMode === MAIN_MODE && Object.keys(other).length === 0;
  const bytesPerElement = Math.ceil(bits / 8);
  const {
    width: fullWidth = 16384 / nextPowerOfTwo(bytesPerElement),
    height: fullHeight = 4096,
    byteOffset = 0,
  } = other;
  const byteSwap = swizzleMode === 'XBOX360' ? usualSwap(bits) : 'none';
  const element = bits === 4 ? '4 bits' : `${bytesPerElement} B`;
  return {
    name: `${direction} ${swizzleMode} ${element}${byteOffset ? ` at offset ${byteOffset}` : ''}`,
    scales: main && bytesPerElement === 4 ? USUAL_SCALES : [1],
    at(scale) {
      const { width, height, size } = scaledFrame(scale, fullWidth, fullHeight);
      const params = {
        direction,
        swizzleMode,
        ...sizeParams(bits),
        byteSwap,
        width,
        height,
        byteOffset,
      } as const;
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
  ...Object.keys(modes).flatMap((mode) => modes[mode].bits.map((bits) => benchmark(direction, mode, bits))),
  benchmark(direction, MAIN_MODE, 32, { width: 4001, height: 3999 }),
  benchmark(direction, MAIN_MODE, 8, { width: 16381, height: 3999 }),
  benchmark(direction, MAIN_MODE, 32, { byteOffset: 148 }),
  benchmark(direction, MAIN_MODE, 32, { byteOffset: 1 }),
  benchmark(direction, MAIN_MODE, 32, { width: 4001, height: 3999, byteOffset: 148 }),
]) satisfies Benchmark[];
