import { InputError } from '../../../core/errors';
import { bytesOf, type Field } from '../../../core/field';
import { checkedOutputs, type Job } from '../../../core/job';
import { memo } from '../../../core/memo';
import type { TraceRequest } from '../../../core/reports';
import { counted } from '../../../core/text';
import { RECORDS } from '../../device';
import { readField } from '../../readback';
import type { Runner } from '../../runner';
import { compileProbe, runProbe, type ProbeOptions } from '../common';
import { describeId, dispatchesOf } from '../dispatches';
import type { Choice } from './choose';
import { GroupTrace } from './groupTrace';
import { LENGTHS_AT, type Room } from './records';
import { rewriteForTrace } from './rewrite';

export interface Trace {
  dispatch: number;
  /** The entry point of each of the run's dispatches. */
  passes: string[];
  group: GroupTrace;
  /** The outputs in which the traced run differs from the plain one. */
  differing: string[];
}

/** The second is tried if the first fills up. */
const ROOMS: Room[] = [
  { chosen: 2 ** 17, lanes: 2 ** 21, copies: 2 ** 20 },
  { chosen: 2 ** 22, lanes: 2 ** 23, copies: 2 ** 22 },
];
/** See `Choice`. SwiftShader builds this much in about 12 s. */
const BUDGET = 4000;

const compile = memo((device: GPUDevice, key: string) => {
  const [sources, entry, choice]: [Job['sources'], string, Choice] = JSON.parse(key);
  return compileProbe(device, sources, (syntax, locate) => rewriteForTrace(syntax, locate, entry, choice));
}, 4);

/** Runs a job with one workgroup of one dispatch recording each statement that it runs. */
export async function trace(
  runner: Runner,
  job: Job,
  request: TraceRequest,
  options: ProbeOptions = {},
): Promise<Trace> {
  const { into = [] } = request;
  const id = [0, 1, 2].map((axis) => request.id[axis] ?? 0);
  if (request.id.length > 3 || id.some((place) => place !== place >>> 0))
    throw new InputError(
      `An invocation's id is up to three whole numbers, and not ${describeId(request.id)}`,
    );
  const { onProgress } = options;
  const outputs = checkedOutputs(job);
  onProgress?.('Running the program');
  const plainRun = await runProbe(runner, job, options);
  const plain = await runner.read(plainRun, outputs);
  const dispatches = dispatchesOf(plainRun);
  const passes = dispatches.map(({ name }) => name);

  async function record(dispatch: number, room: Room): Promise<Trace> {
    onProgress?.(`Building ${passes[dispatch]} with its trace`);
    const key = JSON.stringify([job.sources, passes[dispatch], { budget: BUDGET, into }]);
    const { program, rewritten } = await compile(runner.device, key);
    const values = {
      texelscope_words: LENGTHS_AT + rewritten.memory.length + room.chosen + room.lanes + room.copies,
      texelscope_chosenDispatch: dispatch,
      texelscope_chosenId: id,
      texelscope_room: [room.chosen, room.lanes, room.copies],
    };
    const run = await runProbe(runner, job, { ...options, program, values });
    onProgress?.('Reading the trace');
    const [records, got] = await Promise.all([
      readField(runner.device, run.fields.find(RECORDS)!),
      runner.read(run, outputs),
    ]);
    const group = new GroupTrace(records.data as Uint32Array, rewritten, room, id);
    return { dispatch, passes, group, differing: outputs.filter((name) => !isSame(plain[name], got[name])) };
  }

  const allowed = candidates(passes, request);
  const tried = new Set<string>();
  for (const dispatch of allowed) {
    const { name, groups } = dispatches[dispatch];
    const size = `${name} ${Array.isArray(groups) ? groups.join(' × ') : `indirect ${dispatch}`}`;
    if (tried.has(size)) continue;
    tried.add(size);
    const found = await record(dispatch, ROOMS[0]);
    if (found.group.laneCount > 0) return found.group.mayBeCut() ? record(dispatch, ROOMS[1]) : found;
  }
  const names = new Set(allowed.map((dispatch) => passes[dispatch]));
  throw new InputError(`There is no invocation ${describeId(id)} in ${[...names].join(' or ')}`);
}

function candidates(passes: string[], { pass, dispatch }: TraceRequest): number[] {
  if (passes.length === 0) throw new InputError('No pass runs with these parameters');
  if (pass !== undefined && !passes.includes(pass))
    throw new InputError(`No pass "${pass}" runs; those that do are ${[...new Set(passes)].join(', ')}`);
  if (dispatch === undefined) return passes.flatMap((name, index) => (name === (pass ?? name) ? index : []));
  if (dispatch >= passes.length)
    throw new InputError(
      `There is no dispatch ${dispatch}: the run has ${counted(passes.length, 'dispatch', 'dispatches')}, counted from 0`,
    );
  if (passes[dispatch] !== (pass ?? passes[dispatch]))
    throw new InputError(`Dispatch ${dispatch} is of ${passes[dispatch]}, and not of ${pass}`);
  return [dispatch];
}

function isSame(a: Field, b: Field): boolean {
  const [ours, theirs] = [bytesOf(a), bytesOf(b)];
  for (let index = 0; index < ours.length; index++) if (ours[index] !== theirs[index]) return false;
  return true;
}

/** What a user must know before trusting one lane of a trace. */
export function caveatsOf({ group, differing }: Trace, lane: number): string[] {
  const { steps, isCut } = group.lane(lane);
  const { leftOut } = group.traced;
  return [
    isCut && `The trace is cut short: it has only the first ${counted(steps.length, 'step')}`,
    differing.length > 0 &&
      `The traced run differs from the plain run in ${differing.join(', ')}. The program may race, or the driver may round differently when values are recorded`,
    leftOut.length > 0 && `To keep the build short, there are no steps inside ${leftOut.join(', ')}`,
  ].filter((caveat) => caveat !== false);
}
