import { useCallback } from 'react';
import { dtypes, fieldFromBytes, type Field } from '../../core/field';
import { readStretches } from '../../engine/readback';
import { useLatest } from '../useLatest';
import type { Source } from './source';

export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Exact values, read back from the GPU. `values` has shape [height, width, channels]. */
export interface Region extends Rectangle {
  values: Field;
  source: Source;
}

async function readRegion(source: Source, { x, y, width, height }: Rectangle): Promise<Region> {
  const { texelBytes } = source;
  const valueBytes = source.channels * dtypes[source.dtype].bytes;
  const rowBytes = (width - 1) * texelBytes + valueBytes;
  const starts = Array.from(
    { length: height },
    (_, row) => source.byteOffset + ((y + row) * source.width + x) * texelBytes,
  ).filter((start) => start + rowBytes <= source.byteLength);
  const bytes = await readStretches(source.device, source.buffer(), starts, rowBytes);
  // Closes up any gaps between the texels.
  for (let texel = 0; texelBytes > valueBytes && texel < starts.length * width; texel++) {
    const from = Math.floor(texel / width) * rowBytes + (texel % width) * texelBytes;
    bytes.copyWithin(texel * valueBytes, from, from + valueBytes);
  }
  return {
    x,
    y,
    width,
    height: starts.length,
    source,
    values: fieldFromBytes(source.dtype, [starts.length, width, source.channels], bytes),
  };
}

/** The part of `wanted` that lies in the picture, once it has been read. Values of an older run are never given. */
export function useRegion(source: Source, wanted: Rectangle | undefined): Region | undefined {
  const [x, y] = [Math.max(0, wanted?.x ?? 0), Math.max(0, wanted?.y ?? 0)];
  const width = wanted ? Math.min(source.width, wanted.x + wanted.width) - x : 0;
  const height = wanted ? Math.min(source.height, wanted.y + wanted.height) - y : 0;
  const empty = width <= 0 || height <= 0;
  const region = useLatest(
    useCallback(
      async () => (empty ? undefined : readRegion(source, { x, y, width, height })),
      [source, x, y, width, height, empty],
    ),
  );
  return !empty && region?.source === source && region.height > 0 ? region : undefined;
}
