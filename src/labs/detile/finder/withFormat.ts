import { limits } from '../../../core/limits';
import { taskOf } from '../dump';
import { layoutOf, tryLayout } from '../layout';
import { elementBitsOf, SWAP_MASKS, usualSwap } from '../modes';
import type { DetileParams } from '../params';
import { elementFormats, storedBitsOf } from '../texels/elementFormats';
import { formatOf } from '../texels/palette';
import type { Candidate } from './candidates';
import { astcFormatOf, contrastOf, likeliest, patchesOf } from './format';
import { formatsFor, paletteFormatsFor, swapsBytes } from './formatsOfModes';
import type { FramePalette, Known } from './frames';

/** What a palette's format must gain if the layout's console does not have it. */
const OTHER_CONSOLE_COST = 0.2;

interface Chosen {
  params: DetileParams;
  /** Of the picture that they give. Noise has 1. */
  contrast: number;
}

/** Elements as they are after a byte swap. One that moves whole elements hardly changes how smooth they are. */
function swapped(elements: Uint8Array, { byteSwap }: DetileParams): Uint8Array {
  return byteSwap === 'none' ? elements : elements.map((_, at) => elements[at ^ SWAP_MASKS[byteSwap]]);
}

function swapsFor(params: DetileParams, known: Known): DetileParams['byteSwap'][] {
  const bits = elementBitsOf(params);
  if (known.byteSwap || !swapsBytes(params) || bits < 16) return [params.byteSwap];
  return [usualSwap(bits), 'none'];
}

/** The mode among `modes`, and the format of its console's palettes, that suit the palette best. */
function withPalette(
  patches: Uint8Array,
  modes: DetileParams[],
  palette: FramePalette,
  known: Known,
): Chosen {
  const { judge, file, paletteOffset } = palette;
  const showAs = `index${judge.bits}`;
  const entryBytes = elementFormats[palette.paletteFormat].bytes;
  const choices = modes.flatMap((params) => {
    const formats = paletteFormatsFor(params).filter((name) => elementFormats[name].bytes === entryBytes);
    if (known.paletteFormat || formats.length === 0) return [];
    return { ...params, ...judge.best(file, paletteOffset, formats, known) };
  });
  const smoothest = judge.best(file, paletteOffset, [palette.paletteFormat], known);
  choices.push({ ...modes[0], ...smoothest, contrast: smoothest.contrast + OTHER_CONSOLE_COST });
  const [best] = choices.sort((a, b) => a.contrast - b.contrast);
  const { swizzleMode, nibbleOrder, paletteFormat, paletteOrder } = best;
  const params = {
    ...modes[0],
    swizzleMode,
    nibbleOrder,
    showAs,
    paletteFormat,
    paletteOffset,
    paletteOrder,
  };
  return { params, contrast: contrastOf(patches, formatOf(taskOf({ tiled: file }, params))) };
}

/** Chooses the format, the byte swap and, among the modes that are `alike`, the one whose console has that format. */
export function withFormat(
  { params, frame, grids: [grid] }: Candidate,
  alike: Known[],
  known: Known,
): Chosen {
  const layout = layoutOf(params);
  const patches = patchesOf(grid, layout);
  const others = alike
    .filter(({ swizzleMode }) => swizzleMode !== params.swizzleMode)
    .map((mode) => ({ ...params, ...mode }))
    .filter((other) => {
      const { blocksPerRow, equation, surfaceBytes = Infinity } = tryLayout(other) ?? {};
      return surfaceBytes <= frame.bytes.length && blocksPerRow! * equation!.blockWidth === grid.columns;
    });
  const modes = [params, ...others];
  if (frame.palette) return withPalette(patches, modes, frame.palette, known);

  // Until now a compressed block could pass for a texel, unless something has fixed the size in texels.
  const fixed =
    known.width ?? known.height ?? known.elementWidth ?? (params.mipLevels > 1 || params.layers > 1);
  const suits = (name: string) => {
    const format = elementFormats[name];
    const longest = Math.max(layout.columns * format.blockWidth, layout.rows * format.blockHeight);
    const canGrow = !fixed && params.elementWidth === 1 && longest <= limits.pictureSide;
    const sameBlock =
      format.blockWidth === params.elementWidth && format.blockHeight === params.elementHeight;
    return storedBitsOf(format) === layout.elementBits && (sameBlock || canGrow);
  };
  const namesFor = (mode: DetileParams): string[] => {
    if (known.showAs && known.showAs !== 'auto') return [known.showAs];
    const names = formatsFor(mode).filter((name) => !elementFormats[name].indexed);
    const astc = layout.elementBits === 128 && names.includes('astc-4x4') && astcFormatOf(patches);
    return [...names.filter((name) => !name.startsWith('astc')), ...(astc ? [astc] : [])];
  };
  const readings = modes.flatMap((mode) =>
    swapsFor(mode, known).flatMap((byteSwap) => {
      const read = { params: { ...mode, byteSwap }, patches: swapped(patches, { ...mode, byteSwap }) };
      return namesFor(mode)
        .filter(suits)
        .map((name) => ({ ...read, name, key: `${name} ${byteSwap}` }));
    }),
  );
  const best = likeliest(
    readings.filter(({ key }, at) => readings.findIndex((each) => each.key === key) === at),
  );
  // Blocks of a size that no format here has leave only the bytes to go by.
  if (!best) return { params, contrast: known.elementWidth ? 0 : 1 };
  const { blockWidth, blockHeight } = elementFormats[best.name];
  const size = {
    elementWidth: blockWidth,
    elementHeight: blockHeight,
    width: (params.width * blockWidth) / params.elementWidth,
    height: (params.height * blockHeight) / params.elementHeight,
  };
  return { params: { ...best.params, ...size, showAs: best.name }, contrast: best.contrast };
}
