import { useCallback } from 'react';
import { dtypes, elementCount, fieldFromBytes, type Field } from '../../core/field';
import { readStretches } from '../../engine/readback';
import type { Shown } from '../labView';
import { useLatest } from '../useLatest';

/** A field, whatever its shape, taken as rows of `width` elements. */
export interface RowSource {
  field: string;
  width: number;
}

export function rowCount(shown: Shown, { field, width }: RowSource): number {
  return Math.floor(elementCount(shown.field(field)!.shape) / width);
}

async function readRows(shown: Shown, source: RowSource, first: number, count: number): Promise<Field> {
  const { buffer, dtype } = shown.field(source.field)!;
  const rows = Math.max(0, Math.min(count, rowCount(shown, source) - first));
  const rowBytes = source.width * dtypes[dtype].bytes;
  const bytes = await readStretches(
    shown.gpu.device,
    buffer,
    rows > 0 ? [first * rowBytes] : [],
    rows * rowBytes,
  );
  return fieldFromBytes(dtype, [rows, source.width], bytes);
}

/** Up to `count` rows of each source, from the GPU. The last reading stands until the next is done. */
export function useRows<Source extends RowSource>(
  shown: Shown,
  sources: Source[],
  first: number,
  count: number,
): { first: number; parts: (Source & { values: Field })[] } | undefined {
  return useLatest(
    useCallback(async () => {
      const parts = sources.map(async (source) => ({
        ...source,
        values: await readRows(shown, source, first, count),
      }));
      return { first, parts: await Promise.all(parts) };
    }, [shown, sources, first, count]),
  );
}
