import type { Command } from 'commander';
import type { Reference } from '../../core/document';
import { InputError } from '../../core/errors';
import { loadExpected } from '../../core/metrics/expected';
import { own } from '../../core/records';
import { isProgram, referenceName } from '../../core/reference/code';
import { referenceJob } from '../../core/reference/referenceJob';
import { labTitles } from '../../labs';
import { Bench } from '../bench/bench';
import { timeLink, timeWorkloads } from '../bench/gpuRows';
import { reportPair } from '../bench/pairReport';
import { readPeers, saveInputs } from '../bench/peers';
import { formatTable } from '../bench/table';
import { workloadsOf } from '../bench/workloads';
import { withGpu } from '../gpu';
import { openPair } from '../pair';
import {
  addReferenceFlags,
  kernelOf,
  loadersOf,
  openWithReference,
  toleranceOf,
  type ReferenceFlags,
} from '../referenceFlags';
import { addSubjectFlags, jobOf, type Subject, type SubjectFlags } from '../subject';

interface Flags extends SubjectFlags, ReferenceFlags {
  json?: boolean;
  only?: string;
  data?: string;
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
  addReferenceFlags(addSubjectFlags(command))
    .description(
      'time every lab, one lab, a shader or a link, checking each output; or time one against its reference, or two against each other',
    )
    .argument('[shader|lab|link]')
    .argument('[shader|link]')
    .option('--json', 'print JSON')
    .option('--only <text>', 'just the workloads whose name holds this')
    .option(
      '--data <folder>',
      'photographs, frames and meshes to time in place of the samples: FOLDER/LAB/FILE',
    )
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
  const isOwnRun = [params, set, inputs, source, setup, variant, flags.reference].some(
    (flag) => flag !== undefined,
  );
  if (isOwnRun && target === undefined)
    throw new InputError('Name the shader, the lab or the link that these flags are for');
  const isSubject = target !== undefined && (isOwnRun || !own(labTitles, target));
  const subject = isSubject ? await openWithReference(target, flags) : undefined;
  const reference = subject?.document.reference;
  if (toleranceOf(flags) && !reference)
    throw new InputError(
      'A tolerance needs something to compare with: a second shader or link, or --reference',
    );
  if (subject && reference && isProgram(reference)) return raceReference(subject, reference, flags);
  const link = subject && (await jobOf(subject));
  const expected =
    link && reference?.expected && (await loadExpected(link, reference.expected, subject.loader));
  const labs = link ? [] : target ? [target] : Object.keys(labTitles);
  const workloads = (await Promise.all(labs.map((lab) => workloadsOf(lab, flags.data))))
    .flat()
    .filter(({ name }) => name.includes(flags.only ?? ''));
  if (flags.saveInputs !== undefined) return saveInputs(flags.saveInputs, workloads);
  const peers = await readPeers(flags.peer);
  await withGpu(async (gpu) => {
    const bench = new Bench(gpu);
    const rows = link
      ? [await timeLink(bench, link, flags.passes, expected && { expected, tolerance: reference?.tolerance })]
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
    const isAtFault = rows.some(({ tuned, literal }) => tuned?.faults?.length || literal?.faults?.length);
    if (more?.differs || (isAtFault && (!reference || reference.tolerance))) process.exitCode = 1;
  });
}

async function raceLinks(first: string, second: string, flags: Flags): Promise<void> {
  if (flags.reference) throw new InputError('--reference is for one shader or link, and two were given');
  const tolerance = toleranceOf(flags);
  const [a, b] = await openPair(first, second, flags);
  if (!(await reportPair(a, b, { json: flags.json, tolerance }))) process.exitCode = 1;
}

async function raceReference(subject: Subject, reference: Reference, { json }: Flags): Promise<void> {
  const kernel = await kernelOf(subject);
  const other = await referenceJob(kernel, reference, loadersOf(subject));
  const options = { json, tolerance: reference.tolerance, reference: referenceName(reference) };
  if (!(await reportPair(kernel.job, other, options))) process.exitCode = 1;
}
