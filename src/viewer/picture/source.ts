import { byteLength, dtypes, type Dtype } from '../../core/field';
import type { Meaning, PicturePanel } from '../../core/panels';
import type { Shown } from '../labView';
import type { Size } from '../projection';

/** A field as a panel reads it. */
export interface Source extends Size {
  device: GPUDevice;
  /** Looked up at each use, since a later run may have replaced the buffer. */
  buffer: () => GPUBuffer;
  dtype: Dtype;
  channels: number;
  byteOffset: number;
  /** From one texel to the next. */
  texelBytes: number;
  /** Of the whole field. A picture's last row may run past it. */
  byteLength: number;
  meaning: Meaning;
}

export function sourceOf(
  { gpu, field }: Pick<Shown, 'gpu' | 'field'>,
  panel: PicturePanel,
): Source | undefined {
  const found = field(panel.field);
  if (!found) return undefined;
  const { dtype, shape } = panel.as ?? found;
  const [height, width, channels = 1] = shape.length === 1 ? [1, shape[0]] : shape;
  if (!(width * height > 0)) return undefined;
  return {
    device: gpu.device,
    buffer: () => field(panel.field)!.buffer,
    dtype,
    width,
    height,
    channels,
    byteOffset: panel.as?.byteOffset ?? 0,
    texelBytes: panel.as?.texelBytes ?? channels * dtypes[dtype].bytes,
    byteLength: byteLength(found),
    meaning: panel.meaning,
  };
}

/** The range that a meaning has by definition, if it has one. */
export function fixedRange(meaning: Meaning): [number, number] | undefined {
  if (meaning.kind === 'colour') return [0, meaning.white];
  if (meaning.kind !== 'scalar') return undefined;
  return meaning.period ? [0, meaning.period - 1] : meaning.range;
}
