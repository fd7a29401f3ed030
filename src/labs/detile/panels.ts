import type { Task } from '../../core/lab';
import { memo } from '../../core/memo';
import type { Panel, Texel } from '../../core/panels';
import { addressOf, elementAt, termsOf } from './address';
import { layoutOf } from './layout';
import type { DetileParams } from './params';
import { displayOf } from './texelFormats';

/** The space of the panel that shows memory as it lies, in rows as long as level 0's. */
export const STORED = 'stored';

/** Kept from one move of the pointer to the next. */
export const surfaceOf = memo((params: DetileParams) => {
  const layout = layoutOf(params);
  const top = layoutOf({ ...params, mipLevel: 0 });
  return {
    layout,
    terms: termsOf(layout, params.layers),
    storedColumns: top.blocksPerRow * top.equation.blockWidth,
  };
});

export function detilePanels({ params }: Task<DetileParams>): Panel[] {
  const { bytesPerElement, layers, byteOffset } = params;
  const { layout, storedColumns } = surfaceOf(params);
  const { blockWidth, blockHeight } = layout.equation;
  const { dtype, count, meaning, decodes } = displayOf(params);
  const detiling = params.direction === 'detile';
  const storedRows = Math.ceil(layout.surfaceBytes / bytesPerElement / storedColumns);
  const stored: Panel = {
    id: 'stored',
    title: 'Bytes as stored',
    field: detiling ? 'in_tiled' : 'out_tiled',
    as: { dtype, shape: [storedRows, storedColumns, count], byteOffset },
    space: STORED,
    compared: !detiling,
    meaning,
  };
  const picture: Panel = {
    id: 'linear',
    title: detiling ? 'Detiled picture' : 'Picture in rows',
    field: detiling ? 'out_linear' : 'in_linear',
    as: { dtype, shape: [layers * layout.rows, layout.columns, count] },
    compared: detiling,
    overlay: decodes ? 'Decoded' : undefined,
    meaning,
  };
  const blocked = blockHeight > 1;
  const order: Panel = {
    id: 'order',
    title: 'Memory order',
    field: 'out_address',
    compared: true,
    blocks: blocked ? { width: blockWidth, height: blockHeight, restartRows: layout.rows } : undefined,
    meaning: blocked
      ? { kind: 'scalar', unit: 'byte in block', period: layout.blockBytes }
      : { kind: 'scalar', unit: 'byte' },
  };
  return detiling ? [stored, picture, order] : [picture, stored, order];
}

export function locateElement(
  { params }: Task<DetileParams>,
  texel: Texel,
  space: string | undefined,
): Texel | undefined {
  const { layout, terms, storedColumns } = surfaceOf(params);
  if (space !== STORED) {
    if (texel.x >= storedColumns) return undefined;
    const element = elementAt(layout, terms, (texel.y * storedColumns + texel.x) * params.bytesPerElement);
    return element && { x: element.x, y: element.layer * layout.rows + element.y };
  }
  if (texel.x >= layout.columns || texel.y >= params.layers * layout.rows) return undefined;
  const index =
    addressOf(layout, terms, texel.x, texel.y % layout.rows, Math.floor(texel.y / layout.rows)) /
    params.bytesPerElement;
  return { x: index % storedColumns, y: Math.floor(index / storedColumns), space };
}
