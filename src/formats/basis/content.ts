import { InputError } from '../../core/errors';
import { texelFormats, type TexelFormat } from '../../core/texels/texelFormats';
import { Reader } from '../binary';
import { checkPictureSize } from '../picture';
import type { AnyTexture } from '../texture';
import type { Etc1sImage, LevelSize, Slice } from './parts';

// Basis Universal inside KTX2, after the KTX 2.0 specification. The transcoder loads only when texels are read.

export type Content = Pick<AnyTexture, 'format' | 'layer'>;

/** By the descriptor's channel ids: which of the transcoder's channels hold the picture's R, G, B and A. */
type Sources = Record<string, string | undefined>;
const UASTC_SOURCES: Sources = { 0: 'RGB', 3: 'RGBA', 4: 'R', 5: 'RA', 6: 'RG' };
const ETC1S_SOURCES: Sources = { 0: 'RGB', '0,15': 'RGBA', 3: 'R', '3,4': 'RA' };

const IMAGE_BYTES = 20;
const PREDICTED_FLAG = 2;

/** The transcoder's RGBA, read as the channels that the file says it holds. Any other ids give all four. */
function transcodedFormat(sources: Sources, channelIds: number[], { width, height }: LevelSize): TexelFormat {
  const { rgba8 } = texelFormats;
  checkPictureSize(width, height, rgba8.bytes);
  const samples = Array.from(sources[channelIds.join()] ?? 'RGBA', (source, at) => ({
    ...rgba8.samples[at],
    offset: 8 * 'RGBA'.indexOf(source),
  }));
  return { ...rgba8, samples };
}

export function uastcContent(
  channelIds: number[],
  size: LevelSize,
  blocksOf: (layer: number) => Uint8Array,
): Content {
  return {
    format: transcodedFormat(UASTC_SOURCES, channelIds, size),
    layer: async (index) => (await import('./transcode')).transcodeUastc(blocksOf(index), size),
  };
}

function readImage(reader: Reader): Etc1sImage {
  const slice = (): Slice => ({ offset: reader.u32(), length: reader.u32() });
  return { predicted: (reader.u32() & PREDICTED_FLAG) !== 0, colour: slice(), alpha: slice() };
}

/** The global data is read here, since KTX-Parse takes it to describe only one image for each level. */
export function etc1sContent(
  channelIds: number[],
  size: LevelSize,
  {
    globalData,
    layerCounts,
    levelData,
  }: { globalData: Uint8Array; layerCounts: number[]; levelData: Uint8Array },
): Content {
  const reader = new Reader(globalData);
  const [endpointCount, selectorCount] = [reader.u16(), reader.u16()];
  const lengths = Array.from({ length: 4 }, reader.u32);
  const imagesByLevel = layerCounts.map((count) => reader.take(IMAGE_BYTES * count));
  const [endpoints, selectors, tables] = lengths.map((length) => reader.take(length));
  const imageReader = new Reader(imagesByLevel[size.level]);
  const images = Array.from({ length: size.layers }, () => readImage(imageReader));
  const fits = ({ offset, length }: Slice) => offset + length <= levelData.length;
  if (!images.every(({ colour, alpha }) => fits(colour) && fits(alpha)))
    throw new InputError(`it is damaged: an image lies outside level ${size.level}`);
  const isVideo = images.some(({ predicted }) => predicted);
  const codebooks = { endpointCount, endpoints, selectorCount, selectors, tables, isVideo };
  return {
    format: transcodedFormat(ETC1S_SOURCES, channelIds, size),
    async layer(index) {
      const keyFrame = images.findLastIndex(({ predicted }, at) => at <= index && !predicted);
      if (keyFrame < 0) throw new InputError('it is damaged: its video does not begin with a whole frame');
      const { transcodeEtc1s } = await import('./transcode');
      return transcodeEtc1s(codebooks, levelData, images.slice(keyFrame, index + 1), size);
    },
  };
}
