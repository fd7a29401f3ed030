import { InputError } from '../../../core/errors';
import { limits } from '../../../core/limits';
import { texelFormats } from '../../../core/texels/texelFormats';
import { layoutOf, type Layout } from '../layout';
import { gpus, measuredVariant, modes } from '../modes';
import { withDefaults, type DetileParams } from '../params';
import { Grid } from './grid';
import { seamRoughness } from './roughness';

export type Known = Partial<DetileParams>;

/** One way to read a dump. */
export interface Candidate {
  params: DetileParams;
  /** Level 0 first. Between them they cover the dump, so that no candidate gains by leaving out what is rough. */
  grids: Grid[];
  /** Bytes past the surface. */
  spareBytes: number;
}

const ELEMENT_SIZES = [1, 2, 4, 8, 16];
/** Unless a side is known, neither is taken to be more than this many times the other. */
const LONGEST_SHAPE = 64;
/** Surfaces are whole multiples of this, so what is left over may be a header. */
const HEADER_MODULUS = 256;

const powersOfTwo = (last: number) => Array.from({ length: Math.log2(last) + 1 }, (_, bit) => 2 ** bit);
const upTo = (count: number) => Array.from({ length: count }, (_, at) => at + 1);

/** A thin strip makes neighbours of elements that are near in memory, so it must be smoother by this share. */
export function shapeHandicap({ columns, rows }: Grid): number {
  return 0.01 * Math.max(0, Math.abs(Math.log2(columns / rows)) - 1.5) ** 2;
}

