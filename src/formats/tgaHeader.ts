import { strFromU8 } from 'fflate';
import { Reader } from './binary';

// Truevision's "TGA File Format Specification", version 2.0.

export const TGA_HEADER_BYTES = 18;
export const TGA_FOOTER = 'TRUEVISION-XFILE.\0';
export const [INDEXED, TRUE_COLOUR, GREY] = [1, 2, 3];
export const TOP_DOWN = 0x20;
const [RUNS, RIGHT_TO_LEFT, INTERLEAVED] = [8, 0x10, 0xc0];

const COLOUR_BITS = [15, 16, 24, 32];
const BITS_BY_KIND: Record<number, number[] | undefined> = {
  [INDEXED]: [8, 16],
  [TRUE_COLOUR]: COLOUR_BITS,
  [GREY]: [1, 8, 16],
};

export interface TgaHeader {
  idBytes: number;
  kind: number;
  hasRuns: boolean;
  /** The palette. With none, `entryCount` is 0. */
  firstIndex: number;
  entryCount: number;
  entryBits: number;
  width: number;
  height: number;
  bits: number;
  alphaBits: number;
  rightToLeft: boolean;
  topDown: boolean;
}

export function readTgaHeader(bytes: Uint8Array): TgaHeader {
  const reader = new Reader(bytes);
  const [idBytes, hasPalette, type] = reader.take(3);
  const [firstIndex, entries, entryBits] = [reader.u16(), reader.u16(), reader.u8()];
  const [, , width, height] = Array.from({ length: 4 }, reader.u16);
  const [bits, flags] = reader.take(2);
  return {
    idBytes,
    kind: type & ~RUNS,
    hasRuns: Boolean(type & RUNS),
    firstIndex,
    entryCount: hasPalette ? entries : 0,
    entryBits,
    width,
    height,
    bits,
    alphaBits: flags & 15,
    rightToLeft: Boolean(flags & RIGHT_TO_LEFT),
    topDown: Boolean(flags & TOP_DOWN),
  };
}

/** Only some files end in a signature. Any other must have a header whose every field makes sense, so that raw values do not pass. */
export function isTga(bytes: Uint8Array): boolean {
  if (bytes.length < TGA_HEADER_BYTES || bytes[1] > 1 || bytes[17] & INTERLEAVED) return false;
  const { kind, firstIndex, entryCount, entryBits, width, height, bits, alphaBits } = readTgaHeader(bytes);
  const paletteFits = entryCount > 0 ? COLOUR_BITS.includes(entryBits) : kind !== INDEXED;
  if (!BITS_BY_KIND[kind]?.includes(bits) || !paletteFits) return false;
  if (strFromU8(bytes.subarray(-TGA_FOOTER.length), true) === TGA_FOOTER) return true;
  const indicesFit =
    entryCount > 0
      ? firstIndex + entryCount <= 2 ** bits
      : firstIndex === 0 && [0, ...COLOUR_BITS].includes(entryBits);
  return indicesFit && width > 0 && height > 0 && [0, 1, 8].includes(alphaBits);
}
