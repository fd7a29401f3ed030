import { InputError } from '../../core/errors';
import { createField, type Field } from '../../core/field';
import { withPalette } from '../palette';
import { NAMES_BY_COUNT, type Picture, type Selection } from '../picture';
import { mapField } from '../planes';
import { BLACK_IS_ZERO, INKS, JPEG, PALETTE, SEPARATE_PLANES, WHITE_IS_ZERO, YCBCR } from './codes';
import type { Tags } from './tags';

// What a page's samples mean, by its PhotometricInterpretation tag.

// prettier-ignore
const UNSUPPORTED: Record<number, string | undefined> = {
  8: 'CIE Lab', 9: 'ICC Lab', 10: 'ITU Lab', 32844: 'LogL', 32845: 'LogLuv',
};

const RGBA = NAMES_BY_COUNT[4]!;

/** Grey counts down from white. The specification gives that no meaning for floats and signed integers. */
function inverted(stored: Picture, white: number): Picture {
  const read: Picture['read'] = async (wanted, progress) =>
    (await stored.read(wanted, progress)).map((field, at) =>
      wanted[at] === 0 ? mapField(field, field.dtype, (value) => white - value) : field,
    );
  return { ...stored, read };
}

/** The palette has all its reds first, in 16 bits. Some old writers use only the lower 8. */
function paletteOf(tags: Tags, white = 0): number[][] {
  const entries = white + 1;
  const values = tags.numbers('ColorMap', 3 * entries);
  if (white === 0 || values.length < 3 * entries)
    throw new InputError('it is damaged: its palette has the wrong size');
  const shift = values.some((value) => value > 255) ? 8 : 0;
  return [0, 1, 2].map((channel) =>
    values.slice(channel * entries, (channel + 1) * entries).map((value) => value >> shift),
  );
}

/** The light that a coloured ink and the black one leave. No colour profile is applied. */
function underInks(ink: Field, black: Field, white: number): Field {
  const plane = createField(ink.dtype, ink.shape);
  for (let at = 0; at < plane.data.length; at++)
    plane.data[at] = ((white - ink.data[at]) * (white - black.data[at])) / white + 0.5;
  return plane;
}

function fromCmyk(stored: Picture, tags: Tags): Picture {
  const [BLACK, ALPHA, CMYK] = [3, 4, 1];
  const [{ white }] = stored.channels;
  if (!white || stored.channels.length <= BLACK || tags.number('InkSet', CMYK) !== CMYK)
    throw new InputError('it holds inks, which are supported only as CMYK of up to 16 bits; save it as RGB');
  const read: Picture['read'] = async (wanted, progress) => {
    const [black, ...others] = await stored.read(
      [BLACK, ...wanted.map((at) => (at < 3 ? at : ALPHA))],
      progress,
    );
    return others.map((field, at) => (wanted[at] < 3 ? underInks(field, black, white) : field));
  };
  const channels = RGBA.slice(0, stored.channels.length - 1).map((name) => ({ name, white }));
  return { ...stored, channels, read };
}

/** Section 21 of TIFF 6.0. */
function fromYCbCr(stored: Picture, tags: Tags): Picture {
  if (stored.channels[0].white !== 255)
    throw new InputError('its YCbCr samples are supported only with 8 bits');
  const [ofRed = 0.299, ofGreen = 0.587, ofBlue = 0.114] = tags.numbers('YCbCrCoefficients', 3, true);
  const given = tags.numbers('ReferenceBlackWhite', 6, true);
  const ends = given.length === 6 ? given : [0, 255, 128, 255, 128, 255];
  const [toRed, toBlue] = [2 - 2 * ofRed, 2 - 2 * ofBlue];
  /** What luma, the blue difference and the red difference add to red, green and blue. */
  const weights = [
    [1, 0, toRed],
    [1, (-ofBlue * toBlue) / ofGreen, (-ofRed * toRed) / ofGreen],
    [1, toBlue, 0],
  ];
  const read: Picture['read'] = async (wanted, progress) => {
    const [{ shape, data: luma }, { data: blue }, { data: red }] = await stored.read([0, 1, 2], progress);
    return wanted.map((channel) => {
      const [fromLuma, fromBlue, fromRed] = weights[channel].map((weight, sample) => {
        const [zero, full] = ends.slice(2 * sample);
        return Float64Array.from(
          { length: 256 },
          (_, code) => (weight * (code - zero) * (sample ? 127 : 255)) / (full - zero),
        );
      });
      const plane = createField('u8', shape);
      const rounded = new Uint8ClampedArray(plane.data.buffer);
      for (let at = 0; at < luma.length; at++)
        rounded[at] = fromLuma[luma[at]] + fromBlue[blue[at]] + fromRed[red[at]];
      return plane;
    });
  };
  return {
    ...stored,
    channels: stored.channels.slice(0, 3).map((_, at) => ({ name: RGBA[at], white: 255 })),
    read,
  };
}

const photometricOf = (tags: Tags) => tags.number('PhotometricInterpretation', BLACK_IS_ZERO);

/** A JPEG that holds all three samples of YCbCr gives red, green and blue by itself. */
export function isColourJpeg(tags: Tags): boolean {
  return (
    photometricOf(tags) === YCBCR &&
    tags.number('Compression', 0) === JPEG &&
    tags.number('PlanarConfiguration', 1) !== SEPARATE_PLANES
  );
}

/** Call this before looking at the samples, whose layout may be just as unusual. */
export function checkColourSpace(tags: Tags): void {
  const photometric = photometricOf(tags);
  const name = UNSUPPORTED[photometric];
  if (name) throw new InputError(`its colours are ${name}, which is not supported; save it as RGB`);
  if (photometric !== YCBCR || isColourJpeg(tags)) return;
  const [across = 2, down = 2] = tags.numbers('YCbCrSubSampling', 2);
  if (across !== 1 || down !== 1)
    throw new InputError('its YCbCr has subsampled chroma, which is supported only with JPEG compression');
}

export function inColour(stored: Picture, tags: Tags, selection: Selection): Picture {
  const photometric = photometricOf(tags);
  const [{ white }] = stored.channels;
  if (photometric === WHITE_IS_ZERO && white) return inverted(stored, white);
  if (photometric === PALETTE) return withPalette(stored, paletteOf(tags, white), selection);
  if (photometric === INKS) return fromCmyk(stored, tags);
  if (photometric === YCBCR && stored.channels.length >= 3 && !isColourJpeg(tags))
    return fromYCbCr(stored, tags);
  return stored;
}
