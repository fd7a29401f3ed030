import { bytesOf } from '../../core/field';
import type { Task } from '../../core/lab';
import { memo } from '../../core/memo';
import type { Texel } from '../../core/panels';
import { codecOf } from '../../core/texels/surface';
import { Addresses, type Element } from './address';
import { layoutOf } from './layout';
import type { DetileParams } from './params';
import { pictureSize } from './picture';
import { storedFormatOf } from './texels/elementFormats';
import { paletteOf, swatchesOf } from './texels/palette';

// The coordinates of the panels. With no space, a texel is an element of the plain rows.

/** Memory as it lies, in rows as long as level 0's. */
export const STORED = 'stored';
/** The decoded picture, where its texels are not just the elements: in blocks, or upside down. */
export const TEXELS = 'texels';
export const PALETTE = 'palette';

/** Kept from one move of the pointer to the next. `storedColumns` counts elements, or the bytes of 4-bit ones. */
export const surfaceOf = memo((params: DetileParams) => {
  const layout = layoutOf(params);
  const top = layoutOf({ ...params, mipLevel: 0 });
  const pitch = top.blocksPerRow * top.equation.blockWidth;
  const storedColumns = Math.ceil(layout.unitBits === 4 ? pitch / 2 : pitch);
  return { layout, addresses: new Addresses(layout), storedColumns };
});

export function pictureSpace(params: DetileParams): string | undefined {
  return params.flipY || storedFormatOf(params).blockWidth > 1 ? TEXELS : undefined;
}

/** A row of the decoded picture's layer as it is stored, or the reverse. */
function turned(params: DetileParams, y: number): number {
  return params.flipY ? pictureSize(params).height - 1 - y : y;
}

/** The element under a texel of any panel, and the texel's place in that element's block. */
export function elementUnder(
  params: DetileParams,
  texel: Texel,
): (Element & { inBlock?: Texel }) | undefined {
  const { layout, addresses, storedColumns } = surfaceOf(params);
  if (texel.space === PALETTE) return undefined;
  if (texel.space === STORED) {
    if (texel.x >= storedColumns) return undefined;
    return addresses.elementAt((texel.y * storedColumns + texel.x) * layout.elementBytes, params.layers);
  }
  const { width, height } =
    texel.space === TEXELS ? pictureSize(params) : { width: layout.columns, height: layout.rows };
  const layer = Math.floor(texel.y / height);
  if (texel.x >= width || layer >= params.layers) return undefined;
  if (texel.space !== TEXELS) return { x: texel.x, y: texel.y % height, layer };
  const { blockWidth, blockHeight } = storedFormatOf(params);
  const y = turned(params, texel.y % height);
  const inBlock = { x: texel.x % blockWidth, y: y % blockHeight };
  return { x: Math.floor(texel.x / blockWidth), y: Math.floor(y / blockHeight), layer, inBlock };
}

/** An element's bytes as the plain rows have them, taken from the input. */
export function bytesOfElement({ params, inputs }: Task<DetileParams>, element: Element): Uint8Array {
  const { layout, addresses } = surfaceOf(params);
  if (params.direction === 'detile')
    return addresses.read(bytesOf(inputs.tiled).subarray(params.byteOffset), element);
  const start =
    ((element.layer * layout.rows + element.y) * layout.columns + element.x) * layout.elementBytes;
  return bytesOf(inputs.linear).subarray(start, start + layout.elementBytes);
}

/** For an indexed format. */
export function indexOfElement(task: Task<DetileParams>, element: Element): number {
  const samples = new Int32Array(4);
  codecOf(storedFormatOf(task.params)).decode(bytesOfElement(task, element), 0, samples, false);
  return samples[0];
}

export function locateElement(
  task: Task<DetileParams>,
  texel: Texel,
  space: string | undefined,
): Texel | undefined {
  const { params } = task;
  const { layout, addresses, storedColumns } = surfaceOf(params);
  const element = elementUnder(params, texel);
  if (!element) return undefined;
  const { x, y, layer } = element;
  const inRows = (index: number, columns: number) => ({
    x: index % columns,
    y: Math.floor(index / columns),
    space,
  });
  if (space === STORED)
    return inRows(Math.floor(addresses.byteOf(element) / layout.elementBytes), storedColumns);
  if (space === PALETTE) {
    const palette = paletteOf(task);
    return palette && inRows(palette.entryOf(indexOfElement(task, element)), swatchesOf(palette).shape[1]);
  }
  if (space !== TEXELS) return { x, y: layer * layout.rows + y };
  const { blockWidth, blockHeight } = storedFormatOf(params);
  return {
    x: x * blockWidth,
    y: layer * pictureSize(params).height + turned(params, y * blockHeight),
    space,
  };
}
