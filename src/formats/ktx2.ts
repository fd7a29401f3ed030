import { createDefaultContainer, read, write, type KTX2Container } from 'ktx-parse';
import { InputError } from '../core/errors';
import { floatToBits } from '../core/float';
import { surfaceBytesOf, texelFormats, whiteOfSample } from '../core/texels/texelFormats';
import { Reader } from './binary';
import { checkCanHold, DEFLATE_RATIO, inflate } from './inflate';
import { checkChoice, checkPictureSize, shrunk, type Picture, type Plane, type Selection } from './picture';
import type { Warn } from './planes';
import { FORMAT_CODES, formatOfCode, packPlanes, pictureOfTexture, VULKAN } from './texture';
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
const LEVEL_INDEX_AT = 80;

/** The library would only say that an offset is out of bounds. */
function checkComplete(bytes: Uint8Array): void {
  const levels = new Reader(bytes, LEVEL_COUNT_AT).u32() || 1;
  const index = new Reader(bytes, LEVEL_INDEX_AT);
  for (let level = 0; level < levels; level++) {
    const [offset, length] = Array.from({ length: 3 }, index.u64);
    new Reader(bytes, offset).skip(length);
  }
}

/** Rows come in stored order, whatever KTXorientation says. */
export function decodeKtx2(bytes: Uint8Array, { level = 0, layer }: Selection): Picture {
  checkComplete(bytes);
  const file = read(bytes);
  const scheme = SCHEMES[file.supercompressionScheme];
  if (file.vkFormat === 0)
    throw new InputError('it holds Basis Universal data, which is not supported; transcode it first');
  const format = formatOfCode(VULKAN, file.vkFormat);
  if (!format) throw new InputError(`its format, VkFormat ${file.vkFormat}, is not supported`);
  if (!scheme)
    throw new InputError(`its supercompression, number ${file.supercompressionScheme}, is not supported`);
  checkPictureSize(file.pixelWidth, file.pixelHeight || 1);
  checkChoice('level', level, file.levels.length);

  const [width, height] = [shrunk(file.pixelWidth, level), shrunk(file.pixelHeight, level)];
  const layers = (file.layerCount || 1) * (file.faceCount || 1) * shrunk(file.pixelDepth, level);
  const layerBytes = surfaceBytesOf(format, width, height);
  checkPictureSize(width, height, (layers * layerBytes) / (width * height));
  const { levelData, uncompressedByteLength } = file.levels[level];
  if (scheme.ratio > 1 && uncompressedByteLength !== layers * layerBytes)
    throw new InputError(`it is damaged: level ${level} has the wrong size`);
  checkCanHold(levelData.length, layers * layerBytes, scheme.ratio);
  return pictureOfTexture(
    {
      format,
      width,
      height,
      layers,
      levels: file.levels.length,
      layer: (index) =>
        new Reader(scheme.unpack(levelData, layers * layerBytes), index * layerBytes).take(layerBytes),
    },
    layer,
  );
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
