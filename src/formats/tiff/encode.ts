import { bytesOf, dtypes } from '../../core/field';
import { joinBytes } from '../binary';
import type { Plane } from '../picture';
import { interleave } from '../planes';
import { BLACK_IS_ZERO, KINDS, RGB } from './codes';

/** One uncompressed strip. Written here because the library's writer takes no halves, and adds map projections. */
export function encodeTiff(planes: Plane[]): Uint8Array {
  const field = interleave(planes.map((plane) => plane.field));
  const [height, width, samples] = field.shape;
  const { bytes, kind } = dtypes[field.dtype];
  const colours = samples < 3 ? 1 : 3;
  const each = (value: number) => planes.map(() => value);
  const [SHORT, LONG, HEADER_BYTES, UNASSOCIATED_ALPHA] = [3, 4, 8, 2];
  const tags: [tag: number, type: number, values: number[]][] = [
    [256, LONG, [width]],
    [257, LONG, [height]],
    [258, SHORT, each(8 * bytes)],
    [259, SHORT, [1]],
    [262, SHORT, [colours === 3 ? RGB : BLACK_IS_ZERO]],
    [273, LONG, [HEADER_BYTES]],
    [277, SHORT, [samples]],
    [278, LONG, [height]],
    [279, LONG, [field.data.byteLength]],
    [284, SHORT, [1]],
    [338, SHORT, planes.slice(colours).map(({ name }) => (name === 'A' ? UNASSOCIATED_ALPHA : 0))],
    [339, SHORT, each(KINDS.indexOf(kind) + 1)],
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
