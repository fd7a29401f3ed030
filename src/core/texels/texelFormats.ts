import type { Dtype } from '../field';
import type { Codec } from './block';

/** A `float` of 10 or 11 bits is a half without its sign and its lowest bits. */
export type SampleKind = 'unsigned' | 'signed' | 'float';

export interface Sample {
  name: string;
  kind: SampleKind;
  bits: number;
  /** From the element's lowest bit. Only a format without a codec is read by it. */
  offset: number;
}

export type CodecName =
  | 'bc1'
  | 'bc2'
  | 'bc3'
  | 'bc4'
  | 'bc5'
  | 'bc6h'
  | 'bc7'
  | 'rgb9e5'
  | 'etc2'
  | 'etc2a1'
  | 'etc2a8'
  | 'eacR11'
  | 'eacRg11'
  | 'astc';

/** How a GPU stores an element: one texel, or one compressed block. */
export interface TexelFormat {
  bytes: number;
  /** An element's size in texels. */
  blockWidth: number;
  blockHeight: number;
  /** In the order R, G, B, A, however they are stored. */
  samples: Sample[];
  /** One of the shared codecs, by its name, or the format's own. */
  codec?: CodecName | Codec;
}

const ORDER = ['R', 'G', 'B', 'Y', 'A', 'depth', 'stencil'];

/** `layout` lists the fields from the lowest bit up. X is padding, and a stencil is always an integer. */
export function plain(kind: SampleKind, layout: string): TexelFormat {
  let end = 0;
  const fields = layout.split(' ').map((field): Sample => {
    const [, name, bits] = /(\D+)(\d+)/.exec(field)!;
    const offset = end;
    end += Number(bits);
    return { name, kind: name === 'stencil' ? 'unsigned' : kind, bits: Number(bits), offset };
  });
  return { bytes: end / 8, blockWidth: 1, blockHeight: 1, samples: inUsualOrder(fields) };
}

export function inUsualOrder(samples: Sample[]): Sample[] {
  return ORDER.flatMap((name) => samples.filter((sample) => sample.name === name));
}

export function block(
  codec: CodecName | Codec,
  bytes: number,
  kind: SampleKind,
  layout: string,
): TexelFormat {
  return { ...plain(kind, layout), codec, bytes, blockWidth: 4, blockHeight: 4 };
}

const RGBA8 = 'R8 G8 B8 A8';

/** In the order of their numbers in VkFormat. */
// prettier-ignore
export const ASTC_SIZES = [
  '4x4', '5x4', '5x5', '6x5', '6x6', '8x5', '8x6', '8x8', '10x5', '10x6', '10x8', '10x10', '12x10', '12x12',
];

function astc(size: string): TexelFormat {
  const [blockWidth, blockHeight] = size.split('x').map(Number);
  return { ...block('astc', 16, 'unsigned', RGBA8), blockWidth, blockHeight };
}

