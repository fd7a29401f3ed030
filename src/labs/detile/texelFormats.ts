import { dtypes, type Dtype } from '../../core/field';
import type { Meaning } from '../../core/panels';

export interface TexelFormat {
  dtype: Dtype;
  /** The stored channels that give red, green and blue. */
  channels: [number, number, number];
}

/** Ways to look at an element, from its first byte on. */
export const texelFormats: Record<string, TexelFormat> = {
  rgba8: { dtype: 'u8', channels: [0, 1, 2] },
  bgra8: { dtype: 'u8', channels: [2, 1, 0] },
  r8: { dtype: 'u8', channels: [0, 0, 0] },
  r16: { dtype: 'u16', channels: [0, 0, 0] },
  rgba16: { dtype: 'u16', channels: [0, 1, 2] },
  r16f: { dtype: 'f16', channels: [0, 0, 0] },
  rgba16f: { dtype: 'f16', channels: [0, 1, 2] },
  r32f: { dtype: 'f32', channels: [0, 0, 0] },
  rgba32f: { dtype: 'f32', channels: [0, 1, 2] },
};

const USUAL: Record<number, string> = { 1: 'r8', 2: 'r16', 4: 'rgba8', 8: 'rgba16f', 16: 'rgba32f' };

/** Falls back on the element size's usual format if `showAs` needs more bytes than an element has. */
export function displayOf(
  showAs: string,
  elementBytes: number,
  compressed: boolean,
): { dtype: Dtype; count: number; meaning: Meaning } {
  const fits = ({ dtype, channels }: TexelFormat) =>
    dtypes[dtype].bytes * (Math.max(...channels) + 1) <= elementBytes;
  const usual = compressed && elementBytes >= 4 ? 'rgba8' : USUAL[elementBytes];
  const name = showAs !== 'auto' && fits(texelFormats[showAs]) ? showAs : usual;
  const { dtype, channels } = texelFormats[name];
  const { bytes, kind } = dtypes[dtype];
  const white = kind === 'float' ? 1 : 2 ** (8 * bytes) - 1;
  return {
    dtype,
    count: elementBytes / bytes,
    meaning: { kind: 'colour', channels, white, label: name, linear: kind === 'float' },
  };
}
