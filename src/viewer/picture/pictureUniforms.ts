import { dtypes } from '../../core/field';
import { floatToBits } from '../../core/float';
import type { PicturePanel } from '../../core/panels';
import type { Projection } from '../projection';
import { KINDS, paletteOf, toRgba } from './colours';
import type { Source } from './source';

export const MEANING_CODES = { scalar: 0, category: 1, vector: 2, colour: 3 };

const floats = (...values: number[]) => values.map(floatToBits);

/** `Picture` in texels.wgsl. */
export function pictureWords({
  width,
  height,
  channels,
  dtype,
  byteOffset,
  byteLength,
  texelBytes,
  meaning,
}: Source): Uint32Array<ArrayBuffer> {
  const { bytes, kind } = dtypes[dtype];
  const scalar = meaning.kind === 'scalar' ? meaning : undefined;
  const vector = meaning.kind === 'vector' ? meaning : undefined;
  const special = vector?.special?.value ?? (scalar?.special && [scalar.special.value, scalar.special.value]);
  return Uint32Array.of(
    width,
    height,
    channels,
    bytes,
    Number(kind === 'signed'),
    Number(kind === 'float'),
    byteOffset,
    byteLength,
    ...floats(...(special ?? [0, 0]), ...(vector?.scale ?? [1, 1])),
    Number(special !== undefined),
    Number(vector?.relative ?? false),
    scalar?.period ?? 0,
    scalar?.periodStart ?? 0,
    texelBytes,
  );
}

export interface Look {
  projection: Projection;
  /** Canvas pixels in a CSS pixel. */
  pixelRatio: number;
  /** Left out for the automatic one. */
  range?: [number, number];
  blocks?: PicturePanel['blocks'];
}

/** `Look` in paint.wgsl. */
export function lookWords(
  { meaning }: Source,
  { projection, pixelRatio, range, blocks }: Look,
): Uint32Array<ArrayBuffer> {
  const { left, top, scale } = projection;
  const colours = [...paletteOf(meaning), ...KINDS.map(({ colour }) => colour)];
  return Uint32Array.of(
    ...floats(-left / scale, -top / scale, 1 / scale / pixelRatio, pixelRatio, ...(range ?? [0, 0])),
    Number(range !== undefined),
    Number(meaning.kind === 'scalar' && Boolean(meaning.reversed)),
    ...(meaning.kind === 'colour' ? [...meaning.channels, Number(meaning.linear ?? false)] : [0, 0, 0, 0]),
    ...(blocks ? [blocks.width, blocks.height, blocks.restartRows] : [0, 0, 0]),
    Number(meaning.kind === 'vector' && Boolean(meaning.arrows)),
    ...floats(...colours.flatMap(toRgba)),
  );
}
