import { referenceBenchmark, type CpuBenchmark, type CpuWork } from './benchmark';
import { own } from '../../../src/core/records';
import { labTitles, loadLab } from '../../../src/labs';
import { microsecondsOf, withPeakBytes } from './measure';
import { benchmarksOf, rowName } from '../../../src/cli/bench/workloads';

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

const modules = import.meta.glob<CpuBenchmark[]>('./work/*.ts', { import: 'cpu' });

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

/** The reference of each GPU workload that is no mere variation of another, then what the folder lists itself. */
async function cpuBenchmarksOf(folder: string): Promise<CpuBenchmark[]> {
  const listed = own(modules, `./work/${folder}.ts`);
  const main = (await benchmarksOf(folder)).filter(({ scales }) => scales?.length !== 1);
  const references = main.map(async (benchmark) => referenceBenchmark(await loadLab(folder), benchmark));
  return [...(await Promise.all(references)), ...((await listed?.()) ?? [])];
}

/** The CPU work of one lab, or with none named, of every lab, the formats, the compilers and the commands. Each row is named after its folder. */
export async function timeCpuWork(lab: string | undefined, only = ''): Promise<CpuRow[]> {
  const rows = [];
  for (const folder of lab === undefined
    ? [...Object.keys(labTitles), 'formats', 'mobileFormats', 'languages', 'cli']
    : [lab]) {
    for (const benchmark of await cpuBenchmarksOf(folder)) {
      const name = rowName(folder, benchmark);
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
