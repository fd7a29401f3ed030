import { limits } from '../../../core/limits';
import { roundUp } from '../../../core/numbers';
import { consoles } from '../consoles';
import { layoutOf, tryLayout } from '../layout';
import { gpus } from '../layouts/amd';
import { mostLevels } from '../layouts/level';
import { measuredVariant } from '../layouts/measured';
import { allowsMany, elementBitsOf, modes, sizeParams } from '../modes';
import type { DetileParams } from '../params';
import { withDefaults } from '../paramTable';
import { elementFormats, storedBitsOf } from '../texels/elementFormats';
import type { Frame, Known } from './frames';
import { Grid } from './grid';
import { seamRoughness } from './roughness';

/** One way to read a dump. */
export interface Candidate {
  params: DetileParams;
  frame: Frame;
  /** Level 0 first. Between them they cover the dump, so that no candidate gains by leaving out what is rough. */
  grids: Grid[];
  /** Bytes past the surface. */
  spareBytes: number;
}

/** Unless a side is known, neither is taken to be more than this many times the other. */
const LONGEST_SHAPE = 64;
/** The PS2 samples no larger texture. */
const LARGEST_ON_PS2 = 1024;
const WII_U_SWIZZLES = 8;
const FIRST_OLDER_CONSOLE = modes.GAMECUBE.code;

const powersOfTwo = (last: number) => Array.from({ length: Math.log2(last) + 1 }, (_, bit) => 2 ** bit);
const isMorton = ({ swizzleMode }: DetileParams) => swizzleMode.startsWith('MORTON');
const upTo = (count: number) => Array.from({ length: count }, (_, at) => at + 1);

/** A thin strip makes neighbours of elements that are near in memory, so it must be smoother by this share. */
export function shapeHandicap({ columns, rows }: Grid): number {
  return 0.01 * Math.max(0, Math.abs(Math.log2(columns / rows)) - 1.5) ** 2;
}

/** Nothing, if the parameters are not allowed or the dump is too short for them. Only the first layer is looked at. */
function candidateOf(params: DetileParams, frame: Frame): Candidate | undefined {
  const { mipLevels, layers } = params;
  const { length } = frame.bytes;
  const top = tryLayout(params);
  const spareBytes = top ? length - top.surfaceBytes : -1;
  if (!top || spareBytes < 0) return undefined;
  const all = [top, ...upTo(mipLevels - 1).map((mipLevel) => layoutOf({ ...params, mipLevel }))];
  const levels = all.filter(({ levelOffset }, at) => levelOffset !== all[at - 1]?.levelOffset);
  // The lab knows no levels of a Morton surface, but files have them: a third as much again, after level 0.
  const hasChain = isMorton(params) && Math.abs(spareBytes / top.surfaceBytes - 1 / 3) < 0.03;
  const end = layers > 1 || hasChain ? top.layerBytes : mipLevels > 1 ? top.surfaceBytes : length;
  const grids = levels
    .filter(({ levelOffset }) => levelOffset < end)
    .map((level) => {
      const next = Math.min(
        end,
        ...levels.map(({ levelOffset }) => levelOffset).filter((at) => at > level.levelOffset),
      );
      // The tables of terms reach only so far down.
      const rowBytes = (level.blocksPerRow * level.equation.blockWidth * level.elementBits) / 8;
      const mostBytes = 2 * limits.pictureSide * rowBytes;
      return new Grid(frame.elementsFor(top), level, Math.min(next, level.levelOffset + mostBytes));
    });
  return { params, frame, grids, spareBytes: hasChain ? 0 : spareBytes };
}

/** The size of an element, if what is known fixes it. */
function knownBits(known: Known, frame: Frame): number | undefined {
  const format = elementFormats[known.showAs ?? ''];
  const given = known.bitsPerElement || (known.bytesPerElement && 8 * known.bytesPerElement);
  return given ?? frame.palette?.judge.bits ?? (format && storedBitsOf(format));
}

