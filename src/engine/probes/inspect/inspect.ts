import type { Fields } from '../../../core/field';
import { checkedOutputs, type Job } from '../../../core/job';
import { ProgramError } from '../../../core/problems';
import { trimRows } from '../../../core/rows';
import { counted } from '../../../core/text';
import type { Run, Runner } from '../../runner';
import { runProbe, type ProbeOptions } from '../common';
import { dispatchesOf } from '../dispatches';
import { describeFaults, describeRaces, describeUnjudged, type Context, type Finding } from './findings';
import { Holes } from './holes';
import { findRaces, type Race } from './races';
import { openRecorder } from './recorder';
import { MOST_ACCESSES } from './records';

export interface Inspection {
  /** Races first, and then the others in the order in which they first happened. */
  findings: Finding[];
  /** What was not looked at, in sentences. */
  skipped: string[];
  /** Of the rewritten program. */
  outputs: Fields;
}

/** Room in the log of the first run. It counts the accesses, so that later runs can make room for them all. */
const FIRST_ROOM = 2 ** 20;
/** Each part of a long log costs a run. Past this many, the rest is left out, and that is said. */
const MOST_PARTS = 24;
/** Parts are not quite equal in length. */
const SLACK = 1.2;

/** Finds data races, indices out of bounds, NaNs and infinities that are stored, and output elements that nothing wrote. */
export async function inspect(runner: Runner, job: Job, options: ProbeOptions = {}): Promise<Inspection> {
  const { onProgress } = options;
  const read = async (run: Run) => trimRows(job, await runner.read(run, checkedOutputs(job)));
  const skipped: string[] = [];

  // The plain program goes first, so that its own errors are reported as they would be in a run.
  onProgress?.('Running the program');
  const plain = await runProbe(runner, job, options);
  const overZeros = await read(plain);
  const overJunk = await runProbe(runner, job, { ...options, junk: true }).then(
    (run) => runner.read(run, checkedOutputs(job)),
    (error: unknown): Fields => {
      if (!(error instanceof ProgramError)) throw error;
      skipped.push(
        'Unwritten elements were not looked for: the program does not end unless its outputs start as zeros',
      );
      return {};
    },
  );
  const holes = new Holes(overZeros, overJunk);

  onProgress?.('Building the instrumented program');
  const { instrumented, record } = await openRecorder(runner, job, 'everything', options);
  const first = await record({ room: FIRST_ROOM });
  const { run, grids, accesses } = first;
  const outputs = await read(run);
  const dispatches = dispatchesOf(run);

  const parts = Math.max(1, Math.ceil((accesses * SLACK) / MOST_ACCESSES));
  const races: Race[] = [];
  let logged = 0;
  let whole = parts <= MOST_PARTS;
  for (let part = 0; part < Math.min(parts, MOST_PARTS); part++) {
    onProgress?.(
      `Looking for races${parts > 1 ? `, part ${part + 1} of ${Math.min(parts, MOST_PARTS)}` : ''}`,
    );
    const records =
      accesses <= FIRST_ROOM ? first : await record({ room: Math.ceil(accesses * SLACK), part, parts });
    const log = await records.readLog();
    for (const race of await findRaces(log, instrumented, records.grids))
      if (race.dispatch < dispatches.length) races.push(race);
    holes.clearWritten(log, instrumented, dispatchesOf(records.run));
    logged += log.length;
    whole &&= log.length === records.accesses;
  }
  if (!whole)
    skipped.push(
      `Races were looked for in ${logged.toLocaleString('en')} of ${counted(accesses, 'access', 'accesses')} to shared memory; with a smaller input, all are checked`,
    );

  const context: Context = {
    ...instrumented,
    grids,
    language: job.sources.translated?.request.language ?? 'wgsl',
    passOf: (dispatch) => dispatches[dispatch].name,
    fieldOf: (dispatch, variable) => run.fields.find(dispatches[dispatch].fields[variable])!,
  };
  const findings = [
    ...describeRaces(races, context),
    ...describeFaults(first.faults, context),
    ...holes.findings(instrumented, dispatches, plain.compiled.program.place),
  ];
  skipped.push(...describeUnjudged(races, context));
  const ran = new Set(dispatches.filter((_, index) => grids[index].groups[0] > 0).map(({ name }) => name));
  const idle = [...plain.compiled.program.entryPoints.keys()].filter((name) => !ran.has(name));
  if (idle.length > 0) skipped.push(`These passes do not run with these parameters: ${idle.join(', ')}`);
  if (run.kept.length > 0 && job.frame)
    skipped.push(`The frames before frame ${job.frame} were not inspected`);
  return { findings, skipped, outputs };
}
