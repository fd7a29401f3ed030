import {
  createDefaultContainer,
  KHR_DF_MODEL_ETC1S,
  KHR_DF_MODEL_UASTC,
  KHR_SUPERCOMPRESSION_BASISLZ,
  read,
  write,
  type KTX2Container,
} from 'ktx-parse';
import { InputError } from '../core/errors';
import { floatToBits } from '../core/float';
import {
  ASTC_SIZES,
  surfaceBytesOf,
  texelFormats,
  whiteOfSample,
  type TexelFormat,
} from '../core/texels/texelFormats';
import { etc1sContent, uastcContent, type Content } from './basis/content';
import type { LevelSize } from './basis/parts';
import { Reader } from './binary';
import { checkCanHold, DEFLATE_RATIO, inflate } from './inflate';
import { oriented, type Orientation } from './orient';
import { checkChoice, checkPictureSize, shrunk, type Picture, type Plane, type Selection } from './picture';
import type { Warn } from './planes';
import { FORMAT_CODES, formatOfCode, packPlanes, pictureOfTexture, VULKAN, type Texture } from './texture';
import { unzstd, ZSTANDARD_RATIO } from './zstd';

/** By the number of the supercompression: how to undo it, and the most that it can shrink data by. */
const SCHEMES: Record<
  number,
  { unpack(packed: Uint8Array, length: number): Uint8Array; ratio: number } | undefined
> = {
  0: { unpack: (packed) => packed, ratio: 1 },
  2: { unpack: unzstd, ratio: ZSTANDARD_RATIO },
  3: { unpack: inflate, ratio: DEFLATE_RATIO },
};
const LEVEL_COUNT_AT = 40;
const GLOBAL_DATA_INDEX_AT = 64;
const LEVEL_INDEX_AT = 80;
const FIRST_HDR_ASTC = 1000066000;
/** The UINT and SINT formats of under 32 bits. Their values count things, and none stands for 1. */
// prettier-ignore
const INTEGER_FORMATS = [13, 14, 20, 21, 27, 28, 34, 41, 42, 48, 55, 62, 68, 74, 75, 81, 82, 88, 95, 96, 127];

/** The library would only say that an offset is out of bounds. */
function checkComplete(bytes: Uint8Array): void {
  const levels = new Reader(bytes, LEVEL_COUNT_AT).u32() || 1;
  const index = new Reader(bytes, LEVEL_INDEX_AT);
  for (let level = 0; level < levels; level++) {
    const [offset, length] = Array.from({ length: 3 }, index.u64);
    new Reader(bytes, offset).skip(length);
  }
}

/** The elements of one layer of a level, out of any supercompression. */
function storedLayers(
  file: KTX2Container,
  format: TexelFormat,
  size: LevelSize,
): (index: number) => Uint8Array {
  const { level, width, height, layers } = size;
  const scheme = SCHEMES[file.supercompressionScheme];
  if (!scheme)
    throw new InputError(`its supercompression, number ${file.supercompressionScheme}, is not supported`);
  const layerBytes = surfaceBytesOf(format, width, height);
  checkPictureSize(width, height, (layers * layerBytes) / (width * height));
  const { levelData, uncompressedByteLength } = file.levels[level];
  if (scheme.ratio > 1 && uncompressedByteLength !== layers * layerBytes)
    throw new InputError(`it is damaged: level ${level} has the wrong size`);
  checkCanHold(levelData.length, layers * layerBytes, scheme.ratio);
  return (index) =>
    new Reader(scheme.unpack(levelData, layers * layerBytes), index * layerBytes).take(layerBytes);
}

function sizeOfLevel(file: KTX2Container, level: number): LevelSize {
  return {
    level,
    width: shrunk(file.pixelWidth, level),
    height: shrunk(file.pixelHeight, level),
    layers: (file.layerCount || 1) * (file.faceCount || 1) * shrunk(file.pixelDepth, level),
  };
}

function storedContent(file: KTX2Container, size: LevelSize): Pick<Texture, 'format' | 'layer'> {
  const format = formatOfCode(VULKAN, file.vkFormat);
  if (format) return { format, layer: storedLayers(file, format, size) };
  if (file.vkFormat >= FIRST_HDR_ASTC && file.vkFormat < FIRST_HDR_ASTC + ASTC_SIZES.length)
    throw new InputError('it holds HDR blocks of ASTC or UASTC, which are not supported');
  throw new InputError(`its format, VkFormat ${file.vkFormat}, is not supported`);
}

