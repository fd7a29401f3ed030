import { cpus } from 'node:os';
import type { Command } from 'commander';
import { InputError } from '../../core/errors';
import type { Job } from '../../core/job';
import { own } from '../../core/records';
import { resolveSide } from '../../core/resolve';
import { formatDuration } from '../../core/text';
import { labTitles } from '../../labs';
import { Bench } from '../bench/bench';
import { differs, timeCpuWork } from '../bench/cpu';
import { formatCpuTable } from '../bench/cpuTable';
import { timeLink, timeWorkloads } from '../bench/gpuRows';
import { timePage } from '../bench/page/page';
import { formatPageTable } from '../bench/page/table';
import { readPeers, saveInputs } from '../bench/peers';
import { formatTable } from '../bench/table';
import { workloadsOf } from '../bench/workloads';
import { withGpu } from '../gpu';
import { openSubject } from '../subject';

interface Flags {
  json?: boolean;
  only?: string;
  gpuOnly?: boolean;
  passes?: boolean;
  peer?: string[];
  saveInputs?: string;
}

export default function addBench(program: Command): void {
  program
    .command('bench')
    .description('time every lab, one lab or a link, checking each output; or race two links')
    .argument('[lab|link]')
    .argument('[link]')
    .option('--json', 'print JSON')
    .option('--only <text>', 'just the workloads whose name holds this')
    .option('--gpu-only', 'leave out the work of the CPU and the page')
    .option('--passes', 'also time each pass')
    .option('--peer <file...>', 'native timings to show beside ours: JSON, in microseconds')
    .option('--save-inputs <folder>', "write the workloads' inputs for a native peer, and time nothing")
    .action((first: string | undefined, second: string | undefined, flags: Flags) =>
      first !== undefined && second !== undefined ? raceLinks(first, second, flags) : timeAll(first, flags),
    );
}

async function jobOf(target: string): Promise<Job> {
  const { lab, document, loader } = await openSubject(target);
  return resolveSide(lab, document.a, loader);
}

async function timeAll(target: string | undefined, flags: Flags): Promise<void> {
  const link = target !== undefined && !own(labTitles, target) ? await jobOf(target) : undefined;
  const labs = link ? [] : target ? [target] : Object.keys(labTitles);
  const workloads = (await Promise.all(labs.map(workloadsOf)))
    .flat()
    .filter(({ name }) => name.includes(flags.only ?? ''));
  if (flags.saveInputs !== undefined) return saveInputs(flags.saveInputs, workloads);
  const peers = await readPeers(flags.peer);
  await withGpu(async (gpu) => {
    const bench = new Bench(gpu);
    const rows = link
      ? [await timeLink(bench, link, flags.passes)]
      : await timeWorkloads(bench, workloads, peers, flags.passes);
    const cpuRows = flags.gpuOnly ? [] : await timeCpuWork(target, flags.only);
    const page = flags.gpuOnly || target !== undefined ? undefined : await timePage(flags.only);
    if (rows.length + cpuRows.length === 0 && !page)
      throw new InputError(
        flags.only
          ? `--only "${flags.only}" matches no workload`
          : `${target} has no workloads of its own; give a link`,
      );
    const about = { adapter: gpu.name, software: gpu.software, clock: bench.clock };
    console.log(
      flags.json
        ? JSON.stringify({ ...about, unit: 'microseconds', rows, cpuRows, page }, null, 2)
        : [
            ...(rows.length > 0 ? [`${gpu.name}, ${bench.clock} clock`, formatTable(rows)] : []),
            ...(cpuRows.length > 0
              ? [`${cpus()[0]?.model ?? 'CPU'}, one thread`, formatCpuTable(cpuRows)]
              : []),
            ...(page ? [page.about] : []),
            ...(page?.rows.length ? [formatPageTable(page.rows)] : []),
          ].join('\n\n'),
    );
    if (
      cpuRows.some(differs) ||
      rows.some(({ tuned, literal }) => tuned?.faults?.length || literal?.faults?.length)
    )
      process.exitCode = 1;
  });
}

async function raceLinks(first: string, second: string, flags: Flags): Promise<void> {
  const [a, b] = [await jobOf(first), await jobOf(second)];
  await withGpu(async (gpu) => {
    const bench = new Bench(gpu);
    const result = await bench.race(a, b);
    const { ratio, low, high } = result;
    const outcome = { a: 'A is faster', b: 'B is faster', draw: 'a draw' }[result.winner];
    console.log(
      flags.json
        ? JSON.stringify(
            {
              adapter: gpu.name,
              software: gpu.software,
              clock: bench.clock,
              unit: 'microseconds',
              ...result,
            },
            null,
            2,
          )
        : `A ${formatDuration(result.a)}, B ${formatDuration(result.b)}; B/A ${ratio.toFixed(3)} (${low.toFixed(3)} to ${high.toFixed(3)}): ${outcome}` +
            (result.sameOutputs ? '' : '\nThe two give different outputs'),
    );
  });
}
