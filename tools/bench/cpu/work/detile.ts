import { scaledFrame, type Benchmark } from '../../../../src/core/benchmark';
import { cpuWork, referenceBenchmark, type CpuBenchmark } from '../benchmark';
import type { Field } from '../../../../src/core/field';
import { randomSource } from '../../../../src/core/numbers';
import benchmarks from '../../../../src/labs/detile/benchmarks';
import { findLayouts } from '../../../../src/labs/detile/finder/find';
import { clouds, isTruth, makeDump } from '../../../../src/labs/detile/finder/trial';
import { consoles } from '../../../../src/labs/detile/consoles';
import { layoutOf } from '../../../../src/labs/detile/layout';
import { withDefaults } from '../../../../src/labs/detile/paramTable';
import { elementParams } from '../../../../src/labs/detile/texels/elementFormats';
import lab from '../../../../src/labs/detile/lab';

const mebibytes = (bytes: Uint8Array) => `${(bytes.length / 2 ** 20).toFixed(1)} MiB`;

function noise(bytes: number): Field<'u8'> {
  const random = randomSource(1);
  return { dtype: 'u8', shape: [bytes], data: new Uint8Array(bytes).map(() => 256 * random()) };
}

const finder: CpuBenchmark = {
  name: 'finder',
  at(scale) {
    const { width, height } = scaledFrame(scale, 2048, 2048);
    const dump = makeDump(clouds(), { swizzleMode: '64KB_R_X', showAs: 'rgba8', width, height });
    return cpuWork({
      size: mebibytes(dump.bytes),
      // A new view, since the finder remembers what it has measured of one.
      run: () => findLayouts(dump.bytes.subarray()),
      check: ([first]) => first !== undefined && isTruth(first.params, dump),
    });
  },
};

const finderOnNoise: CpuBenchmark = {
  name: 'finder, noise',
  at(scale) {
    const bytes = noise(Math.round(2 ** 26 * scale)).data;
    return cpuWork({
      size: mebibytes(bytes),
      run: () => findLayouts(bytes.subarray()),
      check: (findings) => findings.length === 0,
    });
  },
};

/** The smallest elements are the most for their bytes, and plain rows have a block for each. */
const slowest = benchmarks.filter(({ name }) => /^detile (64KB_Z_X|LINEAR_GENERAL) 1 B$/.test(name));

/** A console's likeliest layout and format, from a dump of noise to its picture. */
function onConsole(id: string): Benchmark {
  const [[swizzleMode], [format]] = [consoles[id].modes, consoles[id].formats];
  return {
    name: `${id} ${format}`,
    at(scale) {
      const [width, height] = [4096, 1280 * scale];
      const params = { console: id, swizzleMode, ...elementParams(format), width, height };
      const inputs = () => ({ tiled: noise(layoutOf(withDefaults(params)).surfaceBytes) });
      return { size: `${width}×${height}`, params, inputs };
    },
  };
}

const onConsoles = Object.keys(consoles)
  .filter((id) => id !== 'any')
  .map(onConsole);

export const cpu = [
  ...[...slowest, ...onConsoles].map((benchmark) => referenceBenchmark(lab, benchmark)),
  finder,
  finderOnNoise,
];
