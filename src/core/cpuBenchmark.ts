/** Work for the CPU, listed as `cpu` in a lab's `cpuBenchmarks.ts` or in the formats' `benchmarks.ts`. */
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
