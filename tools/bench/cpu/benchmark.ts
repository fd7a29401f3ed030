import type { Benchmark } from '../../../src/core/benchmark';
import type { Fields } from '../../../src/core/field';
import { compareOutputs, createJob, referenceOf } from '../../../src/core/job';
import type { Lab } from '../../../src/core/lab';
import { mapValues } from '../../../src/core/records';

/** Work for the CPU, listed as `cpu` by a file in the folder `work`. */
export interface CpuBenchmark {
  name: string;
  /** Sets up, untimed. Scale 1 is the full size, and 0.1 has a tenth of its elements. */
  at(scale: number): CpuWork | Promise<CpuWork>;
}

export interface CpuWork<Result = unknown> {
  /** Such as `3840×2160`. */
  size: string;
  /** What is timed. It is called several times, so it must not answer from a cache. */
  run(): Result | Promise<Result>;
  /** Whether what `run` gave is right. */
  check?(result: Result): boolean | Promise<boolean>;
  /** The work is done by another process, whose memory cannot be seen. */
  spawns?: boolean;
  /** The same work done by others, timed at the full size. `prepare` gives nothing if they are not installed. */
  peer?: { name: string; prepare(load: LoadPackage): Promise<(() => unknown) | undefined> };
}

/** Imports a package when the benchmark runs, so that it is not bundled. If it is absent, the peer is left out. */
export type LoadPackage = <Module>(name: string) => Promise<Module>;

/** Gives `check` the type of what `run` returns. */
export function cpuWork<Result>(work: CpuWork<Result>): CpuWork {
  return work;
}

/** All that the host does for a workload and its verdict: the plan, its tables, the reference and a comparison. */
export function referenceBenchmark(
  lab: Lab,
  benchmark: Benchmark,
  check?: (outputs: Fields) => boolean,
): CpuBenchmark {
  return {
    name: `${benchmark.name} reference`,
    at(scale) {
      const workload = benchmark.at(scale);
      const inputs = workload.inputs();
      const run = async () => {
        // Caches know a field by identity, so each run gets new ones over the same data.
        const job = createJob(lab, {
          params: workload.params,
          inputs: mapValues(inputs, (field) => ({ ...field })),
        });
        for (const build of Object.values(job.tables ?? {})) build();
        const outputs = await referenceOf(job);
        compareOutputs(lab, job, outputs, outputs);
        return outputs;
      };
      return cpuWork({ size: workload.size, run, check });
    },
  };
}
