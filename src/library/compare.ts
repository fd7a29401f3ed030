import { compareFields, describeDifferences, withinTolerance } from '../core/compare.js';
import { InputError } from '../core/errors.js';
import { describeType, sameType, type Field } from '../core/field.js';
import { checkedField } from './fields.js';

export interface Verdict {
  /** False if a texel is wrong, or if many differ whose answers hang on rounding. */
  matches: boolean;
  /** A sentence for each output that differs, with its first wrong texel. */
  differences: string[];
}

/** A value passes if it is within either bound. With neither, its bits must be the same. */
export interface Tolerance {
  maxAbs?: number;
  /** In representable values of the field's dtype. */
  maxUlp?: number;
}

/** Compares two fields of one dtype and shape, and names the first wrong texel. */
export function compare(got: Field, expected: Field, tolerance: Tolerance = {}): Verdict {
  const pair = [checkedField(got, 'The result'), checkedField(expected, 'The expected field')] as const;
  if (!sameType(got, expected)) {
    const difference = `The result is ${describeType(got)}, and ${describeType(expected)} was expected`;
    return { matches: false, differences: [difference] };
  }
  const bounds = Object.entries(tolerance).filter(([, bound]) => bound !== undefined);
  for (const [name, bound] of bounds) {
    if (!['maxAbs', 'maxUlp'].includes(name) || typeof bound !== 'number' || !(bound >= 0))
      throw new InputError(
        `A tolerance has maxAbs or maxUlp, each a number from 0 up, and not ${name}: ${bound}`,
      );
  }
  const judge = bounds.length > 0 ? withinTolerance(...pair, tolerance) : undefined;
  const differences = describeDifferences({ 'The result': compareFields(...pair, judge) });
  return { matches: differences.length === 0, differences };
}
