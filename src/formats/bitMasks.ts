import { InputError } from '../core/errors';
import { inUsualOrder, type Sample, type SampleKind, type TexelFormat } from '../core/texels/texelFormats';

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
