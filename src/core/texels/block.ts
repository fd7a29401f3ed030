/** One element's texels, four slots each: integers as they are, and floats as their bits. */
export type Texels = Int32Array;

export interface Codec {
  decode: (bytes: Uint8Array, at: number, texels: Texels, signed: boolean) => void;
  /** Writes over zeros. The encoders serve touch-ups, so they favour brevity over the last decibel. */
  encode?: (texels: Texels, bytes: Uint8Array, at: number, signed: boolean) => void;
}

/** Walks an element's bits from the lowest up, at most 24 at a time. */
export class BitCursor {
  position = 0;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly start: number,
  ) {}

  read(count: number): number {
    const { bytes, position } = this;
    const at = this.start + (position >> 3);
    const word = bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);
    this.position += count;
    return (word >>> (position & 7)) & ((1 << count) - 1);
  }

  write(count: number, value: number): void {
    for (let done = 0; done < count;) {
      const bits = Math.min(count - done, 8 - (this.position & 7));
      this.bytes[this.start + (this.position >> 3)] |=
        ((value >> done) & ((1 << bits) - 1)) << (this.position & 7);
      this.position += bits;
      done += bits;
    }
  }
}

export const BLOCK_TEXELS = Array.from({ length: 16 }, (_, texel) => texel);

function distance(texels: Texels, texel: number, colour: ArrayLike<number>, channels: number[]): number {
  let sum = 0;
  for (let at = 0; at < channels.length; at++) sum += (texels[4 * texel + channels[at]] - colour[at]) ** 2;
  return sum;
}

/** The two texels that lie farthest apart in `channels`, found by going to the farthest one twice. */
export function endpointsOf(texels: Texels, channels: number[], among = BLOCK_TEXELS): number[][] {
  const colourOf = (texel: number) => channels.map((channel) => texels[4 * texel + channel]);
  const farthest = (from: number[]) =>
    colourOf(
      among.reduce((best, texel) =>
        distance(texels, texel, from, channels) > distance(texels, best, from, channels) ? texel : best,
      ),
    );
  const first = farthest(colourOf(among[0]));
  return [first, farthest(first)];
}

/** For each texel, the index of the nearest colour in `palette`. */
export function nearestIndices(texels: Texels, channels: number[], palette: number[][]): number[] {
  return BLOCK_TEXELS.map((texel) => {
    const distances = palette.map((colour) => distance(texels, texel, colour, channels));
    return distances.indexOf(Math.min(...distances));
  });
}

/** Repeats a value's top bits below it, so that its largest becomes 255. */
export function widenToByte(value: number, bits: number): number {
  return (value << (8 - bits)) | (value >> (2 * bits - 8));
}

export function clampToByte(value: number): number {
  return value < 0 ? 0 : value > 255 ? 255 : value;
}
