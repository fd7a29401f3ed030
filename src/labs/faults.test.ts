// Plants one small fault at a time in each operation's kernel. The verdict must notice each that changes an output.

import { expect, it } from 'vitest';
import { DiskLoader } from '../cli/loader';
import { solveOnCpu } from '../cli/solver';
import { allMatch } from '../core/compare';
import { emptyDocument } from '../core/document';
import { InputError } from '../core/errors';
import { dtypes, sameType, valueAt, type Field } from '../core/field';
import { compareOutputs, createJob, type Job } from '../core/job';
import { randomSource } from '../core/numbers';
import type { Params } from '../core/params';
import { presetDocument } from '../core/presetDocument';
import { resolveSide } from '../core/resolve';
import { testGpu } from '../testing/gpu';
import { loadLab } from '.';

const gpu = testGpu();

/** `FUZZ=25` plants 25 times as many. */
const FAULTS_EACH = Number(process.env.FUZZ ?? 1);
/** Most faults land in code that the operation does not reach. */
const TRIES_FOR_EACH = 30;

const SLIPS = [
  [' < ', ' <= '],
  [' <= ', ' < '],
  [' > ', ' >= '],
  [' >= ', ' > '],
  [' == ', ' != '],
  [' + ', ' - '],
  [' - ', ' + '],
  ['floor(', 'ceil('],
  ['min(', 'max('],
  ['max(', 'min('],
  ['0.5', '0.4'],
  ['1u', '2u'],
];

interface Fault {
  place: string;
  edits: Record<string, string>;
}

/** Every slip at every place in the lab's own code that the job runs. */
function faultsIn({ lab, sources }: Job): Fault[] {
  const own = Object.entries(sources.files).filter(([path]) => path.startsWith(`${lab.id}/`));
  return own.flatMap(([path, text]) => {
    const lines = text.split('\n');
    return lines.flatMap((line, index) =>
      SLIPS.filter(([right]) => line.split('//')[0].includes(right)).map(([right, wrong]) => ({
        place: `${path}:${index + 1}, "${wrong}" for "${right}"`,
        edits: { [path]: lines.with(index, line.replace(right, wrong)).join('\n') },
      })),
    );
  });
}

/** Knows nothing of the lab's rules: any change of an integer counts, and a change of a float by over `slack`. */
function isChanged(one: Field, other: Field, slack: number): boolean {
  if (!sameType(one, other)) return true;
  const isFloat = dtypes[one.dtype].kind === 'float';
  return one.data.some((_, index) => {
    const [a, b] = [valueAt(one, index), valueAt(other, index)];
    return !Object.is(a, b) && !(Math.abs(a - b) <= (isFloat ? slack + Math.abs(a) / 256 : slack));
  });
}

interface Trial {
  lab: string;
  /** The operation, or else the preset to start from. */
  params?: Params;
  preset?: string;
  /** What the operation's definition lets an output be off by. */
  slack?: number;
  /** Outputs that repeat the others in a form that `isChanged` cannot read. */
  skips?: string[];
  /** The tuned program is slow to compile in software, so the short run takes the literal one. */
  slow?: boolean;
}

const TRIALS: Trial[] = [
  { lab: 'motion', preset: 'wires', slack: 1e-6, slow: true },
  { lab: 'detile' },
  { lab: 'surface', preset: 'snorm' },
  { lab: 'surface', params: { op: 'toHalf' } },
  { lab: 'surface', params: { op: 'fromHalf' } },
  { lab: 'surface', params: { op: 'sample', filter: 'linear' }, slack: 1e-5 },
  { lab: 'refit', params: { op: 'refit' }, slow: true },
  { lab: 'refit', params: { op: 'instances' }, slack: 1e-3 },
  { lab: 'refit', params: { op: 'trace' } },
  { lab: 'vision', preset: 'affine' },
  { lab: 'vision', preset: 'perspective', slack: 1 },
  { lab: 'vision', preset: 'remap', slack: 1 },
  { lab: 'vision', preset: 'scale', slack: 1 },
  { lab: 'vision', preset: 'median' },
  { lab: 'vision', preset: 'canny' },
  { lab: 'vision', preset: 'convert' },
  { lab: 'vision', preset: 'blocks' },
  { lab: 'vision', preset: 'corners', slow: true },
  { lab: 'vision', preset: 'tracking', slack: 0.3, skips: ['keypoints'], slow: true },
  { lab: 'vision', preset: 'intrinsic' },
];

it.for(
  TRIALS.map((trial) => [`${trial.lab} ${String(trial.params?.op ?? trial.preset ?? '')}`, trial] as const),
)(
  'the verdict catches small faults planted in %s',
  { timeout: FAULTS_EACH * 120_000 },
  async ([, { lab: id, params, preset: presetId, slack = 0, skips = [], slow }]) => {
    const lab = await loadLab(id);
    const preset = lab.presets.find((each) => each.id === presetId);
    const side = preset ? presetDocument(id, preset).a : { ...emptyDocument(id).a, params: params ?? {} };
    const variant = slow && FAULTS_EACH === 1 ? 'literal' : 'tuned';
    const job = await resolveSide(lab, { ...side, variant }, new DiskLoader());
    const [right, expected] = [await gpu.solve(job), await solveOnCpu(job)];
    const names = Object.keys(expected).filter((name) => !skips.includes(name));

    const [faults, random] = [faultsIn(job), randomSource(1)];
    let caught = 0;
    for (
      let tries = 0;
      caught < FAULTS_EACH && tries < TRIES_FOR_EACH * FAULTS_EACH && faults.length > 0;
      tries++
    ) {
      const [{ place, edits }] = faults.splice(Math.floor(random() * faults.length), 1);
      const got = await gpu.solve(createJob(lab, { ...job, variant, edits })).catch((error: unknown) => {
        if (!(error instanceof InputError)) throw error;
      });
      if (!got || !names.some((name) => isChanged(right[name], got[name], slack))) continue;
      expect.soft(allMatch(compareOutputs(lab, job, got, expected)), place).toBe(false);
      caught++;
    }
    expect(caught).toBeGreaterThan(0);
  },
);
