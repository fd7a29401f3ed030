import type { Layout } from '../layout';

// How unlike two elements are, in bits per byte: log2(1 + |difference|), which is about what the byte
// would cost to store. Bytes are compared whatever the format, so that every element size is measured alike.

const BITS = Float32Array.from({ length: 511 }, (_, at) => Math.log2(1 + Math.abs(at - 255)));

/** What two random values below `count` score. */
function noiseOf(count: number): number {
  return BITS.reduce((sum, bits, at) => sum + bits * Math.max(0, count - Math.abs(at - 255)), 0) / count ** 2;
}

export const NOISE_BITS = noiseOf(256);
/** Makes random nibbles score as random bytes do. */
const NIBBLE_SCALE = NOISE_BITS / noiseOf(16);

/** Steps of Roberts' R2 sequence, which spreads samples evenly over a square. */
const [STEP_A, STEP_B] = [0.7548776662466927, 0.5698402909980532];

export function spread(index: number, count: number, second = false): number {
  const share = 0.5 + index * (second ? STEP_B : STEP_A);
  return ((share - Math.floor(share)) * count) | 0;
}

const MEAN_SAMPLES = 20000;

/** The bytes from a surface's start on, read as elements of one size. Addresses count the layout's units, and ignore byte swaps. */
export class Elements {
  /** The bytes of an element in plain rows. */
  readonly size: number;
  readonly unitBits: number;
  /** All the units that there are. */
  readonly length: number;
  /** The units from an element's address to its end, and to the address of its neighbour in memory. */
  readonly reach: number;
  private readonly step: number;
  private readonly pairStride: number;
  private readonly highFirst: number;
  private mean?: number;

  constructor(
    private readonly bytes: Uint8Array,
    { elementBytes, unitBits, pairStride, highFirst }: Layout,
  ) {
    this.size = elementBytes;
    this.unitBits = unitBits;
    this.pairStride = pairStride;
    this.highFirst = Number(highFirst);
    this.length = Math.floor((8 * bytes.length) / unitBits);
    this.step = unitBits !== 8 ? 1 : pairStride > 2 ? 2 : elementBytes;
    this.reach = pairStride > 2 ? pairStride + 2 : this.step;
  }

  byteAt(address: number, byte: number): number {
    if (this.unitBits === 4) return (this.bytes[address >> 1] >> (4 * ((address & 1) ^ this.highFirst))) & 15;
    return this.bytes[(address * this.unitBits) / 8 + (byte & 1) + (byte >> 1) * this.pairStride];
  }

  bitsBetween(first: number, second: number): number {
    const { bytes, size } = this;
    let bits = 0;
    if (this.step === size && this.unitBits === 8) {
      for (let byte = 0; byte < size; byte++) bits += BITS[255 + bytes[first + byte] - bytes[second + byte]];
      return bits / size;
    }
    for (let byte = 0; byte < size; byte++)
      bits += BITS[255 + this.byteAt(first, byte) - this.byteAt(second, byte)];
    return this.unitBits === 4 ? bits * NIBBLE_SCALE : bits / size;
  }

  /** How busy the picture is around an element, whatever the layout: its difference from its partner in memory. */
  busyness(address: number): number {
    const partner = address ^ this.step;
    return Math.max(address, partner) + this.reach > this.length ? 0 : this.bitsBetween(address, partner);
  }

  get meanBusyness(): number {
    if (this.mean !== undefined) return this.mean;
    // The second halves of split elements are no addresses.
    const mask = this.pairStride > 2 ? ~this.pairStride : -1;
    const count = Math.floor(this.length / this.step);
    let bits = 0;
    for (let sample = 0; sample < MEAN_SAMPLES; sample++)
      bits += this.busyness((spread(sample, count) * this.step) & mask);
    return (this.mean = bits / MEAN_SAMPLES);
  }
}
