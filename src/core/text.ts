import { bitsOf, dtypes, valueAt, type Dtype, type Field } from './field';
import { numberToHalf } from './half';

export function hex(value: number, digits = 1): string {
  return `0x${value.toString(16).padStart(digits, '0')}`;
}

/** The shortest decimal that reads back as the same value of `dtype`. */
export function formatNumber(value: number, dtype: Dtype = 'f32'): string {
  if (Object.is(value, -0)) return '-0';
  if (Number.isInteger(value) && Math.abs(value) <= 2 ** 32) return String(value);
  if (!Number.isFinite(value)) return String(value);
  const stored = dtype === 'f16' ? numberToHalf : Math.fround;
  let digits = 1;
  while (digits < 9 && stored(Number(value.toPrecision(digits))) !== stored(value)) digits++;
  const shortest = Number(value.toPrecision(digits));
  return Math.abs(shortest) >= 1e9 ? shortest.toExponential() : String(shortest);
}

export function formatValue(field: Field, index: number): string {
  return formatNumber(valueAt(field, index), field.dtype);
}

export function formatBits(field: Field, index: number): string {
  return hex(bitsOf(field)[index], 2 * dtypes[field.dtype].bytes);
}

/** An element with its bits, such as `1 (0x3f800000)`. */
export function formatElement(field: Field, index: number): string {
  return `${formatValue(field, index)} (${formatBits(field, index)})`;
}

export function formatDuration(microseconds: number): string {
  if (microseconds < 999.5) return `${microseconds.toFixed(microseconds < 100 ? 1 : 0)} µs`;
  if (microseconds < 999_500) return `${(microseconds / 1e3).toPrecision(3)} ms`;
  return `${(microseconds / 1e6).toFixed(2)} s`;
}

/** A count with its noun, such as `1,024 texels`. */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;
}
