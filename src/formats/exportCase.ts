import { strToU8 } from 'fflate';
import { allMatch } from '../core/compare';
import { InputError } from '../core/errors';
import { sameType, valueAt, type Field, type Fields } from '../core/field';
import { compareOutputs } from '../core/job';
import type { Lab, Task } from '../core/lab';
import { filterValues, mapValues } from '../core/records';
import { encodeNpy } from './npy';
import { isFloat } from './planes';
import { zip } from './zip';

/** Another GPU rounds in other places, so a case allows this many times what the present one differs by. */
const MARGIN = 4;

function toleranceFor(got: Field, expected: Field): { maxAbs?: number; maxMismatchFraction?: number } {
  let [largest, others] = [0, 0];
  for (let at = 0; at < got.data.length; at++) {
    const [value, answer] = [valueAt(got, at), valueAt(expected, at)];
    if (Object.is(value, answer)) continue;
    if (isFloat(got) && Number.isFinite(value - answer))
      largest = Math.max(largest, Math.abs(value - answer));
    else others++;
  }
  return {
    maxAbs: isFloat(got) ? MARGIN * largest : undefined,
    maxMismatchFraction: others > 0 ? (MARGIN * others) / got.data.length : undefined,
  };
}

/**
 * A ZIP of a `cases.json` with one case, and the arrays that it names. The answers are the reference's.
 * Where the lab lets results differ by rounding and `got` passes, its differences set the tolerances.
 */
export async function encodeCase(lab: Lab, task: Task, got: Fields): Promise<Uint8Array> {
  const expected = await lab.reference?.(task);
  if (!expected) throw new InputError('this lab has no reference to give the answers');
  const comparable = filterValues(got, (field, name) => name in expected && sameType(field, expected[name]));
  const rounds = lab.compare && allMatch(compareOutputs(lab, task, comparable, expected));
  const files: Record<string, Uint8Array> = {};
  const save = (file: string, field: Field) => {
    files[file] = encodeNpy(field);
    return file;
  };
  const entry = {
    name: `${lab.id}-run`,
    lab: lab.id,
    params: task.params,
    inputs: mapValues(task.inputs, (field, name) => save(`in-${name}.npy`, field)),
    expect: mapValues(expected, (field, name) => ({
      file: save(`out-${name}.npy`, field),
      ...(rounds && comparable[name] && toleranceFor(comparable[name], field)),
    })),
  };
  return zip({ 'cases.json': strToU8(`${JSON.stringify([entry], undefined, 2)}\n`), ...files });
}
