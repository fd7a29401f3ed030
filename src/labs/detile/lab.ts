import type { Fields } from '../../core/field';
import type { InputSpecs } from '../../core/inputs';
import { defineLab } from '../../core/defineLab';
import { labFiles } from '../lib/files';
import { explainAddress } from './explain';
import { layoutOf } from './layout';
import { detilePanels } from './panels';
import type { DetileParams } from './params';
import { detileParams } from './paramTable';
import { planDetile } from './plan';
import { presets, samples } from './presets';
import { detileReference } from './reference';
import { locateElement } from './spaces';
import { paletteAmongTexels } from './texels/palette';

const bytes = { dtype: 'u8', accepts: 'bytes' } as const;
// prettier-ignore
const describedBy = ['width', 'height', 'pitch', 'mipLevels', 'mipLevel', 'mipOffset', 'layers', 'byteOffset', 'paletteOffset'];

/** A dump has no size of its own, so start from the largest square that it fills. */
function squareThatFits(params: DetileParams, inputs: Fields): Partial<DetileParams> {
  const { tiled, linear } = inputs;
  const plain = { ...params, pitch: 0, mipLevels: 1, mipLevel: 0 };
  for (let side = 16384; side > 0; side >>= 1) {
    const { surfaceBytes, rows, columns, elementBytes } = layoutOf({
      ...plain,
      layers: 1,
      width: side,
      height: side,
    });
    const needed = linear ? rows * columns * elementBytes : params.byteOffset + surfaceBytes;
    if (needed * params.layers <= (linear ?? tiled).data.length) return { width: side, height: side };
  }
  // Too short for one block of this mode.
  const plainRows = { swizzleMode: 'LINEAR_GENERAL' };
  if (params.swizzleMode === plainRows.swizzleMode) return {};
  return { ...plainRows, ...squareThatFits({ ...params, ...plainRows }, inputs) };
}

export default defineLab<DetileParams>({
  id: 'detile',
  params: detileParams,
  files: labFiles('detile', import.meta.glob('./*.wgsl', { query: '?raw', import: 'default', eager: true })),
  samples,
  presets,
  inputs: ({ direction }): InputSpecs =>
    direction === 'detile'
      ? {
          tiled: { ...bytes, label: 'Tiled bytes', describedBy },
          palette: { ...bytes, label: 'Palette file', describedBy: ['paletteOffset'], optional: true },
        }
      : {
          linear: { ...bytes, label: 'Rows', describedBy },
          tiled: { ...bytes, label: 'File to patch', optional: true },
        },
  plan: planDetile,
  doubt(task) {
    const overlap = paletteAmongTexels(task);
    return overlap && `${overlap}. Give its own file (--in palette=FILE), or correct paletteOffset`;
  },
  program: (_, variant) => `detile/${variant}.wgsl`,
  reference: detileReference,
  panels: detilePanels,
  locate: locateElement,
  explain: explainAddress,
  suggest: squareThatFits,
});
