import { InputError } from '../core/errors';
import { surfaceBytesOf, texelFormats } from '../core/texels/texelFormats';
import { joinBytes, Reader } from './binary';
import { bitCount } from './bitMasks';
import { dxgiFormat, FOUR_CC, legacyFormat, type DdsFormat } from './ddsFormats';
import { withPalette } from './palette';
import {
  checkChoice,
  checkPictureSize,
  shrunk,
  type Picture,
  type Plane,
  type SampleType,
  type Selection,
} from './picture';
import type { Warn } from './planes';
import { DXGI, FORMAT_CODES, packPlanes, pictureOfTexture, type Texture } from './texture';

// Microsoft's "Programming Guide for DDS".

const [CUBE_FACES, VOLUME] = [0xfc00, 0x200000];
const [TEXTURE_2D, TEXTURE_3D, CUBE] = [3, 4, 0x4];
/** Red, green, blue and alpha for each of 256 indices. */
const PALETTE_BYTES = 1024;

export function readDds(
  bytes: Uint8Array,
  level = 0,
  typed?: SampleType,
): Texture & DdsFormat & { palette?: Uint8Array } {
  const reader = new Reader(bytes, 12);
  const [height, width, , storedDepth, storedLevels] = Array.from({ length: 5 }, reader.u32);
  reader.skip(48);
  const [flags, code, bits, ...masks] = Array.from({ length: 7 }, reader.u32);
  const [, caps] = Array.from({ length: 5 }, reader.u32);
  const fourCc = code < 256 ? String(code) : new Reader(joinBytes([code])).text(4);
  const extension = flags & FOUR_CC && fourCc === 'DX10' ? Array.from({ length: 5 }, reader.u32) : undefined;
  const [dxgi, dimension, options, arraySize] = extension ?? [];
  const described = extension ? dxgiFormat(dxgi, typed) : legacyFormat(flags, fourCc, bits, masks);
  const { format } = described;
  const palette = described.indexed ? reader.take(PALETTE_BYTES) : undefined;
  checkPictureSize(width, height);

  const depth = (extension ? dimension === TEXTURE_3D : caps & VOLUME) ? storedDepth || 1 : 1;
  const chains = extension ? (arraySize || 1) * (options & CUBE ? 6 : 1) : bitCount(caps & CUBE_FACES) || 1;
  const levels = storedLevels || 1;
  if (levels > 32) throw new InputError(`it is damaged: it claims ${levels} mip levels`);
  checkChoice('level', level, levels);
  // Each layer or face has its whole chain of levels, and each level all its slices.
  const sliceBytes = (at: number) => surfaceBytesOf(format, shrunk(width, at), shrunk(height, at));
  const bytesBefore = (at: number): number =>
    at && bytesBefore(at - 1) + sliceBytes(at - 1) * shrunk(depth, at - 1);
  const data = reader.take(chains * bytesBefore(levels));
  const slices = shrunk(depth, level);
  return {
    ...described,
    palette,
    width: shrunk(width, level),
    height: shrunk(height, level),
    levels,
    layers: chains * slices,
    layer(index) {
      const start =
        Math.floor(index / slices) * bytesBefore(levels) +
        bytesBefore(level) +
        (index % slices) * sliceBytes(level);
      return data.subarray(start, start + sliceBytes(level));
    },
  };
}

export function decodeDds(bytes: Uint8Array, selection: Selection): Picture {
  const texture = readDds(bytes, selection.level, selection.typed);
  const { typeless, integer, palette } = texture;
  const picture = { ...pictureOfTexture(texture, selection.layer), typeless };
  if (palette) {
    const colours = [0, 1, 2, 3].map((channel) => palette.filter((_, at) => at % 4 === channel));
    return withPalette(picture, colours, selection);
  }
  return integer ? { ...picture, channels: picture.channels.map(({ name }) => ({ name })) } : picture;
}

/** Wraps one level of every layer, as they are, in a Direct3D 10 header. */
export function writeDds(
  name: string,
  width: number,
  height: number,
  layers: number,
  elements: Uint8Array,
): Uint8Array {
  const format = texelFormats[name];
  const [dxgi] = FORMAT_CODES[name][DXGI];
  if (dxgi === undefined) throw new InputError(`DDS has no number for the format ${name}`);
  const [USUAL_FIELDS, PITCH, LINEAR_SIZE, IS_TEXTURE] = [0x21007, 0x8, 0x80000, 0x1000];
  const [field, size] =
    format.blockWidth > 1
      ? [LINEAR_SIZE, surfaceBytesOf(format, width, height)]
      : [PITCH, width * format.bytes];
  return joinBytes(
    [
      ['DDS ', 124, USUAL_FIELDS | field, height, width, size, 1, 1, new Uint8Array(44)],
      [32, FOUR_CC, 'DX10', 0, 0, 0, 0, 0],
      [IS_TEXTURE, 0, 0, 0, 0],
      [dxgi, TEXTURE_2D, 0, layers, 0],
      [elements],
    ].flat(),
  );
}

export function encodeDds(planes: Plane[], warn: Warn): Uint8Array {
  const { name, elements } = packPlanes(planes, warn);
  const [height, width] = planes[0].field.shape;
  return writeDds(name, width, height, 1, elements);
}
