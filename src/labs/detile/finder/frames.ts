import type { Layout } from '../layout';
import type { DetileParams } from '../params';
import { elementFormats } from '../texels/elementFormats';
import { Elements } from './elements';
import { findPalettes, likelyIndices, paletteBytes, PaletteJudge, type FoundPalette } from './palettes';

export type Known = Partial<DetileParams>;

/** Surfaces tend to be whole multiples of this, so what is left over may be a header. */
const HEADER_MODULUS = 256;
/** Unless a palette is known to be there, it must make neighbours at least this much more alike than far texels. */
const PALETTE_CONTRAST = 0.92;
const MOST_PALETTES = 3;

/** The palette that goes with a frame, and the file that it is in. */
export interface FramePalette extends FoundPalette {
  file: Uint8Array;
  inDump: boolean;
  judge: PaletteJudge;
}

/** The stretch of a dump that may hold the surface: all of it but a header and a palette. */
export class Frame {
  readonly bytes: Uint8Array;
  private readonly readers = new Map<string, Elements>();

  constructor(
    dump: Uint8Array,
    readonly start: number,
    end: number,
    readonly palette?: FramePalette,
  ) {
    this.bytes = dump.subarray(start, end);
  }

  elementsFor(layout: Layout): Elements {
    const key = [layout.elementBits, layout.pairStride, layout.highFirst].join();
    if (!this.readers.has(key)) this.readers.set(key, new Elements(this.bytes, layout));
    return this.readers.get(key)!;
  }
}

function framesBetween(
  dump: Uint8Array,
  from: number,
  end: number,
  known: Known,
  palette?: FramePalette,
): Frame[] {
  const starts =
    known.byteOffset === undefined ? [from, from + ((end - from) % HEADER_MODULUS)] : [known.byteOffset];
  return [...new Set(starts)].map((start) => new Frame(dump, start, end, palette));
}

/** Each guess at where the surface lies. With `paletteFile`, the dump is taken to hold indices. */
export function framesOf(dump: Uint8Array, known: Known, paletteFile?: Uint8Array): Frame[] {
  const format = known.showAs && known.showAs !== 'auto' ? elementFormats[known.showAs] : undefined;
  const plain = framesBetween(dump, 0, dump.length, known);
  if (format && (!format.indexed || format.bytes > 1)) return plain;
  const sure = Boolean(format ?? paletteFile ?? known.paletteFormat ?? known.paletteOffset);

  const indexed = (format ? [format.samples[0].bits] : [4, 8]).flatMap((bits) => {
    const judge = new PaletteJudge(likelyIndices(dump, bits, known), bits);
    if (paletteFile) {
      const [found] = findPalettes(paletteFile, judge, { ...known, byteOffset: undefined });
      return found
        ? framesBetween(dump, 0, dump.length, known, { ...found, judge, file: paletteFile, inDump: false })
        : [];
    }
    return findPalettes(dump, judge, known)
      .filter(({ contrast }) => sure || contrast < PALETTE_CONTRAST)
      .slice(0, MOST_PALETTES)
      .flatMap((found) => {
        const [start, end] = [found.paletteOffset, found.paletteOffset + paletteBytes(bits, found)];
        const palette = { ...found, judge, file: dump, inDump: true };
        const comesFirst =
          known.byteOffset === undefined ? start < dump.length - end : start < known.byteOffset;
        return comesFirst
          ? framesBetween(dump, end, dump.length, known, palette)
          : framesBetween(dump, 0, start, known, palette);
      });
  });
  return sure && indexed.length > 0 ? indexed : [...plain, ...indexed];
}
