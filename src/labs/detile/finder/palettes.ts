import { clamp, roundUp } from '../../../core/numbers';
import { consoles } from '../consoles';
import type { DetileParams } from '../params';
import { elementFormats } from '../texels/elementFormats';
import { csm1 } from '../texels/palette';
import { decodeRgba } from '../texels/rgba';
import { spread } from './elements';

// Finding a palette needs no layout: in every one, indices that lie together in memory lie close in the picture,
// and the right palette gives them like colours.

type Known = Partial<DetileParams>;
export type PaletteParams = Pick<DetileParams, 'paletteFormat' | 'paletteOffset' | 'paletteOrder'>;

export interface FoundPalette extends PaletteParams {
  /** The difference between the colours of neighbours, over that between far texels. Random colours give 1. */
  contrast: number;
}

const [SAMPLES, PAIRS] = [8192, 512];
/** What counts against a palette that looks like more indices, and against one whose neighbouring colours repeat. */
const [LIKENESS_COST, REPEAT_COST] = [0.3, 0.5];
const LARGEST_PALETTE = 1024;
/** A palette is looked for this far from either end of the file, and from a surface whose place is known. */
const MOST_HEADER = 256;
const MOST_TRAILER = 64;
/** What a palette's contrast must gain if it is neither at an end of the file nor on a round offset. */
const [INSIDE_COST, UNALIGNED_COST] = [0.05, 0.06];
/** What counts for a palette that is exactly the whole of its file. */
const WHOLE_FILE_GAIN = 0.5;
/** One of each kind that cannot be told from the others by smoothness. */
const KINDS = ['rgba8', 'rgb8', 'r5g5b5a1', 'r5g6b5', 'rgba4', 'gc-rgb565', 'gc-rgb5a3', 'a8l8'];

export function paletteBytes(bits: number, { paletteFormat }: PaletteParams): number {
  return 2 ** bits * elementFormats[paletteFormat].bytes;
}

/** Judges palettes for the indices of `bits` bits in a stretch of a dump. */
export class PaletteJudge {
  /** Pairs of different indices that lie together in memory. */
  private readonly pairs: [number, number][] = [];
  /** For each symbol, log2 of how much more often the indices have it than random bytes would, and the mean of that. */
  private readonly gains: Float32Array;
  private readonly meanGain: number;

  constructor(
    indices: Uint8Array,
    readonly bits: number,
  ) {
    const counts = new Float32Array(256).fill(1);
    for (let sample = 0; sample < SAMPLES && indices.length > 1; sample++) {
      const at = spread(sample, indices.length - 1) & ~1;
      const [first, second] =
        bits === 4 ? [indices[at] & 15, indices[at] >> 4] : [indices[at], indices[at + 1]];
      if (first !== second && this.pairs.length < PAIRS) this.pairs.push([first, second]);
      counts[this.symbolAt(indices, at)]++;
    }
    const shares = counts.map((count) => count / (SAMPLES + 256));
    this.gains = shares.map((share) => Math.log2(256 * share));
    this.meanGain = shares.reduce((sum, share, symbol) => sum + share * this.gains[symbol], 0);
  }

  /** 1 if these bytes look like more of the indices, and 0 or less if they do not. */
  likeness(bytes: Uint8Array): number {
    const step = this.bits / 4;
    let gain = 0;
    for (let at = 0; at + step <= bytes.length; at += step) gain += this.gains[this.symbolAt(bytes, at)];
    return clamp((gain * step) / bytes.length / Math.max(this.meanGain, 0.5), -0.25, 1);
  }

  /** The best of these formats and of the two orders, for a palette that starts at `paletteOffset` of `file`. */
  best(file: Uint8Array, paletteOffset: number, formats: string[], known: Known): FoundPalette {
    const orders: PaletteParams['paletteOrder'][] = this.bits === 8 ? ['linear', 'csm1'] : ['linear'];
    const all = formats.flatMap((paletteFormat, rank) => {
      const colours = decodeRgba(
        file.subarray(paletteOffset),
        elementFormats[paletteFormat],
        2 ** this.bits,
        1,
      );
      const cost = 0.001 * rank + 0.03 * (1 - this.opaqueShare(colours));
      return (known.paletteOrder ? [known.paletteOrder] : orders).map((paletteOrder) => {
        const contrast = this.contrastOf(colours, paletteOrder === 'csm1') + cost;
        return { paletteFormat, paletteOffset, paletteOrder, contrast };
      });
    });
    return all.reduce((best, each) => (each.contrast < best.contrast ? each : best));
  }

