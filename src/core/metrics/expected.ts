import type { InputRef } from '../document';
import { InputError } from '../errors';
import type { Field, Fields } from '../field';
import type { Job } from '../job';
import { awaitValues, mapValues, own } from '../records';
import type { Loader } from '../resolve';
import { requireSameType } from './difference';

/** Reads the user's own answers for a job's outputs, and refuses one of another type. */
export function loadExpected(job: Job, refs: Record<string, InputRef>, loader: Loader): Promise<Fields> {
  const load = async (ref: InputRef, name: string): Promise<Field> => {
    const output = own(job.outputs, name);
    if (!output || ref.kind !== 'file')
      throw new InputError(
        `There is no output "${name}"; this operation gives ${Object.keys(job.outputs).join(', ')}`,
      );
    // Asked for integers, an import converts nothing, so a file of another type is not rounded into a match.
    const field = await loader.userFile(ref, { label: name, dtype: 'u8' });
    // The kernel decides how many rows such an output has.
    const shape = output.rowCount ? [field.shape[0], ...output.shape.slice(1)] : output.shape;
    requireSameType(`output ${name}`, { ...output, shape }, ref.name, field);
    return field;
  };
  return awaitValues(mapValues(refs, load));
}
