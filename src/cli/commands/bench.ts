import type { Command } from 'commander';
import { InputError } from '../../core/errors';
import { own } from '../../core/records';
import { formatDuration } from '../../core/text';
import { labTitles } from '../../labs';
import { Bench } from '../bench/bench';
import { timeLink, timeWorkloads } from '../bench/gpuRows';
import { readPeers, saveInputs } from '../bench/peers';
import { formatTable } from '../bench/table';
import { workloadsOf } from '../bench/workloads';
import { withGpu } from '../gpu';
import { openPair } from '../pair';
import { addSubjectFlags, jobOf, openSubject, type SubjectFlags } from '../subject';

interface Flags extends SubjectFlags {
  json?: boolean;
  only?: string;
  gpuOnly?: boolean;
  passes?: boolean;
  peer?: string[];
  saveInputs?: string;
}

/** Times work other than the kernels. The project's own benchmark adds the CPU's and the page's this way. */
export type MoreTimings = (
  lab: string | undefined,
  only: string | undefined,
) => Promise<{ json: object; sections: string[]; differs: boolean }>;

export default function addBench(program: Command): void {
  addBenchmark(program.command('bench'));
}

export function addBenchmark(command: Command, timeMore?: MoreTimings): void {
  addSubjectFlags(command)
    .description(
      'time every lab, one lab, a shader or a link, checking each output; or race two shaders or links',
    )
    .argument('[shader|lab|link]')
    .argument('[shader|link]')
    .option('--json', 'print JSON')
    .option('--only <text>', 'just the workloads whose name holds this')
    .option('--gpu-only', 'leave out the work of the CPU and the page, which "npm run bench" also times')
    .option('--passes', 'also time each pass')
    .option('--peer <file...>', 'native timings to show beside ours: JSON, in microseconds')
    .option('--save-inputs <folder>', "write the workloads' inputs for a native peer, and time nothing")
    .action((first: string | undefined, second: string | undefined, flags: Flags) =>
      first !== undefined && second !== undefined
        ? raceLinks(first, second, flags)
        : timeAll(first, flags, timeMore),
    );
}

async function timeAll(target: string | undefined, flags: Flags, timeMore?: MoreTimings): Promise<void> {
  const { params, set, in: inputs, source, setup, variant } = flags;
  const isOwnRun = [params, set, inputs, source, setup, variant].some((flag) => flag !== undefined);
  if (isOwnRun && target === undefined)
    throw new InputError('Name the shader, the lab or the link that these flags are for');
  const link =
    target !== undefined && (isOwnRun || !own(labTitles, target))
      ? await jobOf(await openSubject(target, flags))
      : undefined;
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
    const more = flags.gpuOnly ? undefined : await timeMore?.(target, flags.only);
    if (rows.length === 0 && !more?.sections.length)
      throw new InputError(
        flags.only
          ? `--only "${flags.only}" matches no workload`
          : `${target} has no workloads of its own; give a link`,
      );
    const about = { adapter: gpu.name, software: gpu.software, clock: bench.clock };
    console.log(
      flags.json
        ? JSON.stringify({ ...about, unit: 'microseconds', rows, ...more?.json }, null, 2)
        : [
            ...(rows.length > 0 ? [`${gpu.name}, ${bench.clock} clock`, formatTable(rows)] : []),
            ...(more?.sections ?? []),
          ].join('\n\n'),
    );
    if (more?.differs || rows.some(({ tuned, literal }) => tuned?.faults?.length || literal?.faults?.length))
      process.exitCode = 1;
  });
}

async function raceLinks(first: string, second: string, flags: Flags): Promise<void> {
  const [a, b] = await openPair(first, second, flags);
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