/** Every equation that agrees with what is known, as parameters whose size is yet to be found. */
export function equationsFor(known: Known, frame: Frame): DetileParams[] {
  const format = elementFormats[known.showAs ?? ''];
  const machine = consoles[known.console ?? 'any'];
  const either = <T>(value: T | undefined, all: T[]) => (value === undefined ? all : [value]);
  let all: DetileParams[] = [
    { ...withDefaults({}), ...known, byteOffset: frame.start, mipLevel: 0, direction: 'detile' },
  ];
  const vary = (choices: (params: DetileParams) => Known[]) => {
    all = all.flatMap((params) => choices(params).map((choice) => ({ ...params, ...choice })));
  };
  vary(() => either(known.swizzleMode, machine.modes).map((swizzleMode) => ({ swizzleMode })));
  const sizes = either(
    knownBits(known, frame),
    machine.formats.map((name) => storedBitsOf(elementFormats[name])),
  );
  vary(({ swizzleMode }) =>
    modes[swizzleMode].bits
      .filter((bits) => sizes.includes(bits) && bits === (frame.palette?.judge.bits ?? bits))
      .map(sizeParams),
  );
  // A size in texels means one thing for plain elements and another for compressed ones.
  const sized = known.width ?? known.height;
  vary((params) =>
    either(known.elementWidth ?? format?.blockWidth, sized && elementBitsOf(params) >= 64 ? [1, 4] : [1]).map(
      (side) => ({ elementWidth: side, elementHeight: known.elementHeight ?? format?.blockHeight ?? side }),
    ),
  );
  vary(({ swizzleMode }) => {
    const { uses } = modes[swizzleMode];
    if (uses.includes('gobsPerBlock'))
      return either(known.gobsPerBlock || undefined, powersOfTwo(32)).map((gobsPerBlock) => ({
        gobsPerBlock,
      }));
    if (!uses.includes('gpu')) return [{}];
    const distinct = Object.keys(gpus).filter(
      (gpu) =>
        Object.keys(gpus).find((other) => measuredVariant(swizzleMode, gpu).gpus.includes(other)) === gpu,
    );
    return either(known.gpu, known.console === 'ps5' ? ['ps5'] : distinct).map((gpu) => ({ gpu }));
  });
  return all;
}

/** For a layout whose blocks do not simply lie in rows: every shape, in elements, that could fill `elements`. */
function everyShape(base: DetileParams, elements: number): [columns: number, rows: number][] | undefined {
  const { swizzleMode } = base;
  const filled = (step: number, rowStep: number, widest: number) =>
    upTo(widest / step)
      .map((count): [number, number] => [
        count * step,
        rowStep * Math.floor(elements / (count * step) / rowStep),
      ])
      .filter(([columns, rows]) => Math.max(columns / rows, rows / columns) <= LONGEST_SHAPE);
  if (isMorton(base)) {
    const whole = 2 ** Math.floor(Math.log2(elements));
    return powersOfTwo(limits.pictureSide).map((columns) => [columns, whole / columns]);
  }
  if (swizzleMode === 'PS2_PSMT4') {
    const paged = (side: number) => (side > 128 ? side - (side % 128) : side);
    return filled(32, 16, LARGEST_ON_PS2).flatMap(([columns, rows]) =>
      paged(columns) === columns ? [[columns, paged(rows)]] : [],
    );
  }
  if (swizzleMode.startsWith('PS2_')) return filled(16, 4, LARGEST_ON_PS2);
  if (swizzleMode === 'XBOX360' && elementBitsOf(base) <= 16)
    return filled(32, 32, roundUp(8 * Math.sqrt(elements), 32));
  return undefined;
}

