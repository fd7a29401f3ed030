import { BitCursor, BLOCK_TEXELS, clampToByte, type Codec, type Texels } from '../../../core/texels/block';
import { etc2, STEPS } from '../../../core/texels/etc2';
import { narrow, repeatBits } from './channels';
import { reversed } from './reversed';

const RGB = [0, 1, 2];

/** A block numbers its texels down each column. */
const storedPlace = (texel: number): number => 4 * (texel & 3) + (texel >> 2);

interface Half {
  table: number;
  error: number;
  /** This half's bits of the word of indices. */
  indices: number;
}

/** The table of steps in brightness, and each texel's step, that fit half a block best. */
function fitHalf(texels: Texels, half: number[], base: number[]): Half {
  const fits = STEPS.map(([small, large], table): Half => {
    const fit = { table, error: 0, indices: 0 };
    for (const texel of half) {
      const errors = [small, large, -small, -large].map((step) =>
        RGB.reduce((sum, at) => sum + (clampToByte(base[at] + step) - texels[4 * texel + at]) ** 2, 0),
      );
      const index = errors.indexOf(Math.min(...errors));
      fit.error += errors[index];
      fit.indices |= (((index >> 1) << 16) | (index & 1)) << storedPlace(texel);
    }
    return fit;
  });
  return fits.reduce((best, fit) => (fit.error < best.error ? fit : best));
}

/** Each half takes its mean colour: in 5 bits if the two are near enough to store their difference, and else in 4. */
function fitBlock(texels: Texels, stacked: boolean): { error: number; words: number[] } {
  const halfOf = (texel: number) => (stacked ? texel >> 3 : (texel & 3) >> 1);
  const halves = [0, 1].map((half) => BLOCK_TEXELS.filter((texel) => halfOf(texel) === half));
  const means = halves.map((half) =>
    RGB.map((at) => half.reduce((sum, texel) => sum + texels[4 * texel + at], 0) / 8),
  );
  const differences = RGB.map((at) => narrow(means[1][at], 5) - narrow(means[0][at], 5));
  const differential = differences.every((difference) => difference >= -4 && difference <= 3);
  const bits = differential ? 5 : 4;
  const bases = means.map((mean) => mean.map((value) => narrow(value, bits)));
  const [first, second] = halves.map((half, at) =>
    fitHalf(
      texels,
      half,
      bases[at].map((value) => repeatBits(value, bits)),
    ),
  );
  const colours = RGB.map(
    (at) => (bases[0][at] << (8 - bits)) | (differential ? differences[at] & 7 : bases[1][at]),
  );
  const flags = (first.table << 5) | (second.table << 2) | (Number(differential) << 1) | Number(stacked);
  const high = [...colours, flags].reduce((word, byte) => (word << 8) | byte);
  return { error: first.error + second.error, words: [high, first.indices | second.indices] };
}

function encodeEtc1(texels: Texels, bytes: Uint8Array, at: number): void {
  const [beside, stacked] = [fitBlock(texels, false), fitBlock(texels, true)];
  const view = new DataView(bytes.buffer, bytes.byteOffset + at);
  (stacked.error < beside.error ? stacked : beside).words.forEach((word, index) =>
    view.setInt32(4 * index, word),
  );
}

/** The 3DS stores an ETC1 block with its bytes reversed. */
export const etc1On3ds = reversed(8, { decode: etc2.decode, encode: encodeEtc1 });

/** A nibble of alpha for each texel, down each column, and then that block. `storedPlace` is its own inverse. */
export const etc1a4On3ds: Codec = {
  decode(bytes, at, texels) {
    etc1On3ds.decode(bytes, at + 8, texels, false);
    const bits = new BitCursor(bytes, at);
    for (const place of BLOCK_TEXELS) texels[4 * storedPlace(place) + 3] = 17 * bits.read(4);
  },
  encode(texels, bytes, at) {
    etc1On3ds.encode(texels, bytes, at + 8, false);
    const bits = new BitCursor(bytes, at);
    for (const place of BLOCK_TEXELS) bits.write(4, narrow(texels[4 * storedPlace(place) + 3], 4));
  },
};