/** Basis Universal has no VkFormat. The descriptor's colour model tells its two kinds apart. */
function basisContent(file: KTX2Container, bytes: Uint8Array, size: LevelSize): Content {
  const [{ colorModel, samples }] = file.dataFormatDescriptor;
  const channelIds = samples.map(({ channelType }) => channelType & 15);
  if (colorModel === KHR_DF_MODEL_UASTC)
    // A UASTC block has the size of an ASTC one.
    return uastcContent(channelIds, size, storedLayers(file, texelFormats['astc-4x4'], size));
  if (colorModel !== KHR_DF_MODEL_ETC1S || file.supercompressionScheme !== KHR_SUPERCOMPRESSION_BASISLZ)
    throw new InputError(`its colour model, number ${colorModel}, is not supported; ETC1S and UASTC are`);
  const index = new Reader(bytes, GLOBAL_DATA_INDEX_AT);
  const globalData = new Reader(bytes, index.u64()).take(index.u64());
  const layerCounts = file.levels.map((_, level) => sizeOfLevel(file, level).layers);
  return etc1sContent(channelIds, size, {
    globalData,
    layerCounts,
    levelData: file.levels[size.level].levelData,
  });
}

function openLevel(
  bytes: Uint8Array,
  level: number,
): { file: KTX2Container; size: LevelSize & { levels: number } } {
  checkComplete(bytes);
  const file = read(bytes);
  checkPictureSize(file.pixelWidth, file.pixelHeight || 1);
  checkChoice('level', level, file.levels.length);
  return { file, size: { ...sizeOfLevel(file, level), levels: file.levels.length } };
}

/** The letters of KTXorientation say which way x and y run: right or left, then down or up. */
function orientationOf({ keyValue }: KTX2Container): Orientation {
  const [across, down] = keyValue.KTXorientation ?? 'rd';
  return { flipX: across === 'l', flipY: down === 'u' };
}

/** A level's elements as they are stored, and what would turn them upright. */
export function readKtx2(bytes: Uint8Array, level = 0): Texture & Orientation {
  const { file, size } = openLevel(bytes, level);
  if (file.vkFormat === 0)
    throw new InputError("it holds Basis Universal data, which is not a GPU's own format");
  return { ...size, ...orientationOf(file), ...storedContent(file, size) };
}

export function decodeKtx2(bytes: Uint8Array, { level = 0, layer, upright }: Selection): Picture {
  const { file, size } = openLevel(bytes, level);
  const content = file.vkFormat === 0 ? basisContent(file, bytes, size) : storedContent(file, size);
  const picture = pictureOfTexture({ ...size, ...content }, layer);
  const channels = INTEGER_FORMATS.includes(file.vkFormat)
    ? picture.channels.map(({ name }) => ({ name }))
    : picture.channels;
  const orientation = orientationOf(file);
  const stored = { ...picture, channels, isMirrored: orientation.flipX || orientation.flipY };
  return upright ? oriented(stored, orientation) : stored;
}

export function encodeKtx2(planes: Plane[], warn: Warn): Uint8Array {
  const { name, elements } = packPlanes(planes, warn);
  const { samples, bytes } = texelFormats[name];
  const [pixelHeight, pixelWidth] = planes[0].field.shape;
  const container = createDefaultContainer();
  const [RGBSDA, LINEAR, ALPHA, SIGNED, FLOAT] = [1, 1, 15, 0x40, 0x80];
  Object.assign(container.dataFormatDescriptor[0], {
    colorModel: RGBSDA,
    transferFunction: LINEAR,
    bytesPlane: [bytes, 0, 0, 0, 0, 0, 0, 0],
    samples: samples.map((sample, at) => {
      const { kind, bits, offset } = sample;
      const top = bits === 32 ? 1 : whiteOfSample(sample);
      return {
        bitOffset: offset,
        bitLength: bits - 1,
        channelType: (at === 3 ? ALPHA : at) | { unsigned: 0, signed: SIGNED, float: SIGNED | FLOAT }[kind],
        samplePosition: [0, 0, 0, 0],
        sampleLower: { unsigned: 0, signed: -top, float: floatToBits(-1) }[kind],
        sampleUpper: kind === 'float' ? floatToBits(1) : top,
      };
    }),
  });
  return write({
    ...container,
    vkFormat: FORMAT_CODES[name][VULKAN][0] as KTX2Container['vkFormat'],
    typeSize: samples[0].bits / 8,
    pixelWidth,
    pixelHeight,
    levelCount: 1,
    levels: [{ levelData: elements as Uint8Array<ArrayBuffer>, uncompressedByteLength: elements.length }],
  });
}
