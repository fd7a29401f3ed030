import { InputError } from './errors';
import { bitsOf, describeType, dtypes, sameType, unravel, valueAt, type Field } from './field';
import { counted, formatElement } from './text';

/**
 * The ruling on an element whose bits differ from the expected ones.
 * `close` is within what the GPU's rounding explains. `undecided` means that the right answer itself hangs on rounding,
 * so it is only for an element whose own arithmetic is inexact.
 */
export type Ruling = 'close' | 'undecided' | 'wrong';
export type Judge = (index: number) => Ruling;

export interface Comparison {
  shape: readonly number[];
  /** Counts are of texels for a shape [height, width, channels], and otherwise of elements. */
  total: number;
  close: number;
  undecided: number;
  wrong: number;
  firstWrong?: Mismatch;
  firstUndecided?: Mismatch;
}

export interface Mismatch {
  position: number[];
  got: string;
  expected: string;
}

export type Comparisons = Record<string, Comparison>;

/** Compares bit for bit, and asks `judge` about each element that differs, until one of its texel is wrong. */
export function compareFields(got: Field, expected: Field, judge: Judge = () => 'wrong'): Comparison {
  if (!sameType(got, expected)) {
    throw new InputError(`Cannot compare ${describeType(got)} with ${describeType(expected)}`);
  }
  const { shape } = got;
  const channels = shape.length === 3 ? shape[2] : 1;
  const gotBits = bitsOf(got);
  const expectedBits = bitsOf(expected);
  const result: Comparison = { shape, total: gotBits.length / channels, close: 0, undecided: 0, wrong: 0 };
  const mismatchAt = (index: number): Mismatch => ({
    position: unravel(index, shape),
    got: formatElement(got, index),
    expected: formatElement(expected, index),
  });
  for (let index = sharedPrefix(got, expected); index < gotBits.length; index++) {
    if (gotBits[index] === expectedBits[index]) continue;
    const texelEnd = index - (index % channels) + channels;
    let worst: Ruling = 'close';
    for (; index < texelEnd && worst !== 'wrong'; index++) {
      const ruling = gotBits[index] === expectedBits[index] ? 'close' : judge(index);
      if (ruling !== 'close') worst = ruling;
      if (ruling === 'wrong') result.firstWrong ??= mismatchAt(index);
      if (ruling === 'undecided') result.firstUndecided ??= mismatchAt(index);
    }
    result[worst]++;
    index = texelEnd - 1;
  }
  return result;
}

export function sameBits(a: Field, b: Field): boolean {
  if (!sameType(a, b)) return false;
  const [aBits, bBits] = [bitsOf(a), bitsOf(b)];
  let index = sharedPrefix(a, b);
  while (index < aBits.length && aBits[index] === bBits[index]) index++;
  return index === aBits.length;
}

/** A count of leading elements that are certainly equal, found a word at a time. */
function sharedPrefix(a: Field, b: Field): number {
  if (a.data.byteOffset % 4 || b.data.byteOffset % 4) return 0;
  const [aWords, bWords] = [a, b].map(
    ({ data }) => new Int32Array(data.buffer, data.byteOffset, data.byteLength >> 2),
  );
  let word = 0;
  while (word < aWords.length && aWords[word] === bWords[word]) word++;
  return (4 * word) / dtypes[a.dtype].bytes;
}

/** How many representable values lie between two elements. The zeros are 0 apart; a NaN is far from any number. */
export function ulpDistance(a: Field, b: Field): (index: number) => number {
  const { kind, bytes } = dtypes[a.dtype];
  if (kind !== 'float') return (index) => Math.abs(a.data[index] - b.data[index]);
  const signBit = 2 ** (8 * bytes - 1);
  const rank = (bits: number) => (bits >= signBit ? signBit - bits : bits);
  const [aBits, bBits] = [bitsOf(a), bitsOf(b)];
  return (index) => {
    const nans = Number(Number.isNaN(valueAt(a, index))) + Number(Number.isNaN(valueAt(b, index)));
    return nans === 0 ? Math.abs(rank(aBits[index]) - rank(bBits[index])) : nans === 2 ? 0 : Infinity;
  };
}

/** Lets an element pass if it is within either bound. */
export function withinTolerance(
  got: Field,
  expected: Field,
  bounds: { maxUlp?: number; maxAbs?: number },
): Judge {
  const { maxUlp = -1, maxAbs = -1 } = bounds;
  const distance = ulpDistance(got, expected);
  return (index) =>
    distance(index) <= maxUlp || Math.abs(valueAt(got, index) - valueAt(expected, index)) <= maxAbs
      ? 'close'
      : 'wrong';
}

/** `undecided`: no texel is provably wrong, but too many differ for the output to be called a match. */
export type Outcome = 'matches' | 'undecided' | 'differs';

/** An output matches with up to this share of undecided texels, or this many if it is small. */
const FEW_UNDECIDED = { share: 0.01, texels: 8 };

export function outcomeOf({ wrong, undecided, total }: Comparison): Outcome {
  if (wrong > 0) return 'differs';
  return undecided > Math.max(FEW_UNDECIDED.texels, FEW_UNDECIDED.share * total) ? 'undecided' : 'matches';
}

export function worstOutcome(comparisons: Comparisons): Outcome {
  const outcomes = Object.values(comparisons).map(outcomeOf);
  return outcomes.includes('differs') ? 'differs' : outcomes.includes('undecided') ? 'undecided' : 'matches';
}

export function allMatch(comparisons: Comparisons): boolean {
  return worstOutcome(comparisons) === 'matches';
}

/** The first texel that keeps an output from matching. */
export function firstFault(comparison: Comparison): Mismatch | undefined {
  if (outcomeOf(comparison) === 'matches') return undefined;
  return comparison.firstWrong ?? comparison.firstUndecided;
}

/** One line for each output that does not match, with the first texel at fault. */
export function describeDifferences(comparisons: Comparisons): string[] {
  return Object.entries(comparisons).flatMap(([name, comparison]) => {
    const first = firstFault(comparison);
    if (!first) return [];
    const { wrong, undecided, total } = comparison;
    const [y, x, channel] = first.position;
    const where =
      x === undefined
        ? `index ${y}`
        : `texel (${x}, ${y})${channel === undefined ? '' : `, channel ${channel}`}`;
    const count = `${(wrong || undecided).toLocaleString('en')} of ${counted(total, 'texel')}`;
    const doubt = wrong > 0 ? '' : ' whose answers hang on rounding, too many for a match';
    return `${name} differs in ${count}${doubt}; first at ${where}: got ${first.got}, expected ${first.expected}`;
  });
}