/** Links hold these names, and programs their positions: add new ones at the end. */
export const texelFormats: Record<string, TexelFormat> = {
  rgba8: plain('unsigned', RGBA8),
  bgra8: plain('unsigned', 'B8 G8 R8 A8'),
  r8: plain('unsigned', 'R8'),
  r16: plain('unsigned', 'R16'),
  rgba16: plain('unsigned', 'R16 G16 B16 A16'),
  r16f: plain('float', 'R16'),
  rgba16f: plain('float', 'R16 G16 B16 A16'),
  r32f: plain('float', 'R32'),
  rgba32f: plain('float', 'R32 G32 B32 A32'),
  bc1: block('bc1', 8, 'unsigned', RGBA8),
  bc2: block('bc2', 16, 'unsigned', RGBA8),
  bc3: block('bc3', 16, 'unsigned', RGBA8),
  bc4: block('bc4', 8, 'unsigned', 'R8'),
  bc4s: block('bc4', 8, 'signed', 'R8'),
  bc5: block('bc5', 16, 'unsigned', 'R8 G8'),
  bc5s: block('bc5', 16, 'signed', 'R8 G8'),
  bc6h: block('bc6h', 16, 'unsigned', 'R16 G16 B16'),
  bc6hs: block('bc6h', 16, 'signed', 'R16 G16 B16'),
  bc7: block('bc7', 16, 'unsigned', RGBA8),
  rg8: plain('unsigned', 'R8 G8'),
  rg16: plain('unsigned', 'R16 G16'),
  rg16f: plain('float', 'R16 G16'),
  rg32f: plain('float', 'R32 G32'),
  b5g6r5: plain('unsigned', 'B5 G6 R5'),
  b5g5r5a1: plain('unsigned', 'B5 G5 R5 A1'),
  bgra4: plain('unsigned', 'B4 G4 R4 A4'),
  rgb10a2: plain('unsigned', 'R10 G10 B10 A2'),
  bgr10a2: plain('unsigned', 'B10 G10 R10 A2'),
  rg11b10f: plain('float', 'R11 G11 B10'),
  rgb9e5: { ...plain('float', 'R32 G32 B32'), codec: 'rgb9e5', bytes: 4 },
  d16: plain('unsigned', 'depth16'),
  d24s8: plain('unsigned', 'depth24 stencil8'),
  d32f: plain('float', 'depth32'),
  d32fs8: plain('float', 'depth32 stencil8 X24'),
  r8s: plain('signed', 'R8'),
  rg8s: plain('signed', 'R8 G8'),
  rgba8s: plain('signed', RGBA8),
  r16s: plain('signed', 'R16'),
  rg16s: plain('signed', 'R16 G16'),
  rgba16s: plain('signed', 'R16 G16 B16 A16'),
  r32u: plain('unsigned', 'R32'),
  rg32u: plain('unsigned', 'R32 G32'),
  rgba32u: plain('unsigned', 'R32 G32 B32 A32'),
  r32s: plain('signed', 'R32'),
  rg32s: plain('signed', 'R32 G32'),
  rgba32s: plain('signed', 'R32 G32 B32 A32'),
  a8: plain('unsigned', 'A8'),
  bgrx8: plain('unsigned', 'B8 G8 R8 X8'),
  d24: plain('unsigned', 'depth24 X8'),
  rgb8: plain('unsigned', 'R8 G8 B8'),
  bgr8: plain('unsigned', 'B8 G8 R8'),
  rgb16: plain('unsigned', 'R16 G16 B16'),
  rgb16f: plain('float', 'R16 G16 B16'),
  rgb32f: plain('float', 'R32 G32 B32'),
  bc1rgb: block('bc1', 8, 'unsigned', 'R8 G8 B8'),
  'etc2-rgb': block('etc2', 8, 'unsigned', 'R8 G8 B8'),
  'etc2-rgba1': block('etc2a1', 8, 'unsigned', RGBA8),
  'etc2-rgba': block('etc2a8', 16, 'unsigned', RGBA8),
  'eac-r11': block('eacR11', 8, 'unsigned', 'R11'),
  'eac-r11s': block('eacR11', 8, 'signed', 'R11'),
  'eac-rg11': block('eacRg11', 16, 'unsigned', 'R11 G11'),
  'eac-rg11s': block('eacRg11', 16, 'signed', 'R11 G11'),
  ...Object.fromEntries(ASTC_SIZES.map((size) => [`astc-${size}`, astc(size)])),
};

/** The dtype that a sample decodes to. BC6H's `kind` says whether its halves can be negative. */
export function dtypeOfSample({ kind, bits }: Sample, codec?: TexelFormat['codec']): Dtype {
  if (kind === 'float' || codec === 'bc6h') return bits > 16 ? 'f32' : 'f16';
  return `${kind === 'signed' ? 'i' : 'u'}${bits > 16 ? 32 : bits > 8 ? 16 : 8}`;
}

/** The stored value that stands for 1. */
export function whiteOfSample({ kind, bits }: Sample, codec?: TexelFormat['codec']): number {
  return kind === 'float' || codec === 'bc6h' ? 1 : 2 ** (kind === 'signed' ? bits - 1 : bits) - 1;
}

export function surfaceBytesOf(
  { bytes, blockWidth, blockHeight }: TexelFormat,
  width: number,
  height: number,
): number {
  return Math.ceil(width / blockWidth) * Math.ceil(height / blockHeight) * bytes;
}
