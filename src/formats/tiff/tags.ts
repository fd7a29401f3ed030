import { InputError } from '../../core/errors';
import { Reader } from '../binary';
import { TAGS, type TagName } from './codes';

// Section 2 of TIFF 6.0, and BigTIFF, which widens its counts and offsets to 64 bits.

const BIG_TIFF = 43;
const MAX_PAGES = 2 ** 20;

/** The bytes of one number and how to read it, by a field's type. Text and undefined data come as their bytes. */
const TYPES: Record<number, [bytes: number, read: (reader: Reader) => number] | undefined> = {
  1: [1, (reader) => reader.u8()],
  2: [1, (reader) => reader.u8()],
  3: [2, (reader) => reader.u16()],
  4: [4, (reader) => reader.u32()],
  5: [8, (reader) => reader.u32() / reader.u32()],
  7: [1, (reader) => reader.u8()],
  8: [2, (reader) => reader.u16()],
  9: [4, (reader) => reader.u32()],
  16: [8, (reader) => reader.u64()],
};
const [TEXT, RATIONAL] = [2, 5];

/** The fields of one page. */
export class Tags {
  readonly littleEndian: boolean;
  readonly pageCount: number;
  private readonly big: boolean;
  /** Where each field's type stands, by its tag. */
  private readonly fields = new Map<number, number>();

  constructor(
    private readonly file: Uint8Array,
    page: number,
  ) {
    this.littleEndian = file[0] === 'I'.charCodeAt(0);
    const reader = this.readerAt(2);
    this.big = reader.u16() === BIG_TIFF;
    reader.skip(this.big ? 4 : 0);
    const [offset, fieldBytes] = this.big ? [reader.u64, 20] : [reader.u32, 12];
    // The last page may point back at an earlier one.
    const pages = new Set<number>();
    for (reader.at = offset(); reader.at > 0 && !pages.has(reader.at); reader.at = offset()) {
      if (pages.add(reader.at).size > MAX_PAGES)
        throw new InputError(`it has more than the limit of ${MAX_PAGES} pages`);
      const first = reader.skip(fieldBytes * (this.big ? reader.u64() : reader.u16()));
      if (pages.size !== page + 1) continue;
      for (let at = first; at < reader.at; at += fieldBytes) this.fields.set(this.readerAt(at).u16(), at + 2);
    }
    if (pages.size === 0) throw new InputError('it is damaged: it has no page');
    this.pageCount = pages.size;
  }

  private readerAt(at: number): Reader {
    return new Reader(this.file, at, this.littleEndian);
  }

  private field(name: TagName): { type: number; count: number; data: Uint8Array } | undefined {
    const at = this.fields.get(TAGS[name]);
    if (at === undefined) return undefined;
    const reader = this.readerAt(at);
    const [offset, inlineBytes] = this.big ? [reader.u64, 8] : [reader.u32, 4];
    const [type, count] = [reader.u16(), offset()];
    if (!TYPES[type]) throw new InputError(`it is damaged: its ${name} tag is of the wrong type`);
    const length = count * TYPES[type][0];
    if (length > inlineBytes) reader.at = offset();
    return { type, count, data: reader.take(length) };
  }

  has(name: TagName): boolean {
    return this.fields.has(TAGS[name]);
  }

  bytes(name: TagName): Uint8Array | undefined {
    return this.field(name)?.data;
  }

  /** The first `limit` numbers, or none if the tag is missing. They are whole unless `fractions` allows otherwise. */
  numbers(name: TagName, limit: number, fractions = false): number[] {
    const field = this.field(name);
    if (!field) return [];
    if (field.type === TEXT || (field.type === RATIONAL && !fractions))
      throw new InputError(`it is damaged: its ${name} tag is of the wrong type`);
    const [reader, [, read]] = [new Reader(field.data, 0, this.littleEndian), TYPES[field.type]!];
    return Array.from({ length: Math.min(field.count, limit) }, () => read(reader));
  }

  /** With no `fallback`, the tag is required. */
  number(name: TagName, fallback?: number): number {
    const value = this.numbers(name, 1).at(0) ?? fallback;
    if (value === undefined) throw new InputError(`it is damaged: it has no ${name} tag`);
    return value;
  }
}
