import type { Dtype } from '../../core/field';
import type { TextureBinding } from './variables';

/** How a texture's texels lie in a field. */
export interface TexelLayout {
  dtype: Dtype;
  channels: number;
  /** The stored value that stands for 1, in a normalised format. */
  white?: number;
}

/** A packed format, such as rgb10a2unorm, is one `u32` to a texel. */
export function texelLayoutOf(format: string): TexelLayout {
  const [, letters, bits, encoding] =
    /^(r|rg|rgba|bgra)(8|16|32)(unorm|snorm|uint|sint|float)$/.exec(format) ?? [];
  if (!letters) return { dtype: 'u32', channels: 1 };
  const signed = encoding.startsWith('s');
  return {
    dtype: `${encoding === 'float' ? 'f' : signed ? 'i' : 'u'}${bits}` as Dtype,
    channels: letters.length,
    white: encoding.endsWith('norm') ? 2 ** (Number(bits) - Number(signed)) - 1 : undefined,
  };
}

const CHANNEL_NAMES: Record<number, string | undefined> = { 1: 'r', 2: 'rg', 4: 'rgba' };

/** A format's ending, by the field's dtype and the type that the program samples. */
const ENCODINGS: Record<string, string | undefined> = {
  'u8 u32': '8uint',
  'u8 f32': '8unorm',
  'i8 i32': '8sint',
  'i8 f32': '8snorm',
  'u16 u32': '16uint',
  'i16 i32': '16sint',
  'f16 f32': '16float',
  'u32 u32': '32uint',
  'i32 i32': '32sint',
  'f32 f32': '32float',
  'f32 u32': '32uint',
};

/** The format in which a program that samples this type sees a field's bytes, if there is one. */
export function sampledFormat(dtype: Dtype, channels: number, sampled: string): GPUTextureFormat | undefined {
  const [prefix, encoding] = [CHANNEL_NAMES[channels], ENCODINGS[`${dtype} ${sampled}`]];
  return prefix && encoding ? ((prefix + encoding) as GPUTextureFormat) : undefined;
}

export interface Extent {
  width: number;
  height: number;
  /** Or a volume's slices, or a cube's faces. */
  layers: number;
  channels: number;
}

export function isLayered({ view }: TextureBinding): boolean {
  return view !== '1d' && view !== '2d';
}

/** Reads a field's shape as a texture's. The last axis may be left out where there is one channel. */
export function extentOf(shape: readonly number[], binding: TextureBinding): Extent {
  const isRow = binding.view === '1d' && (shape.length === 1 || (shape.length === 2 && shape[0] > 1));
  const isOneLayer = shape.length < (isLayered(binding) ? 3 : 4);
  const [layers, height, width = 0, channels = 1] = [...(isRow ? [1, 1] : isOneLayer ? [1] : []), ...shape];
  return { width, height, layers, channels };
}

export function dimensionOf({ view }: TextureBinding): GPUTextureDimension {
  return view === '1d' || view === '3d' ? view : '2d';
}

/** What keeps an extent from being a texture of this kind, if anything. */
export function extentFault(
  { width, height, layers }: Extent,
  { view }: TextureBinding,
  limits: GPUSupportedLimits,
): string | undefined {
  const longest =
    view === '3d'
      ? limits.maxTextureDimension3D
      : view === '1d'
        ? limits.maxTextureDimension1D
        : limits.maxTextureDimension2D;
  const mostLayers = view === '3d' ? longest : limits.maxTextureArrayLayers;
  if (width * height * layers === 0) return 'that needs a height and a width';
  if (Math.max(width, height) > longest) return `this GPU takes at most ${longest} a side`;
  if (layers > mostLayers) return `this GPU takes at most ${mostLayers} layers`;
  if (view === '1d' && height * layers > 1) return 'that has one row';
  if (view === '2d' && layers > 1) return 'that has one layer';
  if (view === 'cube' && (width !== height || layers !== 6)) return 'a cube is [6, side, side, channels]';
  if (view === 'cube-array' && (width !== height || layers % 6 !== 0)) return 'each cube is 6 square layers';
  return undefined;
}
