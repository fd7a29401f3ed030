import { InputError } from '../core/errors';
import { own } from '../core/records';
import { inUsualOrder, surfaceBytesOf, texelFormats, type TexelFormat } from '../core/texels/texelFormats';
import { joinBytes, Reader } from './binary';
import { checkChoice, checkPictureSize, shrunk, type Picture, type Plane, type Selection } from './picture';
import type { Warn } from './planes';
import { DXGI, FORMAT_CODES, formatOfCode, packPlanes, pictureOfTexture, type Texture } from './texture';

// Microsoft's "Programming Guide for DDS".

const [HAS_ALPHA, ALPHA_ONLY, FOUR_CC, LUMINANCE, SIGNED] = [0x1, 0x2, 0x4, 0x20000, 0x80000];
const [CUBE_FACES, VOLUME] = [0xfc00, 0x200000];
const [TEXTURE_2D, TEXTURE_3D, CUBE] = [3, 4, 0x4];

/** Direct3D 9 names a format by four letters, or by a number in their place. */
// prettier-ignore
const LEGACY: Record<string, string> = {
  DXT1: 'bc1', DXT2: 'bc2', DXT3: 'bc2', DXT4: 'bc3', DXT5: 'bc3',
  ATI1: 'bc4', BC4U: 'bc4', BC4S: 'bc4s', ATI2: 'bc5', BC5U: 'bc5', BC5S: 'bc5s',
  36: 'rgba16', 80: 'd16', 82: 'd32f', 110: 'rgba16s', 111: 'r16f', 112: 'rg16f', 113: 'rgba16f', 114: 'r32f', 115: 'rg32f', 116: 'rgba32f',
};

const bitCount = (mask: number) => mask.toString(2).replaceAll('0', '').length;

function formatOfMasks(flags: number, bits: number, masks: number[]): TexelFormat {
  const names = [
    flags & LUMINANCE ? 'Y' : 'R',
    'G',
    'B',
    flags & (HAS_ALPHA | ALPHA_ONLY | SIGNED) ? 'A' : 'X',
  ];
  const kind = flags & SIGNED ? 'signed' : 'unsigned';
  const samples = inUsualOrder(
    masks.map(
      (mask, at) =>
        ({ name: names[at], kind, bits: bitCount(mask), offset: 31 - Math.clz32(mask & -mask) }) as const,
    ),
  ).filter((sample) => sample.bits > 0);
  if (![8, 16, 24, 32].includes(bits) || samples.length === 0)
    throw new InputError('it is damaged: its pixel format is empty');
  const fitting = samples.filter((sample) => sample.offset + sample.bits <= bits);
  if (fitting.length === 0) throw new InputError('it is damaged: its bit masks lie outside its texels');
  return { bytes: bits / 8, blockWidth: 1, blockHeight: 1, samples: fitting };
}

export function readDds(bytes: Uint8Array, level = 0): Texture {
  const reader = new Reader(bytes, 12);
  const [height, width, , storedDepth, storedLevels] = Array.from({ length: 5 }, reader.u32);
  reader.skip(48);
  const [flags, code, bits, ...masks] = Array.from({ length: 7 }, reader.u32);
  const [, caps] = Array.from({ length: 5 }, reader.u32);
  const fourCc = code < 256 ? String(code) : new Reader(joinBytes([code])).text(4);
  const extension = flags & FOUR_CC && fourCc === 'DX10' ? Array.from({ length: 5 }, reader.u32) : undefined;
  const [dxgi, dimension, options, arraySize] = extension ?? [];
  const format = extension
    ? formatOfCode(DXGI, dxgi)
    : flags & FOUR_CC
      ? own(texelFormats, own(LEGACY, fourCc) ?? '')
      : formatOfMasks(flags, bits, masks);
  if (!format)
    throw new InputError(
      `its format, ${extension ? `DXGI ${dxgi}` : JSON.stringify(fourCc)}, is not supported`,
    );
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
    format,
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

export function decodeDds(bytes: Uint8Array, { level, layer }: Selection): Picture {
  return pictureOfTexture(readDds(bytes, level), layer);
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
