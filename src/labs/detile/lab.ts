import type { Fields } from '../../core/field';
import type { InputSpecs } from '../../core/inputs';
import { defineLab } from '../../core/lab';
import { labFiles } from '../lib/files';
import { explainAddress } from './explain';
import { layoutOf } from './layout';
import { detilePanels, locateElement } from './panels';
import { detileParams, type DetileParams } from './params';
import { planDetile } from './plan';
import { presets, samples } from './presets';
import { detileReference } from './reference';

const bytes = { dtype: 'u8', accepts: 'bytes' } as const;

/** A dump has no size of its own, so start from the largest square that it fills. */
function squareThatFits(params: DetileParams, inputs: Fields): Partial<DetileParams> {
  const { tiled, linear } = inputs;
  const plain = { ...params, pitch: 0, mipLevels: 1, mipLevel: 0 };
  for (let side = 16384; side > 0; side >>= 1) {
    const { surfaceBytes, rows, columns } = layoutOf({ ...plain, layers: 1, width: side, height: side });
    const needed = linear ? rows * columns * params.bytesPerElement : params.byteOffset + surfaceBytes;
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
      ? { tiled: { ...bytes, label: 'Tiled bytes' } }
      : { linear: { ...bytes, label: 'Rows' }, tiled: { ...bytes, label: 'File to patch', optional: true } },
  plan: planDetile,
  program: (_, variant) => `detile/${variant}.wgsl`,
  reference: detileReference,
  panels: detilePanels,
  locate: locateElement,
  explain: explainAddress,
  suggest: squareThatFits,
});