  /** A pair of indices as one byte: two nibbles, or the difference of two bytes. */
  private symbolAt(bytes: Uint8Array, at: number): number {
    return this.bits === 4 ? bytes[at] : (bytes[at + 1] - bytes[at]) & 255;
  }

  private opaqueShare(colours: Uint8Array): number {
    return colours.filter((value, at) => at % 4 === 3 && value === 255).length / 2 ** this.bits;
  }

  private contrastOf(colours: Uint8Array, swapped: boolean): number {
    const { pairs } = this;
    const distance = (first: number, second: number) => {
      const [a, b] = swapped ? [4 * csm1(first), 4 * csm1(second)] : [4 * first, 4 * second];
      let difference = 0;
      for (let channel = 0; channel < 4; channel++)
        difference += Math.abs(colours[a + channel] - colours[b + channel]);
      return Math.sqrt(difference);
    };
    let [near, far, repeats] = [1, 1, 0];
    pairs.forEach(([first, second], at) => {
      const other = pairs[(7 * at + 3) % pairs.length][1];
      if (other === first) return;
      const step = distance(first, second);
      near += step;
      repeats += Number(step === 0);
      far += distance(first, other);
    });
    return near / far + (REPEAT_COST * repeats) / Math.max(1, pairs.length);
  }
}

/** The offsets at which a palette of `size` bytes may start, each with what it must gain to be believed. */
function placesFor(
  size: number,
  length: number,
  bits: number,
  known: Known,
): [offset: number, cost: number][] {
  if (known.paletteOffset !== undefined) return [[known.paletteOffset, 0]];
  const near = (anchor: number, direction: number, reach: number) =>
    Array.from({ length: reach / 4 + 1 }, (_, step): [number, number] => [
      anchor + direction * 4 * step,
      (step > 0 ? INSIDE_COST : 0) + (step % 4 > 0 ? UNALIGNED_COST : 0),
    ]);
  if (size === length) return [[0, -WHOLE_FILE_GAIN]];
  const places = [...near(0, 1, MOST_HEADER), ...near(length - size, -1, MOST_TRAILER)];
  const { byteOffset, width, height } = known;
  if (byteOffset) places.push(...near(byteOffset - size, -1, MOST_HEADER));
  if (byteOffset !== undefined && width && height)
    places.push(...near(byteOffset + roundUp((width * height * bits) / 8, 4), 1, MOST_HEADER));
  return places.filter(([offset]) => offset >= 0 && offset + size <= length);
}

/** The part of a dump that is surely not its palette. */
export function likelyIndices(
  bytes: Uint8Array,
  bits: number,
  { byteOffset, width, height }: Known,
): Uint8Array {
  if (byteOffset !== undefined && width && height)
    return bytes.subarray(byteOffset, byteOffset + (width * height * bits) / 8);
  const margin = Math.min(LARGEST_PALETTE + MOST_HEADER, bytes.length >> 2) & ~3;
  return bytes.subarray(byteOffset ?? margin, bytes.length - margin);
}

/** The likeliest place of a palette in the dump for each size of entry, best first. */
export function findPalettes(bytes: Uint8Array, judge: PaletteJudge, known: Known): FoundPalette[] {
  const ofConsole = known.console && known.console !== 'any' ? consoles[known.console].paletteFormats : KINDS;
  const formats = known.paletteFormat ? [known.paletteFormat] : ofConsole;
  return [2, 3, 4]
    .flatMap((entryBytes) => {
      const fitting = formats.filter((name) => elementFormats[name].bytes === entryBytes);
      const places =
        fitting.length > 0 ? placesFor(2 ** judge.bits * entryBytes, bytes.length, judge.bits, known) : [];
      return places
        .map(([offset, cost]) => {
          const found = judge.best(bytes, offset, fitting, known);
          const likeness = judge.likeness(bytes.subarray(offset, offset + paletteBytes(judge.bits, found)));
          return { ...found, contrast: found.contrast + cost + LIKENESS_COST * likeness };
        })
        .sort((a, b) => a.contrast - b.contrast)
        .slice(0, 2);
    })
    .sort((a, b) => a.contrast - b.contrast);
}
