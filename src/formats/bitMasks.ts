import { InputError } from '../core/errors';
import { inUsualOrder, type Sample, type SampleKind, type TexelFormat } from '../core/texels/texelFormats';
import type { Picture } from './picture';
import { pictureOfTexture } from './texture';

export function bitCount(mask: number): number {
  return mask.toString(2).replaceAll('0', '').length;
}

/** A format of `texelBits` bits, from the mask of each channel by its name. A mask outside the texel is left out. */
export function formatOfMasks(
  texelBits: number,
  masks: Record<string, number>,
  kind: SampleKind = 'unsigned',
): TexelFormat {
  const samples = Object.entries(masks)
    .filter(([, mask]) => mask !== 0)
    .map(([name, mask]): Sample => ({
      name,
      kind,
      bits: bitCount(mask),
      offset: 31 - Math.clz32(mask & -mask),
    }));
  if (![8, 16, 24, 32].includes(texelBits) || samples.length === 0)
    throw new InputError('it is damaged: its pixel format is empty');
  const fitting = inUsualOrder(samples).filter(({ offset, bits }) => offset + bits <= texelBits);
  if (fitting.length === 0) throw new InputError('it is damaged: its bit masks lie outside its texels');
  return { bytes: texelBits / 8, blockWidth: 1, blockHeight: 1, samples: fitting };
}

export const BGRA_MASKS = { R: 0xff0000, G: 0xff00, B: 0xff, A: 0xff000000 };
export const FIVE_BIT_MASKS = { R: 0x7c00, G: 0x3e0, B: 0x1f };

/** Whether any texel of four bytes has something in its last. */
export function usesFourthByte(texels: Uint8Array): boolean {
  for (let at = 3; at < texels.length; at += 4) if (texels[at] > 0) return true;
  return false;
}

/** A picture of little-endian texels, in rows with no padding. */
export function maskedPicture(
  texels: Uint8Array,
  width: number,
  height: number,
  texelBits: number,
  masks: Record<string, number>,
): Picture {
  return pictureOfTexture({
    format: formatOfMasks(texelBits, masks),
    width,
    height,
    levels: 1,
    layers: 1,
    layer: () => texels,
  });
}
