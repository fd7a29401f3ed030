import { strFromU8, strToU8 } from 'fflate';
import { InputError } from '../core/errors';

/** Reads a file front to back, and refuses to pass its end. */
export class Reader {
  private readonly view: DataView;

  constructor(
    readonly bytes: Uint8Array,
    public at = 0,
    private readonly littleEndian = true,
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** Steps over `count` bytes, and gives where they start. */
  skip(count: number): number {
    if (!(count >= 0)) throw new InputError('it is damaged: it gives a negative length');
    const start = this.at;
    this.at += count;
    if (this.at <= this.bytes.length) return start;
    throw new InputError(
      `it is cut short or damaged: it needs ${this.at} bytes, and has ${this.bytes.length}`,
    );
  }

  take = (count: number): Uint8Array => this.bytes.subarray(this.skip(count), this.at);
  text = (count: number): string => strFromU8(this.take(count), true);
  u8 = (): number => this.bytes[this.skip(1)];
  u16 = (): number => this.view.getUint16(this.skip(2), this.littleEndian);
  u32 = (): number => this.view.getUint32(this.skip(4), this.littleEndian);
  i32 = (): number => this.view.getInt32(this.skip(4), this.littleEndian);
  u64 = (): number => Number(this.view.getBigUint64(this.skip(8), this.littleEndian));

  /** UTF-8 up to a closing byte, which is passed too. */
  textUntil(closing: number): string {
    const end = this.bytes.indexOf(closing, this.at);
    return strFromU8(this.take((end < 0 ? this.bytes.length : end) - this.at + 1).subarray(0, -1));
  }
}

/** Joins bytes, one-byte text and little-endian 32-bit words. */
export function joinBytes(pieces: (Uint8Array | string | number)[]): Uint8Array<ArrayBuffer> {
  const parts = pieces.map((piece) => {
    if (typeof piece === 'number') return new Uint8Array(Uint32Array.of(piece).buffer);
    return typeof piece === 'string' ? strToU8(piece, true) : piece;
  });
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}

export function swapBytes(bytes: Uint8Array, itemBytes: number): Uint8Array {
  const swapped = new Uint8Array(bytes.length);
  for (let at = 0; at < bytes.length; at++) swapped[at] = bytes[at ^ (itemBytes - 1)];
  return swapped;
}
