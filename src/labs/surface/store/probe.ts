import { createField, type Field, type Fields } from '../../../core/field';
import { memo } from '../../../core/memo';
import { writeCode } from '../pixelFormats';

/** A surface and stores that a faithful kernel turns into `intended`. */
export interface Probe {
  inputs: Fields;
  intended: Uint8Array;
}

/** Every top byte, over low bytes of 00…00, 00…01 and ff…ff: all the minima, infinities and kinds of NaN. */
function probeCodes(channelBytes: number): number[] {
  const unit = 256 ** (channelBytes - 1);
  const lows = channelBytes === 1 ? [0] : [0, 1, unit - 1];
  return Array.from({ length: 256 }, (_, top) => lows.map((low) => top * unit + low)).flat();
}

/**
 * A pixel for each code, in two rows. The first row holds the code in every channel, and a one-byte store
 * writes the first byte again, so the rest must survive. The second starts blank, and the codes are stored.
 */
function probeWith(codes: number[], channelBytes: number, pixelBytes: number): Probe {
  const rowBytes = codes.length * pixelBytes;
  const intended = new Uint8Array(2 * rowBytes);
  const rows: number[] = [];
  codes.forEach((code, pixel) => {
    const start = pixel * pixelBytes;
    rows.push(start, 0, code & 0xff, 1);
    for (let x = start; x < start + pixelBytes; x += channelBytes) {
      rows.push(x, 1, code, channelBytes);
      for (const y of [0, 1]) writeCode(intended, y * rowBytes + x, channelBytes, code);
    }
  });
  const surface = createField('u8', [2, rowBytes], intended.subarray(0, rowBytes));
  return { inputs: { surface, stores: createField('i32', [rows.length / 4, 4], rows) }, intended };
}

export const probeFor = memo(
  (channelBytes: number, pixelBytes: number) => probeWith(probeCodes(channelBytes), channelBytes, pixelBytes),
  12,
);

/** The codes whose pixels a run of the probe got wrong. */
export function damagedCodes(channelBytes: number, pixelBytes: number, { data, shape }: Field): number[] {
  const { intended } = probeFor(channelBytes, pixelBytes);
  const pixels = new Set<number>();
  intended.forEach((byte, at) => byte === data[at] || pixels.add(Math.floor((at % shape[1]) / pixelBytes)));
  return probeCodes(channelBytes).filter((_, pixel) => pixels.has(pixel));
}

/** The probe of one code, and of the one before it for contrast: small enough to read. */
export function exampleOf(code: number, channelBytes: number, pixelBytes: number): Fields {
  const codes = probeCodes(channelBytes);
  const neighbour = codes[(codes.indexOf(code) + codes.length - 1) % codes.length];
  return probeWith([code, neighbour], channelBytes, pixelBytes).inputs;
}
