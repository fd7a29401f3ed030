import { InputError } from '../../core/errors';
import { dtypes } from '../../core/field';
import { floatToBits } from '../../core/float';
import { fromHalf } from '../../core/half';
import type { TexelType } from '../../core/inputs';

// Both tables are in the order of their HSA codes, which are what a program sees.

/** The channels in memory (x is padding), and where red, green, blue and alpha each come from. */
export const channelOrders = {
  a: { stored: 'a', rgba: '000a' },
  r: { stored: 'r', rgba: 'r001' },
  rx: { stored: 'r', rgba: 'r001' },
  rg: { stored: 'rg', rgba: 'rg01' },
  rgx: { stored: 'rg', rgba: 'rg01' },
  ra: { stored: 'ra', rgba: 'r00a' },
  rgb: { stored: 'rgb', rgba: 'rgb1' },
  rgbx: { stored: 'rgbx', rgba: 'rgb1' },
  rgba: { stored: 'rgba', rgba: 'rgba' },
  bgra: { stored: 'bgra', rgba: 'rgba' },
  argb: { stored: 'argb', rgba: 'rgba' },
  abgr: { stored: 'abgr', rgba: 'rgba' },
  srgb: { stored: 'rgb', rgba: 'rgb1' },
  srgbx: { stored: 'rgbx', rgba: 'rgb1' },
  srgba: { stored: 'rgba', rgba: 'rgba' },
  sbgra: { stored: 'bgra', rgba: 'rgba' },
  intensity: { stored: 'v', rgba: 'vvvv' },
  luminance: { stored: 'v', rgba: 'vvv1' },
  depth: { stored: 'r', rgba: 'r001' },
  depthStencil: { stored: 'r', rgba: 'r001' },
} as const;

export const CHANNEL_NAMES: Record<string, string> = {
  r: 'red',
  g: 'green',
  b: 'blue',
  a: 'alpha',
  v: 'value',
  x: 'padding',
};

export const dataTypes = {
  snormInt8: { kind: 'snorm', bytes: 1 },
  snormInt16: { kind: 'snorm', bytes: 2 },
  unormInt8: { kind: 'unorm', bytes: 1 },
  unormInt16: { kind: 'unorm', bytes: 2 },
  unormInt24: { kind: 'packed', bytes: 0 },
  unormShort555: { kind: 'packed', bytes: 0 },
  unormShort565: { kind: 'packed', bytes: 0 },
  unormShort101010: { kind: 'packed', bytes: 0 },
  signedInt8: { kind: 'signed', bytes: 1 },
  signedInt16: { kind: 'signed', bytes: 2 },
  signedInt32: { kind: 'signed', bytes: 4 },
  unsignedInt8: { kind: 'unsigned', bytes: 1 },
  unsignedInt16: { kind: 'unsigned', bytes: 2 },
  unsignedInt32: { kind: 'unsigned', bytes: 4 },
  halfFloat: { kind: 'half', bytes: 2 },
  float: { kind: 'float', bytes: 4 },
} as const;

export type ChannelOrder = keyof typeof channelOrders;
export type DataType = keyof typeof dataTypes;

export interface Pairing {
  channelOrder: ChannelOrder;
  dataType: DataType;
}

export interface Format {
  stored: string;
  rgba: string;
  kind: Exclude<(typeof dataTypes)[DataType]['kind'], 'packed'>;
  channelBytes: number;
  pixelBytes: number;
  /** Red, green and blue are stored along the sRGB curve. */
  srgb: boolean;
}

/** The pairing that a picture's texels have. */
export function pairingOf({ dtype, channels, normalised }: TexelType): Record<keyof Pairing, string> {
  const isGrey = channels[0] === 'Y';
  const hasAlpha = channels.at(-1) === 'A';
  const orders = [hasAlpha ? 'a' : isGrey ? 'luminance' : 'r', hasAlpha ? 'ra' : 'rg', 'rgb', 'rgba'];
  const channelOrder = orders[channels.length - 1];
  const { kind, bytes } = dtypes[dtype];
  if (kind === 'float') return { channelOrder, dataType: dtype === 'f16' ? 'halfFloat' : 'float' };
  const prefix = normalised && bytes < 4 ? (kind === 'signed' ? 'snorm' : 'unorm') : kind;
  return { channelOrder, dataType: `${prefix}Int${8 * bytes}` };
}

export function formatOf({ channelOrder, dataType }: Pairing): Format {
  const { stored, rgba } = channelOrders[channelOrder];
  const { kind, bytes } = dataTypes[dataType];
  if (kind === 'packed') {
    throw new InputError(
      `dataType ${dataType} is packed, so its channels are not whole bytes; for raw stores, use channelOrder r with an unsigned type of the pixel's size`,
    );
  }
  const srgb = channelOrder.startsWith('s') && dataType === 'unormInt8';
  return { stored, rgba, kind, channelBytes: bytes, pixelBytes: bytes * stored.length, srgb };
}

/** A channel's bytes as one little-endian number: its code. */
export function readCode(bytes: Uint8Array, at: number, channelBytes: number): number {
  let code = 0;
  for (let i = 0; i < channelBytes; i++) code |= bytes[at + i] << (8 * i);
  return code >>> 0;
}

export function writeCode(bytes: Uint8Array, at: number, channelBytes: number, code: number): void {
  for (let i = 0; i < channelBytes; i++) bytes[at + i] = code >>> (8 * i);
}

/** The f32 bits that a code stands for, with no sRGB curve. */
export function decodeCode(
  { kind, channelBytes }: Pick<Format, 'kind' | 'channelBytes'>,
  code: number,
): number {
  const unusedBits = 32 - 8 * channelBytes;
  const signed = (code << unusedBits) >> unusedBits;
  switch (kind) {
    case 'snorm':
      return floatToBits(Math.max(-1, signed / (0x7fffffff >> unusedBits)));
    case 'unorm':
      return floatToBits(code / (0xffffffff >>> unusedBits));
    case 'signed':
      return floatToBits(signed);
    case 'unsigned':
      return floatToBits(code);
    case 'half':
      return fromHalf(code);
    case 'float':
      return code;
  }
}

/** Each 8-bit code through the curve of IEC 61966-2-1, as f32 bits. */
export const SRGB_VALUES = new Uint32Array(256).map((_, code) => {
  const level = code / 255;
  return floatToBits(level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4);
});

/** Red, green, blue and alpha, as f32 bits, for every pixel in `bytes`. */
export function decodePixels(format: Format, bytes: Uint8Array): Uint32Array {
  const { stored, rgba, channelBytes, pixelBytes, srgb } = format;
  const into = new Uint32Array((4 * bytes.length) / pixelBytes);
  const offsets = Int8Array.from(rgba, (name) => stored.indexOf(name) * channelBytes);
  const constants = Uint32Array.from(rgba, (name) => floatToBits(Number(name)));
  for (let at = 0, out = 0; at < bytes.length; at += pixelBytes) {
    for (let lane = 0; lane < 4; lane++, out++) {
      if (offsets[lane] < 0) {
        into[out] = constants[lane];
        continue;
      }
      const code = readCode(bytes, at + offsets[lane], channelBytes);
      into[out] = srgb && lane < 3 ? SRGB_VALUES[code] : decodeCode(format, code);
    }
  }
  return into;
}
