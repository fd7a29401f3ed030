import { bitsOf, createField, dtypes, type Dtype } from '../../../core/field';

const NOT_FINITE = new Map([
  ['nan', NaN],
  ['inf', Infinity],
  ['infinity', Infinity],
]);

/** The bits of a typed argument: a number of that dtype, or the bits themselves after 0x or 0b. */
export function parseElement(typed: string, dtype: Dtype): number | undefined {
  const text = typed.trim().toLowerCase().replace('−', '-');
  if (/^0[xb]/.test(text)) return Number(text) < 256 ** dtypes[dtype].bytes ? Number(text) : undefined;
  const special = NOT_FINITE.get(text.replace(/^[-+]/, ''));
  const value = special === undefined ? Number(text) : text.startsWith('-') ? -special : special;
  if (text === '' || (special === undefined && Number.isNaN(value))) return undefined;
  const stored = createField(dtype, [1], [value]);
  return dtype === 'f32' || stored.data[0] === value ? bitsOf(stored)[0] : undefined;
}
