import {
  ASTC_SIZES,
  dtypeOfSample,
  texelFormats,
  whiteOfSample,
  type Sample,
  type TexelFormat,
} from '../core/texels/texelFormats';
import { bytesOf, fieldFromBytes } from '../core/field';
import { decodeSurface } from '../core/texels/surface';
import { numberToHalf } from '../core/half';
import { checkPictureSize, gatherPlane, type Channel, type Picture, type Plane } from './picture';
import { commonDtype, filledField, fitChannels, interleave, rangeOf, type Warn } from './planes';
import { stored } from './storing';

// What DDS and KTX2 share.

/** One level of a texture, with its elements as a GPU holds them in plain rows. */
export interface Texture<Elements = Uint8Array> {
  format: TexelFormat;
  width: number;
  height: number;
  levels: number;
  layers: number;
  layer(index: number): Elements;
}

/** Elements that must be transcoded first arrive later. */
export type AnyTexture = Texture<Uint8Array | Promise<Uint8Array>>;

/** Each format's numbers in DXGI_FORMAT and in VkFormat. The first is written; sRGB and typeless ones read alike. */
// prettier-ignore
export const FORMAT_CODES: Record<string, [dxgi: number[], vulkan: number[]]> = {
  r8: [[61, 60, 62], [9, 13, 15, 127]],
  rg8: [[49, 48, 50], [16, 20, 22]],
  rgb8: [[], [23, 27, 29]],
  bgr8: [[], [30, 34, 36]],
  rgba8: [[28, 27, 29, 30], [37, 41, 43, 51, 55, 57]],
  bgra8: [[87, 90, 91], [44, 48, 50]],
  bgrx8: [[88, 92, 93], []],
  a8: [[65], []],
  r8s: [[63, 64], [10, 14]],
  rg8s: [[51, 52], [17, 21]],
  rgba8s: [[31, 32], [38, 42]],
  r16: [[56, 53, 57], [70, 74]],
  rg16: [[35, 33, 36], [77, 81]],
  rgb16: [[], [84, 88]],
  rgba16: [[11, 12], [91, 95]],
  r16s: [[58, 59], [71, 75]],
  rg16s: [[37, 38], [78, 82]],
  rgba16s: [[13, 14], [92, 96]],
  r16f: [[54], [76]],
  rg16f: [[34], [83]],
  rgb16f: [[], [90]],
  rgba16f: [[10, 9], [97]],
  r32u: [[42], [98]],
  rg32u: [[17], [101]],
  rgba32u: [[3], [107]],
  r32s: [[43], [99]],
  rg32s: [[18], [102]],
  rgba32s: [[4], [108]],
  r32f: [[41, 39], [100]],
  rg32f: [[16, 15], [103]],
  rgb32f: [[6, 5], [106]],
  rgba32f: [[2, 1], [109]],
  b5g6r5: [[85], [4]],
  b5g5r5a1: [[86], [8]],
  bgra4: [[115], [1000340000]],
  rgb10a2: [[24, 23, 25], [64, 68]],
  bgr10a2: [[], [58, 62]],
  rg11b10f: [[26], [122]],
  rgb9e5: [[67], [123]],
  d16: [[55], [124]],
  d24s8: [[45, 44, 47], []],
  d24: [[46], [125]],
  d32f: [[40], [126]],
  d32fs8: [[20, 19, 21, 22], [130]],
  bc1: [[71, 70, 72], [133, 134]],
  bc1rgb: [[], [131, 132]],
  bc2: [[74, 73, 75], [135, 136]],
  bc3: [[77, 76, 78], [137, 138]],
  bc4: [[80, 79], [139]],
  bc4s: [[81], [140]],
  bc5: [[83, 82], [141]],
  bc5s: [[84], [142]],
  bc6h: [[95, 94], [143]],
  bc6hs: [[96], [144]],
  bc7: [[98, 97, 99], [145, 146]],
  'etc2-rgb': [[], [147, 148]],
  'etc2-rgba1': [[], [149, 150]],
  'etc2-rgba': [[], [151, 152]],
  'eac-r11': [[], [153]],
  'eac-r11s': [[], [154]],
  'eac-rg11': [[], [155]],
  'eac-rg11s': [[], [156]],
  ...Object.fromEntries(ASTC_SIZES.map((size, at) => [`astc-${size}`, [[], [157 + 2 * at, 158 + 2 * at]]])),
};

export const [DXGI, VULKAN] = [0, 1];

export function formatOfCode(api: number, code: number): TexelFormat | undefined {
  const name = Object.keys(FORMAT_CODES).find((each) => FORMAT_CODES[each][api].includes(code));
  return name === undefined ? undefined : texelFormats[name];
}

function channelsOf({ samples, codec }: TexelFormat): Channel[] {
  return samples.map((sample) => {
    const counts =
      sample.bits === 32 || sample.name === 'stencil' || dtypeOfSample(sample, codec).startsWith('f');
    return { name: sample.name, white: counts ? undefined : whiteOfSample(sample) };
  });
}

/** Whether a typed array over the elements has this sample as one of its numbers. */
function isWholeNumber({ bits, offset }: Sample, { bytes, codec }: TexelFormat): boolean {
  return !codec && [8, 16, 32].includes(bits) && offset % bits === 0 && (8 * bytes) % bits === 0;
}

export function pictureOfTexture(texture: AnyTexture, layer = 0): Picture {
  const { format, width, height, levels, layers } = texture;
  checkPictureSize(width, height, (format.samples.length * format.samples[0].bits) / 8);
  const read: Picture['read'] = async (wanted, progress) => {
    const elements = await texture.layer(layer);
    const samples = wanted.map((channel) => format.samples[channel]);
    if (samples.every((sample) => isWholeNumber(sample, format))) {
      return samples.map((sample) => {
        const stride = (8 * format.bytes) / sample.bits;
        const numbers = fieldFromBytes(dtypeOfSample(sample), [height, width, stride], elements);
        return gatherPlane(numbers, width, height, sample.offset / sample.bits, stride);
      });
    }
    const planes = decodeSurface(elements, format, width, height, progress);
    return wanted.map((channel) => planes[channel]);
  };
  return { width, height, levels, layers, channels: channelsOf(format), read };
}

/** The plain format that keeps these planes' values, and the elements in it. Three colours gain a full alpha. */
export function packPlanes(planes: Plane[], warn: Warn): { name: string; elements: Uint8Array } {
  const kept = fitChannels(planes, [1, 2, 3, 4], warn);
  const dtype = commonDtype(kept.map(({ field }) => field));
  const full = dtype === 'f16' ? numberToHalf(1) : dtype.endsWith('32') ? 1 : rangeOf(dtype)[1];
  const isNormalised = !/f|32/.test(dtype);
  const fields = stored(
    kept,
    ({ white }) => (white && isNormalised ? { dtype, from: white, to: full } : { dtype }),
    warn,
  );
  if (fields.length === 3) fields.push(filledField(dtype, fields[0].shape, full));
  const name = Object.keys(FORMAT_CODES).find((each) => {
    const { samples } = texelFormats[each];
    return samples.length === fields.length && dtypeOfSample(samples[0]) === dtype;
  })!;
  return { name, elements: bytesOf(interleave(fields)) };
}
