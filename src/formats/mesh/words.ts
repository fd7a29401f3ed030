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

const PIECE_BYTES = 2 ** 18;
const SPACE = 32;

/** The words of a text, decoded a piece at a time, since a large file is longer than a string can be. */
export class Words {
  private piece: string[] = [];
  private taken = 0;
  private decodedBytes = 0;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly progress: Progress,
  ) {}

  /** Gives '' at the end of the text. */
  next(): string {
    const { bytes } = this;
    while (this.taken === this.piece.length) {
      const start = this.decodedBytes;
      if (start >= bytes.length) return '';
      this.progress(start / bytes.length);
      let end = start + PIECE_BYTES;
      while (bytes[end] > SPACE && end < start + 2 * PIECE_BYTES) end++;
      this.piece = new TextDecoder().decode(bytes.subarray(start, end)).match(/\S+/g) ?? [];
      this.taken = 0;
      this.decodedBytes = end;
    }
    return this.piece[this.taken++];
  }

  number(place: () => string): number {
    const word = this.next();
    if (word === '') throw new InputError(`it is cut short: it ends in ${place()}`);
    return numberOf(word, place);
  }
}
