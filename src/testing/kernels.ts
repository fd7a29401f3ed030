import { createJob, type Job } from '../core/job';
import { loadLab } from '../labs';

export const KERNEL_FILE = 'scratch/blank.wgsl';

/** A job for a whole program that declares its own outputs and passes. */
export async function kernelJob(text: string): Promise<Job> {
  const code = { params: { template: 'blank' }, edits: { [KERNEL_FILE]: text } };
  return createJob(await loadLab('scratch', code), { ...code, inputs: {} });
}

/** The numbers of the lines that end in `mark`. */
export function linesMarked(text: string, mark: string): number[] {
  return text.split('\n').flatMap((line, index) => (line.trimEnd().endsWith(mark) ? index + 1 : []));
}
