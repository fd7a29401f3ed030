import { strFromU8 } from 'fflate';
import { InputError } from '../../core/errors';
import type { Progress } from '../picture';

/** Exporters print the values that are not finite as C does. `place` starts the message for a word that is no number. */
export function numberOf(word: string, place: () => string): number {
  const value = Number(word);
  if (!Number.isNaN(value) || /^[+-]?nan/i.test(word)) return value;
  if (/^[+-]?inf/i.test(word)) return word.startsWith('-') ? -Infinity : Infinity;
  const advice = word.includes(',') ? '; write a decimal point, and spaces between numbers' : '';
  throw new InputError(`${place()}: "${word.slice(0, 40)}" is not a number${advice}`);
}

const [SPACE, MINUS, POINT, ZERO] = [32, 45, 46, 48];
/** A double holds this many digits, and this power of ten, exactly. So dividing one by the other rounds correctly. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));
const MAX_NUMBER_BYTES = 512;
const PROGRESS_BYTES = 2 ** 22;

/** Steps through the words of a text. They stay bytes, since making strings of them would take most of the time. */
export class Words {
  private start = 0;
  private end = 0;
  private reportedBytes = 0;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly progress: Progress,
  ) {}

  /** Goes to the next word, if there is one. */
  next(): boolean {
    const { bytes } = this;
    let at = this.end;
    while (at < bytes.length && bytes[at] <= SPACE) at++;
    this.start = at;
    while (at < bytes.length && bytes[at] > SPACE) at++;
    this.end = at;
    if (at > this.reportedBytes + PROGRESS_BYTES) this.progress((this.reportedBytes = at) / bytes.length);
    return this.end > this.start;
  }

  /** Whether the present word is `keyword`, in any letter case. */
  is(keyword: string): boolean {
    const LOWER_CASE = 0x20;
    if (this.end - this.start !== keyword.length) return false;
    for (let at = 0; at < keyword.length; at++)
      if ((this.bytes[this.start + at] | LOWER_CASE) !== keyword.charCodeAt(at)) return false;
    return true;
  }

  nextIs(keyword: string): boolean {
    return this.next() && this.is(keyword);
  }

  nextNumber(place: () => string): number {
    if (!this.next()) throw new InputError(`it is cut short: it ends in ${place()}`);
    const { bytes, start, end } = this;
    return (
      this.plainDecimal() ??
      numberOf(strFromU8(bytes.subarray(start, Math.min(end, start + MAX_NUMBER_BYTES)), true), place)
    );
  }

  /** The present word's value, if it is a short number with no exponent. */
  private plainDecimal(): number | undefined {
    const { bytes, start, end } = this;
    const negative = bytes[start] === MINUS;
    let value = 0;
    let digits = 0;
    let point = -1;
    for (let at = negative ? start + 1 : start; at < end; at++) {
      const digit = bytes[at] - ZERO;
      if (bytes[at] === POINT && point < 0) point = digits;
      else if (digit >= 0 && digit <= 9 && digits++ < EXACT_DIGITS) value = 10 * value + digit;
      else return undefined;
    }
    if (digits === 0) return undefined;
    return (negative ? -value : value) / POWERS_OF_TEN[point < 0 ? 0 : digits - point];
  }
}
