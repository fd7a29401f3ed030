import { compareFields, firstFault, type Comparison, type Comparisons } from '../compare';
import { createField, ravel, type Field, type Fields } from '../field';
import { compareOutputs } from '../job';
import type { Lab, Task } from '../lab';
import { mapValues } from '../records';
import { formatElement } from '../text';

/**
 * Compares a job's outputs with another answer, output by output of that answer. They agree if their bits do, or if
 * the lab accepts both as the job's answer. A lab's rules hold against its reference only, so each is judged by that.
 */
export function compareAnswers(lab: Lab, task: Task, [got, other]: Fields[], reference: Fields): Comparisons {
  const exact = mapValues(other, (field, name) => compareFields(...evenRows(got[name], field)));
  const rulings = [got, { ...got, ...other }].map((answer) => compareOutputs(lab, task, answer, reference));
  return mapValues(exact, (bitwise, name) => {
    if (!(name in reference)) return bitwise;
    const refused = rulings.map((ruling) => ruling[name]).filter(firstFault);
    if (bitwise.wrong === 0 || refused.length === 2) return bitwise;
    if (refused.length === 0) return { ...bitwise, close: bitwise.wrong, wrong: 0, firstWrong: undefined };
    // One answer is right, so the other's faults are the differences that matter.
    return withValuesOf(refused[0], got[name], other[name]);
  });
}

/** Two lists whose lengths the kernel decided, with rows of zeros after the shorter, so that they differ and are not refused. */
export function evenRows(a: Field, b: Field): [Field, Field] {
  const rows = Math.max(a.shape[0], b.shape[0]);
  const padded = (field: Field) =>
    field.shape[0] < rows ? createField(field.dtype, [rows, ...field.shape.slice(1)], field.data) : field;
  return [padded(a), padded(b)];
}

function withValuesOf(comparison: Comparison, got: Field, other: Field): Comparison {
  const { position } = firstFault(comparison)!;
  const index = ravel(position, got.shape);
  if (index >= Math.min(got.data.length, other.data.length)) return comparison;
  return {
    ...comparison,
    [comparison.wrong > 0 ? 'firstWrong' : 'firstUndecided']: {
      position,
      got: formatElement(got, index),
      expected: formatElement(other, index),
    },
  };
}
