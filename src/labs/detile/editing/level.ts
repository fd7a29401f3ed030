import { surfaceBytesOf } from '../../../core/texels/texelFormats';
import { readPlanes, type Plane } from '../../../formats/picture';
import { isFloat, rangeOf, reframe } from '../../../formats/planes';
import { pictureOfTexture } from '../../../formats/texture';
import { taskOf, type Dump } from '../dump';
import type { DetileParams } from '../params';
import { pictureSize } from '../picture';
import { planDetile } from '../plan';
import { detileLevel } from '../reference';
import { formatNameOf, type ElementFormat } from '../texels/elementFormats';
import { formatOf } from '../texels/palette';

// The modder's round trip: one level out of a dump as a picture, and an edited picture back into the same bytes.

export interface Level {
  name: string;
  format: ElementFormat;
  /** Of one layer, in texels. */
  width: number;
  height: number;
  flipY: boolean;
  /** Each layer's elements, in plain rows. */
  layers: Uint8Array[];
}

/** Refuses a layout that the dump is too short for. */
export function levelOf(dump: Dump, params: DetileParams): Level {
  const task = taskOf(dump, params);
  planDetile(task);
  const format = formatOf(task);
  const { width, height } = pictureSize(params);
  const all = detileLevel(dump.tiled, params);
  const layerBytes = surfaceBytesOf(format, width, height);
  const layers = Array.from({ length: params.layers }, (_, layer) =>
    all.subarray(layer * layerBytes, (layer + 1) * layerBytes),
  );
  return { name: formatNameOf(params), format, width, height, flipY: params.flipY, layers };
}

/** Turns stored planes the way up that the picture shows them, or back. */
export function turned({ flipY }: Level, planes: Plane[]): Plane[] {
  return planes.map((plane) => ({ ...plane, field: reframe(plane.field, { flipY }) }));
}

/** One layer's values at their full precision, the way up that the picture shows them. */
export async function planesOf(level: Level, elements: Uint8Array): Promise<Plane[]> {
  const { format, width, height } = level;
  const texture = { format, width, height, levels: 1, layers: 1, layer: () => elements };
  return turned(level, await readPlanes(pictureOfTexture(texture)));
}

/** Integers of 32 bits are counts in an EXR, but a PNG spreads their whole range from black to white, as the panels do. */
export function asShares(planes: Plane[]): Plane[] {
  return planes.map((plane) =>
    isFloat(plane.field) ? plane : { ...plane, white: plane.white ?? rangeOf(plane.field.dtype)[1] },
  );
}

/** A picture has no negative integers, so a signed channel's −1 to 1 lies between its black and white. */
export function isSigned({ field }: Plane): boolean {
  return field.dtype.startsWith('i');
}

/** A stencil stays out of the picture, and as it is. */
export function isPainted({ name }: Plane): boolean {
  return name !== 'stencil';
}

/** An alpha that is 0 everywhere is unused, and would make the picture invisible. */
export function isUnusedAlpha({ name, field }: Plane, channel: number): boolean {
  return name === 'A' && channel > 0 && field.data.every((value) => value === 0);
}
