import type { CpuBenchmark } from '../../core/lab';
import { median } from '../../core/numbers';

/** Times are microseconds. */
export interface CpuRow {
  name: string;
  ours?: number;
  peerName?: string;
  peer?: number;
}

const MAX_SAMPLES = 9;
/** No further sample is begun after this long. */
const PATIENCE_MS = 2000;

const modules = import.meta.glob<{ cpu?: CpuBenchmark[] }>([
  '../../labs/*/benchmarks.ts',
  '../../formats/**/benchmarks.ts',
]);

async function timeOf(work: () => unknown): Promise<number> {
  const times = [];
  for (
    const begun = performance.now();
    times.length < MAX_SAMPLES && performance.now() - begun < PATIENCE_MS;
  ) {
    const start = performance.now();
    await work();
    times.push(1000 * (performance.now() - start));
  }
  return median(times);
}

export async function timeCpuBenchmark(benchmark: CpuBenchmark): Promise<CpuRow> {
  const ours = benchmark.ours && (await timeOf(await benchmark.ours()));
  const theirs = await benchmark.peer
    ?.prepare((name) => import(/* @vite-ignore */ name))
    .catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ERR_MODULE_NOT_FOUND') throw error;
    });
  return {
    name: benchmark.name,
    ours,
    peerName: benchmark.peer?.name,
    peer: theirs ? await timeOf(theirs) : undefined,
  };
}

/** The CPU work of one lab, or with none named, of every lab and format. Each row is named after its folder. */
export async function timeCpuWork(lab: string | undefined, only = ''): Promise<CpuRow[]> {
  const rows = [];
  for (const [path, load] of Object.entries(modules)) {
    const folder = path.split('/').at(-2);
    if (lab !== undefined && folder !== lab) continue;
    for (const benchmark of (await load()).cpu ?? []) {
      const name = `${folder} ${benchmark.name}`;
      if (name.includes(only)) rows.push(await timeCpuBenchmark({ ...benchmark, name }));
    }
  }
  return rows;
}
