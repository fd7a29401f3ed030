import { cpus } from 'node:os';
import type { Command } from 'commander';
import * as v from 'valibot';
import { parseAs, variants } from '../../core/document';
import { blaming, InputError } from '../../core/errors';
import { createJob, referencedOutputs, type Job } from '../../core/job';
import type { Benchmark } from '../../core/lab';
import { own } from '../../core/records';
import { resolveSide } from '../../core/resolve';
import { formatDuration } from '../../core/text';
import { labTitles, loadLab } from '../../labs';
import { Bench, type Timing } from '../bench/bench';
import { differs, timeCpuWork } from '../bench/cpu';
import { formatCpuTable } from '../bench/cpuTable';
import { formatTable, type Row } from '../bench/table';
import { readUserText } from '../files';
import { withGpu } from '../gpu';
import { openSubject } from '../subject';

interface Flags {
  json?: boolean;
  only?: string;
  passes?: boolean;
  peer?: string[];
}

const benchmarksOf = import.meta.glob<Benchmark[]>('../../labs/*/benchmarks.ts', { import: 'default' });

export default function addBench(program: Command): void {
  program
    .command('bench')
    .description('time every lab, one lab or a link, checking each output; or race two links')
    .argument('[lab|link]')
    .argument('[link]')
    .option('--json', 'print JSON')
    .option('--only <text>', 'just the workloads whose name holds this')
    .option('--passes', 'also time each pass')
    .option('--peer <file...>', 'native timings to show beside ours: JSON, in microseconds')
    .action((first: string | undefined, second: string | undefined, flags: Flags) =>
      first !== undefined && second !== undefined
        ? raceLinks(first, second, flags)
        : timeWorkloads(first, flags),
    );
}

async function jobOf(target: string): Promise<Job> {
  const { lab, document, loader } = await openSubject(target);
  return resolveSide(lab, document.a, loader);
}

/** Each workload's jobs by variant, built one at a time because the inputs are large. */
async function* workloads(
  target: string | undefined,
  only = '',
): AsyncGenerator<{ name: string; peer?: string; jobs: Record<string, Job> }> {
  if (target !== undefined && !own(labTitles, target)) {
    const job = await jobOf(target);
    yield {
      name: `${job.lab.id} link`,
      jobs: { [job.sources.main.includes('literal') ? 'literal' : 'tuned']: job },
    };
    return;
  }
  for (const id of target ? [target] : Object.keys(labTitles)) {
    const lab = await loadLab(id);
    for (const { name, params, peer, ...benchmark } of (await benchmarksOf[
      `../../labs/${id}/benchmarks.ts`
    ]?.()) ?? []) {
      if (!`${id} ${name}`.includes(only)) continue;
      const inputs = benchmark.inputs();
      const jobs = Object.fromEntries(
        variants.map((variant) => [variant, createJob(lab, { params, inputs, variant })]),
      );
      yield { name: name.startsWith(id) ? name : `${id} ${name}`, peer, jobs };
    }
  }
}

async function readPeers(paths: string[] = []): Promise<Record<string, unknown>> {
  const read = async (path: string) => {
    const text = await readUserText(path);
    return blaming(path, () => parseAs(v.record(v.string(), v.unknown()), JSON.parse(text)));
  };
  return Object.assign({}, ...(await Promise.all(paths.map(read))));
}

function peerTime(peers: Record<string, unknown>, key: string): unknown {
  const step = (value: unknown, part: string) => own(Object(value) as Record<string, unknown>, part);
  return own(peers, key) ?? key.split('.').reduce(step, peers);
}

async function timeWorkloads(target: string | undefined, flags: Flags): Promise<void> {
  const peers = await readPeers(flags.peer);
  await withGpu(async (gpu) => {
    const bench = new Bench(gpu);
    const rows: Row[] = [];
    for await (const { name, peer, jobs } of workloads(target, flags.only)) {
      console.error(`Timing ${name}`);
      const [job] = Object.values(jobs);
      const expected = referencedOutputs(job).length > 0 ? job.lab.reference(job) : undefined;
      const timings: Record<string, Timing> = {};
      for (const [variant, each] of Object.entries(jobs))
        timings[variant] = await bench.time(each, expected, flags.passes);
      const native = peer && peerTime(peers, peer);
      rows.push({
        name,
        ...timings,
        copy: await bench.timeCopy(job),
        peer: typeof native === 'number' ? native : undefined,
      });
    }
    const cpuRows = await timeCpuWork(target, flags.only);
    if (rows.length + cpuRows.length === 0)
      throw new InputError(
        flags.only
          ? `--only "${flags.only}" matches no workload`
          : `${target} has no workloads of its own; give a link`,
      );
    const about = { adapter: gpu.name, software: gpu.software, clock: bench.clock };
    console.log(
      flags.json
        ? JSON.stringify({ ...about, unit: 'microseconds', rows, cpuRows }, null, 2)
        : [
            ...(rows.length > 0 ? [`${gpu.name}, ${bench.clock} clock`, formatTable(rows)] : []),
            ...(cpuRows.length > 0
              ? [`${cpus()[0]?.model ?? 'CPU'}, one thread`, formatCpuTable(cpuRows)]
              : []),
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
