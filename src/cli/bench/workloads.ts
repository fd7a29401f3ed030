import { USUAL_SCALES, type Benchmark, type RealBenchmarks, type Workload } from '../../core/benchmark';
import { own } from '../../core/records';
import { findSources, readSource, type DataSource } from './realData';

/** Finds a workload again in another thread. */
export interface WorkloadKey {
  lab: string;
  source?: DataSource;
  index: number;
  scale: number;
}

export interface NamedWorkload extends Workload {
  key: WorkloadKey;
  name: string;
  /** Shared by the rows that do the same work on different real data. */
  series?: string;
}

const modules = import.meta.glob<{ default: Benchmark[]; real?: RealBenchmarks }>(
  '../../labs/*/benchmarks.ts',
);
const moduleOf = async (lab: string) => own(modules, `../../labs/${lab}/benchmarks.ts`)?.();

/** Those on generated data or, with a source, those on that real data. */
export async function benchmarksOf(lab: string, source?: DataSource): Promise<Benchmark[]> {
  const module = await moduleOf(lab);
  if (source && module?.real) return module.real.on(await readSource(lab, module.real, source));
  return module?.default ?? [];
}

/** A benchmark's name behind that of its folder, unless it starts with that already. */
export function rowName(folder: string, { name }: { name: string }): string {
  return name.startsWith(folder) ? name : `${folder} ${name}`;
}

async function workloadsOn(lab: string, source?: DataSource): Promise<NamedWorkload[]> {
  return (await benchmarksOf(lab, source)).flatMap((benchmark, index) =>
    (benchmark.scales ?? USUAL_SCALES).map((scale) => {
      const workload = benchmark.at(scale);
      const work = rowName(lab, benchmark);
      const key = { lab, source, index, scale };
      if (!source) return { ...workload, key, name: `${work} ${workload.size}` };
      const series = `${work} ${workload.nominalSize ?? workload.size}`;
      return { ...workload, key, series, name: `${work} on ${source.name} ${workload.size}` };
    }),
  );
}

/** Every benchmark of a lab at each of its sizes. Real data is read from `folder`, but no input is built yet. */
export async function workloadsOf(lab: string, folder?: string): Promise<NamedWorkload[]> {
  const workloads = await workloadsOn(lab);
  const real = (await moduleOf(lab))?.real;
  for (const source of real ? await findSources(lab, real, folder) : [])
    workloads.push(...(await workloadsOn(lab, source)));
  return workloads;
}
