import { outcomeOf, sameBits } from '../../core/compare';
import { describeType, sameType, type Field, type Fields } from '../../core/field';
import { referencedOutputs, type Job } from '../../core/job';
import { evenRows } from '../../core/metrics/agreement';
import { formatError } from '../../core/metrics/difference';
import { asNumbers } from '../../core/metrics/floatColumns';
import { counted } from '../../core/text';
import { measureFields } from '../../viewer/compare/measure';
import { WorkerError } from '../../viewer/workerClient';
import { ReferenceWorker } from '../run/reference';

/** A phrase for each result that is not the same on both sides, with the size of its difference. */
export interface Disagreement {
  differences: string[];
  /** The results in which the lab accepts both sides as right for side A. */
  roundings: string[];
}

/** `a` and `b` are handed over. */
export async function compareResults(
  jobOfA: Job,
  a: Fields,
  b: Fields,
  signal: AbortSignal,
): Promise<Disagreement> {
  const differences: string[] = [];
  const sizes = new Map<string, string>();
  for (const name of Object.keys({ ...a, ...b })) {
    if (!a[name] || !b[name]) {
      differences.push(`only one side gives ${name}`);
      continue;
    }
    const [ofA, ofB] = jobOfA.outputs[name].rowCount ? evenRows(a[name], b[name]) : [a[name], b[name]];
    if (!sameType(ofA, ofB))
      differences.push(`${name} is ${describeType(ofA)} on A and ${describeType(ofB)} on B`);
    else if (!sameBits(ofA, ofB))
      sizes.set(name, `${name} in ${await sizeOf(ofA, ofB, jobOfA.floatColumns?.[name])}`);
  }
  const accepted =
    sizes.size > 0 && differences.length === 0 ? await acceptedInBoth(jobOfA, [a, b], signal) : [];
  const roundings: string[] = [];
  for (const [name, size] of sizes) (accepted.includes(name) ? roundings : differences).push(size);
  return { differences, roundings };
}

async function sizeOf(a: Field, b: Field, floats?: readonly number[]): Promise<string> {
  const { metrics } = await measureFields(asNumbers(a, floats), asNumbers(b, floats), { kind: 'absolute' });
  const { differing, bitsOnly, unbounded, max } = metrics;
  const count = counted(differing + bitsOnly, 'texel');
  if (differing === 0) return `${count}, by signs of zeros or bits of NaNs`;
  return `${count}, by ${unbounded > 0 ? 'a NaN or an infinity' : `up to ${formatError(max)}`}`;
}

/** The outputs in which every answer matches the job's reference. */
async function acceptedInBoth(job: Job, answers: Fields[], signal: AbortSignal): Promise<string[]> {
  let names = referencedOutputs(job).filter((name) => name in answers[0]);
  if (!job.lab.compare || names.length === 0) return [];
  const reference = new ReferenceWorker();
  signal.addEventListener('abort', () => reference.stop());
  try {
    for (const answer of answers) {
      const comparisons = await reference.compare(job, Promise.resolve(answer));
      names = names.filter((name) => outcomeOf(comparisons[name]) === 'matches');
    }
    return names;
  } catch (error) {
    // The benchmark's times and the sizes of the differences hold without a reference.
    if (error instanceof WorkerError) return [];
    throw error;
  } finally {
    reference.stop();
  }
}
