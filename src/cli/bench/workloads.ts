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

/** A benchmark's name behind that of its folder, unless it starts with that already. */
export function rowName(folder: string, { name }: { name: string }): string {
  return name.startsWith(folder) ? name : `${folder} ${name}`;
}

/** Every benchmark of a lab at each of its sizes. No input is built yet. */
export async function workloadsOf(lab: string): Promise<NamedWorkload[]> {
  return (await benchmarksOf(lab)).flatMap((benchmark, index) =>
    (benchmark.scales ?? USUAL_SCALES).map((scale) => {
      const workload = benchmark.at(scale);
      const name = `${rowName(lab, benchmark)} ${workload.size}`;
      return { ...workload, key: { lab, index, scale }, name };
    }),
  );
}
