import type { Params } from '../../../core/params';
import { filterValues } from '../../../core/records';
import type { DetileParams } from '../params';
import { withDefaults } from '../paramTable';
import { storedFormatOf } from '../texels/elementFormats';
import { modeName } from './find';

const ALWAYS = [
  'swizzleMode',
  'bytesPerElement',
  'width',
  'height',
  'elementWidth',
  'elementHeight',
  'showAs',
];

/** The parameters that say something: the main ones, and any other that is not at its default. */
export function essentials(params: DetileParams): Params {
  const defaults: Params = { ...withDefaults({}) };
  return filterValues(
    { ...params },
    (value, name) =>
      (ALWAYS.includes(name) && !(name === 'bytesPerElement' && params.bitsPerElement)) ||
      value !== defaults[name],
  );
}

function describePalette({ paletteFormat, paletteOffset, paletteOrder }: DetileParams): string {
  return `${paletteFormat} palette${paletteOrder === 'csm1' ? ' in csm1' : ''} at ${paletteOffset}`;
}

/** Such as `64KB_R_X` and `512 × 384 rgba8, 10 levels`. */
export function describeLayout(params: DetileParams): { mode: string; surface: string } {
  const { width, height, showAs, bytesPerElement, mipLevels, layers, pipeBankXor, gobsPerBlock, byteOffset } =
    params;
  const notes = [
    `${width} × ${height} ${showAs === 'auto' ? `in elements of ${bytesPerElement} bytes` : showAs}`,
    mipLevels > 1 && `${mipLevels} levels`,
    layers > 1 && `${layers} layers`,
    pipeBankXor > 0 && `XOR ${pipeBankXor}`,
    gobsPerBlock > 0 && `${gobsPerBlock} GOBs`,
    params.byteSwap !== 'none' && `swap ${params.byteSwap}`,
    params.nibbleOrder !== 'auto' && params.nibbleOrder,
    storedFormatOf(params).indexed && describePalette(params),
    byteOffset > 0 && `from byte ${byteOffset}`,
  ];
  return { mode: modeName(params), surface: notes.filter(Boolean).join(', ') };
}

export const NOTHING_FITS =
  'No layout makes a picture of these bytes. They may be compressed, encrypted, blank or in a layout that is not known here, or start after a header: try giving console or byteOffset.';
