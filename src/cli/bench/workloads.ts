import { USUAL_SCALES, type Benchmark, type Workload } from '../../core/benchmark';

/** Finds a workload again in another thread. */
export interface WorkloadKey {
  lab: string;
  index: number;
  scale: number;
}

export interface NamedWorkload extends Workload {
  key: WorkloadKey;
  name: string;
}

const modules = import.meta.glob<Benchmark[]>('../../labs/*/benchmarks.ts', { import: 'default' });

export async function benchmarksOf(lab: string): Promise<Benchmark[]> {
  return (await modules[`../../labs/${lab}/benchmarks.ts`]?.()) ?? [];
}

/** Every benchmark of a lab at each of its sizes. No input is built yet. */
export async function workloadsOf(lab: string): Promise<NamedWorkload[]> {
  return (await benchmarksOf(lab)).flatMap((benchmark, index) =>
    (benchmark.scales ?? USUAL_SCALES).map((scale) => {
      const workload = benchmark.at(scale);
      const name = `${benchmark.name.startsWith(lab) ? '' : `${lab} `}${benchmark.name} ${workload.size}`;
      return { ...workload, key: { lab, index, scale }, name };
    }),
  );
}
