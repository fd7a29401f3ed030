import { InputError } from '../core/errors';
import { own } from '../core/records';
import { texelFormats, type SampleKind, type TexelFormat } from '../core/texels/texelFormats';
import { formatOfMasks } from './bitMasks';
import type { SampleType } from './picture';
import { DXGI, formatOfCode } from './texture';

// What a DDS header says of its texels: by DXGI_FORMAT, or by Direct3D 9's DDS_PIXELFORMAT.

export interface DdsFormat {
  format: TexelFormat;
  /** The values are plain integers, and not shares of 1. */
  integer?: boolean;
  /** What the bits may be, if the format is typeless. */
  typeless?: SampleType[];
  /** The values are indices, and a palette follows the header. */
  indexed?: boolean;
}

/** The DXGI formats that each typeless one can be viewed as. Those with a single meaning are left out. */
const FAMILIES: Record<number, Partial<Record<SampleType, number>> | undefined> = {
  1: { float: 2, uint: 3, sint: 4 },
  5: { float: 6, uint: 7, sint: 8 },
  9: { float: 10, unorm: 11, uint: 12, snorm: 13, sint: 14 },
  15: { float: 16, uint: 17, sint: 18 },
  27: { unorm: 28, uint: 30, snorm: 31, sint: 32 },
  33: { float: 34, unorm: 35, uint: 36, snorm: 37, sint: 38 },
  39: { float: 41, uint: 42, sint: 43 },
  48: { unorm: 49, uint: 50, snorm: 51, sint: 52 },
  53: { float: 54, unorm: 56, uint: 57, snorm: 58, sint: 59 },
  60: { unorm: 61, uint: 62, snorm: 63, sint: 64 },
  79: { unorm: 80, snorm: 81 },
  82: { unorm: 83, snorm: 84 },
};

function retyped(format: TexelFormat, kind: SampleKind): TexelFormat {
  return { ...format, samples: format.samples.map((sample) => ({ ...sample, kind })) };
}

/** DXGI formats that no other container or console has a name for. */
const ONLY_IN_DDS: Record<number, TexelFormat | undefined> = {
  7: retyped(texelFormats.rgb32f, 'unsigned'),
  8: retyped(texelFormats.rgb32f, 'signed'),
  191: formatOfMasks(16, { R: 0xf000, G: 0xf00, B: 0xf0, A: 0xf }),
};

export function dxgiFormat(stored: number, typed?: SampleType): DdsFormat {
  const family = FAMILIES[stored];
  const typeless = family && (Object.keys(family) as SampleType[]);
  const code = family && typed ? family[typed] : stored;
  if (code === undefined)
    throw new InputError(`its typeless format cannot be ${typed}, only ${typeless!.join(', ')}`);
  const format = ONLY_IN_DDS[code] ?? formatOfCode(DXGI, code);
  if (!format) throw new InputError(`its format, DXGI ${code}, is not supported`);
  const integer = Object.values(FAMILIES).some((views) => views!.uint === code || views!.sint === code);
  return { format, integer, typeless };
}

export const FOUR_CC = 0x4;
const [HAS_ALPHA, ALPHA_ONLY, PALETTE, YUV] = [0x1, 0x2, 0x20, 0x200];
const [LUMINANCE, BUMP_LUMINANCE, SIGNED] = [0x20000, 0x40000, 0x80000];

/**
 * Direct3D 9 names a format by four letters, or by a number in their place. RXGB and the other
 * variants of DXT5 and ATI2 that put channels in other places come as they are stored.
 */
// prettier-ignore
const BY_FOUR_CC: Record<string, string> = {
  DXT1: 'bc1', DXT2: 'bc2', DXT3: 'bc2', DXT4: 'bc3', DXT5: 'bc3',
  RXGB: 'bc3', RxBG: 'bc3', RBxG: 'bc3', RGxB: 'bc3', xRBG: 'bc3', xGBR: 'bc3', xGxR: 'bc3', A2D5: 'bc3',
  ATI1: 'bc4', BC4U: 'bc4', BC4S: 'bc4s', ATI2: 'bc5', A2XY: 'bc5', BC5U: 'bc5', BC5S: 'bc5s',
  BC6H: 'bc6h', BC7L: 'bc7', 'BC7\0': 'bc7',
  20: 'bgr8', 21: 'bgra8', 22: 'bgrx8', 23: 'b5g6r5', 25: 'b5g5r5a1', 26: 'bgra4', 28: 'a8',
  31: 'rgb10a2', 32: 'rgba8', 34: 'rg16', 35: 'bgr10a2', 36: 'rgba16', 50: 'r8', 60: 'rg8s', 63: 'rgba8s', 64: 'rg16s',
  70: 'd16', 80: 'd16', 81: 'r16', 82: 'd32f', 110: 'rgba16s',
  111: 'r16f', 112: 'rg16f', 113: 'rgba16f', 114: 'r32f', 115: 'rg32f', 116: 'rgba32f',
};

/**
 * Direct3D 9's grey has 8 or 16 bits. Pillow writes masks, and at times a size, that fit none of its formats,
 * over a byte of grey and perhaps one of alpha.
 */
function greyFormat(flags: number, bits: number, [grey, , , alpha]: number[]): TexelFormat {
  const hasAlpha = Boolean(flags & HAS_ALPHA);
  const isSound = bits <= 16 && grey > 0 && Math.max(grey, hasAlpha ? alpha : 0) < 2 ** bits;
  if (isSound) return formatOfMasks(bits, { Y: grey, A: hasAlpha ? alpha : 0 });
  return formatOfMasks(hasAlpha ? 16 : 8, { Y: 0xff, A: 0xff00 });
}

export function legacyFormat(flags: number, fourCc: string, bits: number, masks: number[]): DdsFormat {
  if (flags & FOUR_CC) {
    const format = own(texelFormats, own(BY_FOUR_CC, fourCc) ?? '');
    if (!format) throw new InputError(`its format, ${JSON.stringify(fourCc)}, is not supported`);
    return { format };
  }
  if (flags & PALETTE && bits === 8) return { format: texelFormats.r8, indexed: true };
  if (flags & (PALETTE | YUV | BUMP_LUMINANCE))
    throw new InputError('it holds YUV, bump and luminance, or a palette with alpha, which is not supported');

  const [R, G, B, A] = masks;
  // Direct3D 9's only format with one channel of 32 bits is a float.
  if (bits === 32 && R === 0xffffffff) return { format: texelFormats.r32f };
  if (flags & LUMINANCE) return { format: greyFormat(flags, bits, masks) };
  if (flags & SIGNED) return { format: formatOfMasks(bits, { R, G, B, A }, 'signed') };
  const alpha = flags & (HAS_ALPHA | ALPHA_ONLY) ? A : 0;
  // D3DX exchanges the red and blue masks of the two formats with 10 bits, and Microsoft's loaders expect that.
  if (G === 0xffc00) return { format: formatOfMasks(bits, { R: B, G, B: R, A }) };
  return { format: formatOfMasks(bits, { R, G, B, A: alpha }) };
}
