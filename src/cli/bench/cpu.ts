import type { CpuBenchmark, CpuWork } from '../../core/cpuBenchmark';
import { microsecondsOf, withPeakBytes } from './cpuMeasure';

export interface CpuFigures {
  size: string;
  microseconds: number;
  peakBytes?: number;
  /** Left out if there is nothing to check the result against. */
  matches?: boolean;
}

export interface CpuRow {
  name: string;
  tenth: CpuFigures;
  full: CpuFigures;
  /** At the full size. It has no time if it is not installed. */
  peer?: { name: string; microseconds?: number };
}

const modules = import.meta.glob<CpuBenchmark[]>(
  ['../../labs/*/cpuBenchmarks.ts', '../../formats/benchmarks.ts'],
  {
    import: 'cpu',
  },
);

async function measure(work: CpuWork): Promise<CpuFigures> {
  const microseconds = await microsecondsOf(() => work.run());
  const { result, peakBytes } = await withPeakBytes(() => work.run());
  return {
    size: work.size,
    microseconds,
    peakBytes: work.spawns ? undefined : peakBytes,
    matches: await work.check?.(result),
  };
}

async function timePeer({ peer }: CpuWork): Promise<CpuRow['peer']> {
  if (!peer) return undefined;
  const theirs = await peer
    .prepare((name) => import(/* @vite-ignore */ name))
    .catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ERR_MODULE_NOT_FOUND') throw error;
    });
  return { name: peer.name, microseconds: theirs ? await microsecondsOf(theirs) : undefined };
}

export async function timeCpuBenchmark(benchmark: CpuBenchmark): Promise<CpuRow> {
  const tenth = await measure(await benchmark.at(0.1));
  const work = await benchmark.at(1);
  return { name: benchmark.name, tenth, full: await measure(work), peer: await timePeer(work) };
}

/** The CPU work of one lab, or with none named, of every lab and format. Each row is named after its folder. */
export async function timeCpuWork(lab: string | undefined, only = ''): Promise<CpuRow[]> {
  const rows = [];
  for (const [path, load] of Object.entries(modules)) {
    const folder = path.split('/').at(-2);
    if (lab !== undefined && folder !== lab) continue;
    for (const benchmark of await load()) {
      const name = `${folder} ${benchmark.name}`;
      if (!name.includes(only)) continue;
      console.error(`Timing ${name}`);
      rows.push({ ...(await timeCpuBenchmark(benchmark)), name });
    }
  }
  return rows;
}

export function differs({ tenth, full }: CpuRow): boolean {
  return tenth.matches === false || full.matches === false;
}
