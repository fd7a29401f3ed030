import { variants, type Tolerance } from '../../core/document';
import type { Fields } from '../../core/field';
import { compareOutputs, createJob, referencedOutputs, referenceOf, type Job } from '../../core/job';
import { filterValues } from '../../core/records';
import { compareWithin } from '../../core/reference/judge';
import { loadLab } from '../../labs';
import type { Bench } from './bench';
import { peerTime, type Peers } from './peers';
import type { Row } from './table';
import type { NamedWorkload } from './workloads';

const against = (expected: Fields) => (job: Job, got: Fields) => compareOutputs(job.lab, job, got, expected);

/** The user's expected files. */
interface Answers {
  expected: Fields;
  tolerance?: Tolerance;
}

/** Only results are timed, so a file for an intermediate is not compared. */
const within =
  ({ expected, tolerance = {} }: Answers) =>
  (_: Job, got: Fields) =>
    compareWithin(
      got,
      filterValues(expected, (_field, name) => name in got),
      tolerance,
    ).comparisons;

export async function timeLink(bench: Bench, job: Job, byPass?: boolean, answers?: Answers): Promise<Row> {
  const byLab = !answers && referencedOutputs(job).length > 0 ? against(await referenceOf(job)) : undefined;
  const variant = job.sources.main.includes('literal') ? 'literal' : 'tuned';
  const timings = await bench.time({ [variant]: job }, answers ? within(answers) : byLab, byPass);
  return { name: `${job.lab.id} link`, ...timings, copy: await bench.timeCopy(job) };
}

export async function timeWorkloads(
  bench: Bench,
  workloads: NamedWorkload[],
  peers: Peers,
  byPass?: boolean,
): Promise<Row[]> {
  const { prepared } = await import('./prepare');
  const rows: Row[] = [];
  for await (const workload of prepared(workloads)) {
    const { name, series, params, inputs, expected } = workload;
    console.error(`Timing ${name}`);
    const lab = await loadLab(workload.key.lab);
    const jobs = Object.fromEntries(
      variants.map((variant) => [variant, createJob(lab, { params, inputs, variant })]),
    );
    const timings = await bench.time(jobs, against(expected), byPass);
    rows.push({
      name,
      series,
      ...timings,
      copy: await bench.timeCopy(jobs.tuned),
      peer: peerTime(peers, workload),
    });
  }
  return rows;
}
