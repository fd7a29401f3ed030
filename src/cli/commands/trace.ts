import type { Command } from 'commander';
import { InputError } from '../../core/errors';
import { resolveSide } from '../../core/resolve';
import { describeId } from '../../engine/probes/dispatches';
import { describeStep, traceReport } from '../../engine/probes/trace/report';
import { caveatsOf, trace, type Trace } from '../../engine/probes/trace/trace';
import { Runner } from '../../engine/runner';
import { withGpu } from '../gpu';
import { sourceNames } from '../sourceNames';
import { gather } from '../assignment';
import { addSubjectFlags, openSubject, type SubjectFlags } from '../subject';
import { say, showProgress, warn, withProgress } from '../terminal';

interface Flags extends SubjectFlags {
  at?: string;
  pass?: string;
  dispatch?: string;
  into?: string[];
  json?: boolean;
}

const nameOf = (file: string) => sourceNames.get(file) ?? file;

export default function addTrace(program: Command): void {
  addSubjectFlags(
    program
      .command('trace')
      .description('list each statement that one invocation runs, with its values')
      .argument('<shader|lab|link|file>'),
  )
    .option('--at <x,y,z>', "the global invocation id; by default a link's own place, or else 0,0,0")
    .option('--pass <name>', 'the entry point; by default, the first that has this invocation')
    .option('--dispatch <number>', "which of the run's dispatches, counted from 0")
    .option('--into <function>', 'record this function even if the build is slow; may repeat', gather)
    .option('--json', 'print the steps as JSON')
    .action(async (target: string, flags: Flags) => {
      const at = flags.at === undefined ? undefined : wholeNumbers('--at', flags.at, 3);
      const [dispatch] = flags.dispatch === undefined ? [] : wholeNumbers('--dispatch', flags.dispatch, 1);
      const { lab, document, loader } = await openSubject(target, flags);
      const job = await resolveSide(lab, document.a, loader);
      const linked = at ? undefined : document.view.debug;
      const request = {
        id: at ?? linked?.id ?? [0, 0, 0],
        pass: flags.pass,
        dispatch: dispatch ?? (flags.pass ? undefined : linked?.dispatch),
        into: flags.into ?? linked?.into,
      };
      const traced = await withGpu(({ device }) =>
        withProgress('Tracing', () => trace(new Runner(device), job, request, { onProgress: showProgress })),
      );
      const lane = traced.group.laneOf(traced.group.chosen)!;
      if (flags.json) say(JSON.stringify(traceReport(traced, nameOf)));
      else listSteps(traced, lane);
      if (traced.passes.length > 1)
        warn(
          `This is dispatch ${traced.dispatch} of ${traced.passes.length}, ${traced.passes[traced.dispatch]}; --pass or --dispatch chooses another`,
        );
      for (const caveat of caveatsOf(traced, lane)) warn(caveat);
    });
}

function wholeNumbers(flag: string, text: string, most: number): number[] {
  const parts = text.split(',').map((part) => part.trim());
  if (parts.length <= most && parts.every((part) => /^\d+$/.test(part) && Number(part) < 2 ** 32))
    return parts.map(Number);
  throw new InputError(
    `${flag} takes ${most > 1 ? 'whole numbers, as in 3,4,0' : 'a whole number'}, not "${text}"`,
  );
}

function listSteps({ group, passes, dispatch }: Trace, index: number): void {
  const lane = group.lane(index);
  say(
    `Invocation ${describeId(group.chosen)} of ${passes[dispatch]}: lane ${index} of workgroup ${describeId(group.group)}`,
  );
  for (const step of lane.steps) {
    const { kind, place, word, fn } = step.site;
    const values = describeStep(lane, step, 200);
    const text =
      kind === 'enter'
        ? `${fn}(${values})`
        : kind === 'branch'
          ? `${word} ${values}`
          : kind === 'call'
            ? ''
            : values || word;
    if (text)
      say(`${nameOf(place.file)}:${`${place.line}:`.padEnd(5)}${'  '.repeat(step.frame.depth)}${text}`);
  }
}
