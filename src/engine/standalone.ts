import { createField, type Fields } from '../core/field';
import type { Job } from '../core/job';
import type { Lab, Plan } from '../core/lab';
import { mapValues } from '../core/records';

/** All that the engine asks of a job's lab is its table of parameters. */
const NO_LAB = { params: {} } as Lab;

/** Declares an input whose values another run supplies, through `resident`. */
export const RESIDENT = createField('u8', [0]);

/** A job for one of our own programs that belongs to no lab. `path` is as in `folder/name.wgsl`. */
export function standaloneJob(
  path: string,
  text: string,
  { inputs = {}, ...plan }: Plan & { inputs?: Fields },
): Job {
  return {
    ...plan,
    lab: NO_LAB,
    params: {},
    inputs,
    inputSpecs: mapValues(inputs, ({ dtype }, label) => ({ label, dtype })),
    sources: { main: path, files: { [path]: text }, edited: false },
  };
}
