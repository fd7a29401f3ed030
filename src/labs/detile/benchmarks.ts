import { fieldFromBytes } from '../../core/field';
import type { Benchmark } from '../../core/lab';
import { memo } from '../../core/memo';
import { randomSource } from '../../core/numbers';
import type { Params } from '../../core/params';

const noise = memo((bytes: number) => {
  const random = randomSource(2);
  const words = new Uint32Array(bytes / 4);
  for (let word = 0; word < words.length; word++) words[word] = random() * 2 ** 32;
  return fieldFromBytes('u8', [bytes], new Uint8Array(words.buffer));
}, 1);

/** 64 MiB of elements, unless `other` changes the size. */
function benchmark(
  direction: string,
  swizzleMode: string,
  bytesPerElement: number,
  other: Params = {},
): Benchmark {
  const params = {
    direction,
    swizzleMode,
    bytesPerElement,
    width: 16384 / bytesPerElement,
    height: 4096,
    ...other,
  };
  return {
    name: `${direction} ${swizzleMode} ${bytesPerElement} B ${params.width}×${params.height}`,
    params,
    inputs: () => ({ [direction === 'tile' ? 'linear' : 'tiled']: noise(2 ** 26) }),
  };
}

export default [
  ...[4, 8, 16].map((bytes) => ({
    ...benchmark('detile', '64KB_R_X', bytes),
    peer: `detile64MiB_${bytes}B`,
  })),
  benchmark('detile', '64KB_R_X', 1),
  benchmark('detile', '64KB_R_X', 4, { width: 4001, height: 3999 }),
  benchmark('detile', '64KB_Z_X', 4),
  benchmark('detile', '64KB_Z_X', 1),
  benchmark('detile', 'TEGRA_BLOCK_LINEAR', 4),
  benchmark('detile', 'MORTON_YX', 4),
  benchmark('tile', '64KB_R_X', 4),
  benchmark('tile', '64KB_Z_X', 4),
  benchmark('tile', '64KB_Z_X', 1),
] satisfies Benchmark[];
