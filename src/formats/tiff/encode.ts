import { bytesOf, dtypes } from '../../core/field';
import { joinBytes } from '../binary';
import type { Plane } from '../picture';
import type { Warn } from '../planes';
import { asArray } from '../storing';
import { BLACK_IS_ZERO, KINDS, RGB, TAGS, UNCOMPRESSED } from './codes';

/** One uncompressed strip. */
export function encodeTiff(planes: Plane[], warn: Warn): Uint8Array {
  const field = asArray(planes, warn);
  const [height, width, samples] = field.shape;
  const { bytes, kind } = dtypes[field.dtype];
  const colours = samples < 3 ? 1 : 3;
  const each = (value: number) => planes.map(() => value);
  const [SHORT, LONG, HEADER_BYTES, UNASSOCIATED_ALPHA] = [3, 4, 8, 2];
  const tags: [tag: number, type: number, values: number[]][] = [
    [TAGS.ImageWidth, LONG, [width]],
    [TAGS.ImageLength, LONG, [height]],
    [TAGS.BitsPerSample, SHORT, each(8 * bytes)],
    [TAGS.Compression, SHORT, [UNCOMPRESSED]],
    [TAGS.PhotometricInterpretation, SHORT, [colours === 3 ? RGB : BLACK_IS_ZERO]],
    [TAGS.StripOffsets, LONG, [HEADER_BYTES]],
    [TAGS.SamplesPerPixel, SHORT, [samples]],
    [TAGS.RowsPerStrip, LONG, [height]],
    [TAGS.StripByteCounts, LONG, [field.data.byteLength]],
    [TAGS.PlanarConfiguration, SHORT, [1]],
    [
      TAGS.ExtraSamples,
      SHORT,
      planes.slice(colours).map(({ name }) => (name === 'A' ? UNASSOCIATED_ALPHA : 0)),
    ],
    [TAGS.SampleFormat, SHORT, each(KINDS.indexOf(kind) + 1)],
  ];
  const shorts = (values: number[]) => new Uint8Array(Uint16Array.from(values).buffer);
  const body = [bytesOf(field), new Uint8Array(field.data.byteLength % 2)];
  const end = () => body.reduce((length, piece) => length + piece.length, HEADER_BYTES);
  const entries = tags
    .filter(([, , values]) => values.length > 0)
    .map(([tag, type, values]) => {
      const value = values.length > 2 ? end() : values[0] + 65536 * (values[1] ?? 0);
      if (values.length > 2) body.push(shorts(values));
      return joinBytes([shorts([tag, type]), values.length, value]);
    });
  return joinBytes(['II*\0', end(), ...body, shorts([entries.length]), ...entries, 0]);
}