export function tryLayout(params: DetileParams): Layout | undefined {
  if (Math.min(params.width, params.height) < 1 || Math.max(params.width, params.height) > limits.pictureSide)
    return undefined;
  try {
    return layoutOf(params);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Nothing, if the parameters are not allowed or the dump is too short for them. Only the first layer is looked at. */
function candidateOf(params: DetileParams, length: number): Candidate | undefined {
  const { byteOffset, mipLevels, layers, bytesPerElement } = params;
  const top = tryLayout(params);
  const spareBytes = top ? length - byteOffset - top.surfaceBytes : -1;
  if (!top || spareBytes < 0) return undefined;
  const all = [top, ...upTo(mipLevels - 1).map((mipLevel) => layoutOf({ ...params, mipLevel }))];
  const levels = all.filter(({ levelOffset }, at) => levelOffset !== all[at - 1]?.levelOffset);
  // The lab knows no levels of a Morton surface, but files have them: a third as much again, after level 0.
  const hasChain =
    modes[params.swizzleMode].family === 'morton' && Math.abs(spareBytes / top.surfaceBytes - 1 / 3) < 0.03;
  const end = layers > 1 || mipLevels > 1 || hasChain ? top.layerBytes : length - byteOffset;
  const grids = levels.map((level) => {
    const next = Math.min(
      end,
      ...levels.map(({ levelOffset }) => levelOffset).filter((at) => at > level.levelOffset),
    );
    // The tables of terms reach only so far down.
    const mostBytes =
      (level.blocksPerRow * level.blockBytes * 2 * limits.pictureSide) / level.equation.blockHeight;
    return new Grid(
      level,
      bytesPerElement,
      byteOffset,
      byteOffset + Math.min(next, level.levelOffset + mostBytes),
    );
  });
  return { params, grids, spareBytes: hasChain ? 0 : spareBytes };
}

/** Every equation that agrees with what is known, as parameters whose size is yet to be found. */
export function equationsFor(known: Known, length: number): DetileParams[] {
  const format = texelFormats[known.showAs ?? ''];
  const either = <T>(value: T | undefined, all: T[]) => (value === undefined ? all : [value]);
  let all = [
    {
      ...withDefaults({}),
      ...known,
      mipLevel: 0,
      direction: 'detile' as const,
    },
  ];
  const vary = (choices: (params: DetileParams) => Known[]) => {
    all = all.flatMap((params) =>
      choices(params).map((choice) => ({ ...params, ...choice, direction: 'detile' })),
    );
  };
  vary(() =>
    either(known.byteOffset, [...new Set([0, length % HEADER_MODULUS])]).map((byteOffset) => ({
      byteOffset,
    })),
  );
  vary(() =>
    either(known.bytesPerElement ?? format?.bytes, ELEMENT_SIZES).map((bytesPerElement) => ({
      bytesPerElement,
    })),
  );
  // A size in texels means one thing for plain elements and another for compressed ones.
  const sized = known.width ?? known.height;
  vary(({ bytesPerElement }) =>
    either(known.elementWidth ?? format?.blockWidth, sized && bytesPerElement >= 8 ? [1, 4] : [1]).map(
      (side) => ({
        elementWidth: side,
        elementHeight: known.elementHeight ?? side,
      }),
    ),
  );
  vary(() => either(known.swizzleMode, Object.keys(modes)).map((swizzleMode) => ({ swizzleMode })));
  vary(({ swizzleMode }) => {
    const { family } = modes[swizzleMode];
    if (family === 'tegra')
      return either(known.gobsPerBlock || undefined, powersOfTwo(32)).map((gobsPerBlock) => ({
        gobsPerBlock,
      }));
    if (family !== 'amd') return [{}];
    const distinct = Object.keys(gpus).filter(
      (gpu) =>
        Object.keys(gpus).find((other) => measuredVariant(swizzleMode, gpu).gpus.includes(other)) === gpu,
    );
    return either(known.gpu, distinct).map((gpu) => ({ gpu }));
  });
  return all;
}

/** The sizes worth scoring for one equation: a Morton surface's few shapes, or the row lengths whose seams match best. */
export function sizesFor(bytes: Uint8Array, base: DetileParams, known: Known): Candidate[] {
  const { elementWidth, elementHeight, bytesPerElement } = base;
  const layerBytes = Math.floor((bytes.length - base.byteOffset) / base.layers);
  const sized = (columns: number, rows: number) =>
    candidateOf(
      { ...base, width: known.width ?? columns * elementWidth, height: known.height ?? rows * elementHeight },
      bytes.length,
    ) ?? [];
  if (modes[base.swizzleMode].family === 'morton') {
    const elements = 2 ** Math.floor(Math.log2(layerBytes / bytesPerElement));
    const widths = powersOfTwo(limits.pictureSide).filter((columns) => columns <= elements);
    return widths.flatMap((columns) => sized(columns, elements / columns));
  }

  const layout = tryLayout({ ...base, width: 1, height: limits.pictureSide, mipLevels: 1, pitch: 0 });
  if (!layout || layerBytes < layout.blockBytes) return [];
  const grid = new Grid(layout, bytesPerElement, base.byteOffset, base.byteOffset + layerBytes);
  const { blocks, blockWidth, blockHeight } = grid;
  const given = known.pitch || (known.width && known.width / elementWidth);
  const lengths = given
    ? [Math.ceil(given / blockWidth)]
    : likelyRowLengths(bytes, grid, known.height !== undefined);
  return lengths.flatMap((across) => {
    // A full chain of levels takes at least a quarter of the bytes, and up to a half.
    const most = Math.floor(blocks / across);
    const heights =
      base.mipLevels > 1 && !known.height
        ? upTo(most)
            .slice(Math.floor(most / 4))
            .reverse()
        : [most];
    for (const down of heights) {
      const found = [sized(across * blockWidth, down * blockHeight)].flat();
      if (found.length > 0) return found;
    }
    return [];
  });
}

function likelyRowLengths(bytes: Uint8Array, grid: Grid, anyShape: boolean): number[] {
  const { blocks, blockWidth, blockHeight } = grid;
  let lengths = upTo(Math.min(blocks, limits.pictureSide / blockWidth)).filter((across) => {
    const [columns, rows] = [across * blockWidth, (blocks / across) * blockHeight];
    const shapely = anyShape || across === 1 || Math.max(columns / rows, rows / columns) <= LONGEST_SHAPE;
    return shapely && rows <= limits.pictureSide;
  });
  // A single row of blocks has no seam to judge it by.
  const unjudged = lengths.filter((across) => across === blocks);
  // Each round looks harder at fewer. Lengths that use up the dump exactly compete among themselves too.
  const rounds = [
    [12, Math.max(64, lengths.length >> 5), 64],
    [64, 10, 10],
    [384, 3, 6],
  ];
  for (const [samples, keep, keepExact] of rounds) {
    if (lengths.length <= keep) continue;
    const ranked = lengths
      .map((across) => {
        grid.blocksPerRow = across;
        return {
          across,
          bits: seamRoughness(bytes, grid, samples) * (anyShape ? 1 : 1 + shapeHandicap(grid)),
        };
      })
      .sort((a, b) => a.bits - b.bits)
      .map(({ across }) => across);
    const exact = ranked.filter((across) => blocks % across === 0);
    lengths = [...new Set([...ranked.slice(0, keep), ...exact.slice(0, keepExact)])];
  }
  return [...new Set([...lengths, ...unjudged])];
}

/** The same surface under each pipe/bank XOR that its mode has. */
export function scrambled({ params }: Candidate, length: number): Candidate[] {
  if (modes[params.swizzleMode].family !== 'amd') return [];
  const mask = measuredVariant(params.swizzleMode, params.gpu).pipeBankXorMask;
  return upTo(mask).flatMap((pipeBankXor) =>
    pipeBankXor & ~mask ? [] : (candidateOf({ ...params, pipeBankXor }, length) ?? []),
  );
}

/** Surfaces as wide as this one whose full chain of levels uses up the dump exactly. */
export function withMips({ params, grids: [grid] }: Candidate, known: Known, length: number): Candidate[] {
  const { family } = modes[params.swizzleMode];
  if (family !== 'amd' && family !== 'tegra') return [];
  const free = known.width === undefined && known.height === undefined && known.elementWidth === undefined;
  const sides =
    free && params.elementWidth === 1 && params.bytesPerElement >= 8 ? [1, 4] : [params.elementWidth];
  return sides.flatMap((side) => {
    const chain = (down: number): DetileParams => {
      const [width, height] = [
        known.width ?? grid.columns * side,
        known.height ?? down * grid.blockHeight * side,
      ];
      const mipLevels = Math.floor(Math.log2(Math.max(width, height))) + 1;
      return { ...params, width, height, mipLevels, elementWidth: side, elementHeight: side };
    };
    let [low, high] = [1, grid.rows / grid.blockHeight];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (params.byteOffset + (tryLayout(chain(middle))?.surfaceBytes ?? Infinity) <= length) low = middle;
      else high = middle - 1;
    }
    const candidate = candidateOf(chain(low), length);
    return candidate?.spareBytes === 0 ? [candidate] : [];
  });
}
