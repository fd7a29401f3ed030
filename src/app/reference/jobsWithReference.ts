import type { Job } from '../../core/job';
import { referenceJob } from '../../core/reference/referenceJob';
import { loadJob } from '../../labs';
import { pageLoader } from '../files/loader';
import type { Work } from '../store';
import { pageLoaders } from './pageTools';

/** The jobs of side A and of its reference, which must be a program. */
export async function jobsWithReference({ lab, a, reference }: Work): Promise<[Job, Job]> {
  const job = await loadJob(lab, a, pageLoader);
  return [job, await referenceJob({ labId: lab, side: a, job }, reference!, pageLoaders)];
}
