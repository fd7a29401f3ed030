import { allMatch, compareFields, outcomeOf, sameBits, withinTolerance, type Comparisons } from '../compare';
import type { Tolerance } from '../document';
import { describeType, sameType, type Fields } from '../field';
import { compareOutputs, referenceOf, type Job } from '../job';
import type { Plan } from '../lab';
import { compareAnswers, evenRows } from '../metrics/agreement';
import { formatError, measureDifference, type Metrics } from '../metrics/difference';
import { asNumbers } from '../metrics/floatColumns';
import { filterValues, mapValues } from '../records';
import { counted } from '../text';
import { describeTolerance } from './code';

/** How far apart two outputs are: the absolute errors, and the largest error in ULP. */
export interface Gap extends Metrics {
  maxUlp: number;
}

export interface Judgement {
  comparisons: Comparisons;
  /** For each output whose bits differ, even if it matches. */
  gaps: Record<string, Gap>;
}

/** Compares each output of `other` with the same one of `got`. */
export function compareWithin(
  got: Fields,
  other: Fields,
  tolerance: Tolerance,
  floatColumns: Plan['floatColumns'] = {},
): Judgement {
  const pairs = mapValues(other, (field, name) => evenRows(got[name], field));
  const comparisons = mapValues(pairs, (pair) => compareFields(...pair, withinTolerance(...pair, tolerance)));
  const gaps = mapValues(
    filterValues(pairs, (pair) => !sameBits(...pair)),
    (pair, name) => {
      const [a, b] = pair.map((field) => asNumbers(field, floatColumns[name]));
      const { metrics } = measureDifference(a, b, { kind: 'absolute' });
      return { ...metrics, maxUlp: measureDifference(a, b, { kind: 'ulp' }).metrics.max };
    },
  );
  return { comparisons, gaps };
}

/** The work that takes time. The page does it in a worker. */
export interface Judges {
  within(...args: Parameters<typeof compareWithin>): Promise<Judgement>;
  /** Rules on two answers by the lab's own allowance for rounding. */
  agree(job: Job, got: Fields, other: Fields): Promise<Comparisons>;
  /** Rules on one answer against the lab's CPU reference. */
  compare(job: Job, got: Promise<Fields>): Promise<Comparisons>;
}

export const judgesHere: Judges = {
  within: async (...args) => compareWithin(...args),
  agree: async (job, got, other) => compareAnswers(job.lab, job, [got, other], await referenceOf(job)),
  compare: async (job, got) => compareOutputs(job.lab, job, await got, await referenceOf(job)),
};

/** With no tolerance, two answers match if their bits do, or if the lab accepts both. */
export async function judgeAnswers(
  job: Job,
  [got, other]: Fields[],
  tolerance: Tolerance | undefined,
  judges: Judges,
): Promise<Judgement> {
  const judgement = await judges.within(got, other, tolerance ?? {}, job.floatColumns);
  if (tolerance || allMatch(judgement.comparisons) || !job.lab.compare) return judgement;
  return { ...judgement, comparisons: await judges.agree(job, got, other) };
}

/** Such as "sums in 3 texels, by up to 0.5 (2 ULP)". */
export function describeGap(name: string, { differing, bitsOnly, unbounded, max, maxUlp }: Gap): string {
  const where = `${name} in ${counted(differing + bitsOnly, 'texel')}`;
  if (differing === 0) return `${where}, by signs of zeros or bits of NaNs`;
  if (unbounded > 0) return `${where}, by a NaN or an infinity`;
  const ulps = maxUlp === max ? '' : ` (${maxUlp.toLocaleString('en')} ULP)`;
  return `${where}, by up to ${formatError(max)}${ulps}`;
}

/** A phrase for each result that is not the same on the two sides of a timing. */
export interface Disagreement {
  differences: string[];
  /** Those within the tolerance, or within the rounding that the lab permits. */
  roundings: string[];
  /** The results that only one side gives. */
  unshared: string[];
}

export async function compareResults(
  jobOfA: Job,
  [a, b]: Fields[],
  tolerance: Tolerance | undefined,
  judges: Judges,
): Promise<Disagreement> {
  const shared = filterValues(b, (_, name) => name in a);
  const unshared = Object.keys({ ...a, ...b }).filter((name) => !(name in shared));
  const alike = filterValues(shared, (field, name) =>
    jobOfA.outputs[name].rowCount ? sameType(...evenRows(a[name], field)) : sameType(a[name], field),
  );
  const differences = Object.keys(shared)
    .filter((name) => !(name in alike))
    .map((name) => `${name} is ${describeType(a[name])} on A and ${describeType(b[name])} on B`);
  if (Object.keys(shared).length === 0) differences.push('they have no output of the same name');

  // The lab's rules read several outputs together, so they cannot rule on a pair that differs in shape.
  const bounds = differences.length > 0 ? (tolerance ?? {}) : tolerance;
  const { comparisons, gaps } = await judgeAnswers(jobOfA, [a, alike], bounds, judges);
  const roundings: string[] = [];
  for (const [name, gap] of Object.entries(gaps))
    (outcomeOf(comparisons[name]) === 'matches' ? roundings : differences).push(describeGap(name, gap));
  return { differences, roundings, unshared };
}

/** What a timing says about its two sides' outputs. */
export function describeDisagreement(
  { differences, roundings, unshared }: Disagreement,
  tolerance: Tolerance | undefined,
): { fine: string[]; wrong: string[] } {
  const allowance = tolerance ? describeTolerance(tolerance) : 'within the rounding that the lab permits';
  const subject =
    differences.length > 0 ? 'These' : unshared.length > 0 ? 'The other outputs' : 'The outputs';
  const agreeing =
    roundings.length > 0
      ? [`${subject} agree ${allowance}: ${roundings.join('; ')}.`]
      : differences.length === 0
        ? [`${subject} are the same, bit for bit.`]
        : [];
  return {
    fine: agreeing,
    wrong: [
      ...(differences.length > 0 ? [`The outputs differ: ${differences.join('; ')}.`] : []),
      ...(unshared.length > 0 ? [`Not compared, since only one side gives it: ${unshared.join(', ')}.`] : []),
    ],
  };
}
