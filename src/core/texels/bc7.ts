import { BitCursor, endpointsOf, nearestIndices, widenToByte, type Codec } from './block';
import { interpolate, readWeights, subsetOf, WEIGHTS, writeSubset } from './bptc';

// Subsets; bits of partition, rotation, index selection, colour and alpha; endpoints to a low bit; bits of each index.
// prettier-ignore
const MODES = [
  [3, 4, 0, 0, 4, 0, 1, 3, 0],
  [2, 6, 0, 0, 6, 0, 2, 3, 0],
  [3, 6, 0, 0, 5, 0, 0, 2, 0],
  [2, 6, 0, 0, 7, 0, 1, 2, 0],
  [1, 0, 2, 1, 5, 6, 0, 2, 3],
  [1, 0, 2, 0, 7, 8, 0, 2, 2],
  [1, 0, 0, 0, 7, 7, 1, 4, 0],
  [2, 6, 0, 0, 5, 5, 1, 2, 0],
];

const RGBA = [0, 1, 2, 3];
const ends = new Int32Array(6 * 4);

export const bc7: Codec = {
  decode(bytes, at, texels) {
    // The mode is the position of the lowest set bit. A block without one is reserved, and reads as zeros.
    if (bytes[at] === 0) return void texels.fill(0);
    const mode = 31 - Math.clz32(bytes[at] & -bytes[at]);
    const [
      subsets,
      partitionBits,
      rotationBits,
      selectionBits,
      colourBits,
      alphaBits,
      sharing,
      indexBits,
      secondBits,
    ] = MODES[mode];
    const bits = new BitCursor(bytes, at);
    bits.position = mode + 1;
    const partition = bits.read(partitionBits);
    const rotation = bits.read(rotationBits);
    const swapIndices = bits.read(selectionBits);

    for (let channel = 0; channel < 4; channel++)
      for (let end = 0; end < 2 * subsets; end++)
        ends[4 * end + channel] = bits.read(channel < 3 ? colourBits : alphaBits);
    const extra = Math.sign(sharing);
    for (let end = 0, low = 0; end < 2 * subsets; end++) {
      if (sharing && end % sharing === 0) low = bits.read(1);
      for (let channel = 0; channel < 4; channel++) {
        const stored = channel < 3 ? colourBits : alphaBits;
        ends[4 * end + channel] = stored
          ? widenToByte((ends[4 * end + channel] << extra) | low, stored + extra)
          : 255;
      }
    }

    const first = readWeights(bits, indexBits, subsets, partition);
    const second = secondBits ? readWeights(bits, secondBits, 1, 0) : first;
    const [colourWeights, alphaWeights] = swapIndices ? [second, first] : [first, second];
    for (let texel = 0; texel < 16; texel++) {
      const pair = 8 * subsetOf(subsets, partition, texel);
      for (let channel = 0; channel < 4; channel++) {
        // A rotation makes alpha trade places with one of the colours.
        const slot = rotation && channel === 3 ? rotation - 1 : channel === rotation - 1 ? 3 : channel;
        const weight = (channel < 3 ? colourWeights : alphaWeights)[texel];
        texels[4 * texel + slot] = interpolate(ends[pair + channel], ends[pair + 4 + channel], weight);
      }
    }
  },

  /** Always mode 6: one line through RGBA. An endpoint's channels share their lowest bit, and alpha's decides it. */
  encode(texels, bytes, at) {
    const [a, b] = endpointsOf(texels, RGBA).map((end) => end.map((value) => (value & ~1) | (end[3] & 1)));
    const palette = WEIGHTS[4].map((weight) =>
      RGBA.map((channel) => interpolate(a[channel], b[channel], weight)),
    );
    const bits = new BitCursor(bytes, at);
    bits.write(7, 1 << 6);
    writeSubset(bits, [a, b], nearestIndices(texels, RGBA, palette), (pair) => {
      for (const channel of RGBA) for (const end of pair) bits.write(7, end[channel] >> 1);
      for (const end of pair) bits.write(1, end[3]);
    });
  },
};
