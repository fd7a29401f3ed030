import { scaledFrame } from '../../../../src/core/benchmark';
import { cpuWork, referenceBenchmark, type CpuBenchmark } from '../benchmark';
import { randomSource } from '../../../../src/core/numbers';
import benchmarks from '../../../../src/labs/detile/benchmarks';
import { findLayouts } from '../../../../src/labs/detile/finder/find';
import { clouds, isTruth, makeDump } from '../../../../src/labs/detile/finder/trial';
import lab from '../../../../src/labs/detile/lab';

const mebibytes = (bytes: Uint8Array) => `${(bytes.length / 2 ** 20).toFixed(1)} MiB`;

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
    const random = randomSource(1);
    const bytes = new Uint8Array(Math.round(2 ** 26 * scale)).map(() => 256 * random());
    return cpuWork({
      size: mebibytes(bytes),
      run: () => findLayouts(bytes.subarray()),
      check: (findings) => findings.length === 0,
    });
  },
};

/** The smallest elements are the most for their bytes, and plain rows have a block for each. */
const slowest = benchmarks.filter(({ name }) => /^detile (64KB_Z_X|LINEAR_GENERAL) 1 B$/.test(name));

export const cpu = [...slowest.map((benchmark) => referenceBenchmark(lab, benchmark)), finder, finderOnNoise];
