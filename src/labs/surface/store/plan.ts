import { InputError } from '../../../core/errors';
import { createField, type Field } from '../../../core/field';
import type { Plan, Task } from '../../../core/lab';
import { memo } from '../../../core/memo';
import { decodeCode, formatOf, SRGB_VALUES, type Format } from '../pixelFormats';
import type { StoreParams } from '../params';

export const MAX_SIDE = 4096;

/** In `laneSources`, after the four channels. */
const CONSTANT_SOURCES: Record<string, number> = { 0: 4, 1: 5 };

/** Refuses a bad byte count, and gives the OR of every x and count, whose low bits tell the list's alignment. */
const scanStores = memo(({ data }: Field): number => {
  let edges = 0;
  for (let at = 0; at < data.length; at += 4) {
    const count = data[at + 3];
    if (count < 1 || count > 4)
      throw new InputError(
        `Input stores: row ${at / 4}, counting from 0, has a byte count of ${count}; it must be 1 to 4`,
      );
    edges |= data[at] | count;
  }
  return edges;
});

/** The f32 bits of every code of a snorm or unorm type: a shader's division is not exact. */
const codeValues = memo((kind: Format['kind'], channelBytes: number) => {
  const codes = kind === 'snorm' || kind === 'unorm' ? 256 ** channelBytes : 0;
  return createField(
    'u32',
    [codes],
    new Uint32Array(codes).map((_, code) => decodeCode({ kind, channelBytes }, code)),
  );
}, 16);

const srgbValues = createField('u32', [256], SRGB_VALUES);

export function planStores({ params, inputs: { surface, stores } }: Task<StoreParams>): Plan {
  const { stored, rgba, kind, channelBytes, pixelBytes, srgb } = formatOf(params);
  const [height, rowBytes] = surface.shape;
  const width = rowBytes / pixelBytes;
  const pixel = `${params.channelOrder} ${params.dataType} pixels of ${pixelBytes} bytes`;
  if (!Number.isInteger(width))
    throw new InputError(
      `Input surface has ragged rows: ${rowBytes} bytes are not a whole number of ${pixel}`,
    );
  if (width > MAX_SIDE)
    throw new InputError(`Input surface has rows of ${width} ${pixel}; the limit is ${MAX_SIDE} a row`);

  return {
    outputs: {
      bytes: { dtype: 'u8', shape: surface.shape },
      rgba: { dtype: 'f32', shape: [height, width, 4], role: 'step' },
    },
    values: {
      width,
      height,
      rowBytes,
      storeCount: stores.shape[0],
      channelBytes,
      pixelBytes,
      wholeWords: (scanStores(stores) | rowBytes) % 4 === 0,
      laneSources: Array.from(rgba, (name) => CONSTANT_SOURCES[name] ?? stored.indexOf(name)),
      srgb,
    },
    tables: { codeValues: () => codeValues(kind, channelBytes), srgbValues: () => srgbValues },
  };
}