/** The sizes worth scoring for one equation: its few shapes, or the row lengths whose seams match best. */
export function sizesFor(frame: Frame, base: DetileParams, known: Known): Candidate[] {
  const { elementWidth, elementHeight } = base;
  const layerBytes = Math.floor(frame.bytes.length / base.layers);
  const sized = (columns: number, rows: number) =>
    candidateOf(
      { ...base, width: known.width ?? columns * elementWidth, height: known.height ?? rows * elementHeight },
      frame,
    ) ?? [];
  const elements = (8 * layerBytes) / elementBitsOf(base);
  const shapes = elements >= 1 && everyShape(base, elements);
  if (shapes && known.width && known.height) return [sized(1, 1)].flat();
  if (shapes) return shapes.flatMap(([columns, rows]) => sized(columns, rows));

  const layout = tryLayout({ ...base, width: 1, height: limits.pictureSide, mipLevels: 1, pitch: 0 });
  if (!layout || 8 * layerBytes < layout.blockUnits * layout.unitBits) return [];
  const grid = new Grid(frame.elementsFor(layout), layout, layerBytes);
  const { blocks, blockWidth, blockHeight } = grid;
  const given = known.pitch || (known.width && known.width / elementWidth);
  const lengths = given
    ? [Math.ceil(given / blockWidth)]
    : likelyRowLengths(grid, known.height !== undefined);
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

function likelyRowLengths(grid: Grid, anyShape: boolean): number[] {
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
        grid.columns = across * blockWidth;
        return {
          across,
          bits: seamRoughness(grid, samples) * (anyShape ? 1 : 1 + shapeHandicap(grid)),
        };
      })
      .sort((a, b) => a.bits - b.bits)
      .map(({ across }) => across);
    const exact = ranked.filter((across) => blocks % across === 0);
    lengths = [...new Set([...ranked.slice(0, keep), ...exact.slice(0, keepExact)])];
  }
  return [...new Set([...lengths, ...unjudged])];
}

/** The same surface under each pipe/bank XOR that its mode has, or with its nibbles the other way round. */
export function scrambled({ params, frame }: Candidate, known: Known): Candidate[] {
  const { swizzleMode, gpu } = params;
  const { uses } = modes[swizzleMode];
  const variants: Known[] = [];
  if (uses.includes('pipeBankXor') && known.pipeBankXor === undefined) {
    const mask = uses.includes('gpu')
      ? measuredVariant(swizzleMode, gpu).pipeBankXorMask
      : WII_U_SWIZZLES - 1;
    variants.push(...upTo(mask).flatMap((pipeBankXor) => (pipeBankXor & ~mask ? [] : { pipeBankXor })));
  }
  if (params.bitsPerElement === 4 && known.nibbleOrder === undefined)
    variants.push({ nibbleOrder: layoutOf(params).highFirst ? 'lowFirst' : 'highFirst' });
  return variants.flatMap((variant) => candidateOf({ ...params, ...variant }, frame) ?? []);
}

/** On the older consoles, a texture with mip levels has sides that are powers of two. */
export function isUsualChain({ swizzleMode, width, height }: DetileParams): boolean {
  return modes[swizzleMode].code >= FIRST_OLDER_CONSOLE && Number.isInteger(Math.log2(width * height));
}

/** Surfaces as wide as this one whose chain of levels uses up the dump exactly. */
export function withMips({ params, frame, grids: [grid] }: Candidate, known: Known): Candidate[] {
  const bits = elementBitsOf(params);
  if (!allowsMany('mipLevels', params.swizzleMode, bits)) return [];
  const { length } = frame.bytes;
  const free = known.width === undefined && known.height === undefined && known.elementWidth === undefined;
  const sides = free && params.elementWidth === 1 && bits >= 64 ? [1, 4] : [params.elementWidth];
  return sides.flatMap((side) => {
    const elementHeight = side === params.elementWidth ? params.elementHeight : side;
    const chain = (rows: number): DetileParams => {
      const [width, height] = [known.width ?? grid.columns * side, known.height ?? rows * elementHeight];
      const mipLevels = mostLevels({ width, height });
      return { ...params, width, height, mipLevels, elementWidth: side, elementHeight };
    };
    const bytesOf = (each: DetileParams) => tryLayout(each)?.surfaceBytes ?? Infinity;
    let [low, high] = [1, grid.rows / grid.blockHeight];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (bytesOf(chain(middle * grid.blockHeight)) <= length) low = middle;
      else high = middle - 1;
    }
    const chains = [chain(low * grid.blockHeight)];
    // The older consoles' games often stop a chain early.
    const full = chain(2 ** Math.floor(Math.log2(grid.rows - 1)));
    if (isUsualChain(full)) {
      chains.push(
        ...upTo(full.mipLevels - 1)
          .map((levels) => ({ ...full, mipLevels: levels + 1 }))
          .reverse(),
      );
    }
    const exact = chains.find((each) => bytesOf(each) === length);
    return (exact && candidateOf(exact, frame)) ?? [];
  });
}
