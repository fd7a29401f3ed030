import { layoutOf } from '../layout';
import { elementBitsOf } from '../modes';
import type { DetileParams } from '../params';
import {
  equationsFor,
  isUsualChain,
  scrambled,
  shapeHandicap,
  sizesFor,
  withMips,
  type Candidate,
} from './candidates';
import { spread } from './elements';
import { framesOf, type Frame, type FramePalette, type Known } from './frames';
import { withoutPadding } from './padding';
import { paletteBytes } from './palettes';
import { roughness } from './roughness';
import { withFormat } from './withFormat';

// docs/unknown-dumps.md describes the method.

export interface Finding {
  params: DetileParams;
  /** Roughly, bits of difference between neighbours, per byte. Lower is likelier. */
  score: number;
  /** Other modes that put every element of this surface in the same place. */
  sameAs: string[];
}

interface Scored extends Candidate {
  score: number;
  /** The modes and GPUs that give the same output, this one among them. */
  alike: Known[];
}

const MOST_FINDINGS = 8;
const SIZES_KEPT = 10;
/** A picture's neighbours differ less than this share of what its far texels do. */
const PICTURE_CONTRAST = 0.85;
/** Someone who knows a value knows that there is a picture, so only what is close to noise is turned down. */
const KNOWN_CONTRAST = 0.92;

const PADDING_POWER = 0.15;
const CONTRAST_WEIGHT = 0.12;
/** A palette counts for a candidate if its contrast is below this, and otherwise against it. */
const GOOD_PALETTE = 0.8;
const PALETTE_WEIGHT = 0.1;

const byScore = (a: Scored, b: Scored) => a.score - b.score;

/** A palette should be smooth, and should leave no bytes of the file unexplained, above all none after itself. */
function paletteHandicap({ start }: Frame, palette: FramePalette): number {
  const { paletteOffset, contrast, judge, file, inDump } = palette;
  const size = paletteBytes(judge.bits, palette);
  const comesFirst = inDump && paletteOffset < start;
  const hasHeader = start > (comesFirst ? size : 0);
  const hasTrailer = inDump && !comesFirst && paletteOffset + size < file.length;
  return PALETTE_WEIGHT * (contrast - GOOD_PALETTE) + 0.01 * Number(hasHeader) + 0.04 * Number(hasTrailer);
}

/** What is rare must be clearly smoother to come first. */
function handicap({ params, frame, grids: [grid], spareBytes }: Candidate, known: Known): number {
  const { columns, rows } = grid;
  const rare = (name: keyof DetileParams, usual: number | string) =>
    Number(params[name] !== (known[name] ?? usual));
  return (
    1 +
    (known.width || known.height ? 0 : shapeHandicap(grid)) +
    (spareBytes > 0 ? 0.02 + (0.1 * spareBytes) / frame.bytes.length : 0) +
    0.004 * Number(rows > columns) +
    (isUsualChain(params) ? -0.01 : 0.015) * rare('mipLevels', 1) +
    (params.swizzleMode === 'WIIU_2D_THIN' ? 0.002 : 0.01) * rare('pipeBankXor', 0) +
    0.01 * rare('nibbleOrder', 'auto') +
    (frame.palette ? paletteHandicap(frame, frame.palette) : 0.01 * rare('byteOffset', 0)) +
    0.001 * rare('gpu', 'ps5')
  );
}

/** Equal for surfaces that give the same output. Terms are linear, so a few addresses tell them apart. */
function fingerprint({ params, frame, grids: [grid] }: Candidate): string {
  const { columns, rows, pairStride, highFirst, unitBits } = layoutOf(params);
  const addresses = Array.from({ length: 48 }, (_, at) =>
    grid.address(spread(at, columns), spread(at, rows, true)),
  );
  const element = [elementBitsOf(params), params.elementWidth, pairStride, unitBits === 4 && highFirst];
  return [...element, frame.start, frame.palette?.paletteOffset, columns, rows, ...addresses].join();
}

export function modeName({ swizzleMode, gpu }: Known): string {
  return gpu === 'ps5' ? swizzleMode! : `${swizzleMode} on ${gpu}`;
}

/** Keeps the first of those that give the same output. */
function merged(candidates: Scored[]): Scored[] {
  const firsts = new Map<string, Scored>();
  for (const candidate of candidates) {
    const key = fingerprint(candidate);
    const first = firsts.get(key) ?? candidate;
    const alike = new Map([...first.alike, ...candidate.alike].map((each) => [modeName(each), each]));
    firsts.set(key, { ...first, alike: [...alike.values()] });
  }
  return [...firsts.values()];
}

export interface Search {
  /** Narrows the search. */
  known?: Known;
  /** The file that holds the palette, if that is not the dump. */
  palette?: Uint8Array;
  progress?: (share: number) => void;
}

/** Likely layouts of a dump, best first; none if no layout makes a picture of it. */
export function findLayouts(bytes: Uint8Array, { known = {}, palette, progress }: Search = {}): Finding[] {
  const ranked = (candidates: Candidate[], samples: number): Scored[] =>
    candidates
      .map((each) => {
        const { swizzleMode, gpu, gobsPerBlock, nibbleOrder, pipeBankXor } = each.params;
        const score = (roughness(each.grids, samples) + 0.01) * handicap(each, known);
        return { alike: [{ swizzleMode, gpu, gobsPerBlock, nibbleOrder, pipeBankXor }], ...each, score };
      })
      .sort(byScore);

  const equations = framesOf(bytes, known, palette).flatMap((frame) =>
    equationsFor(known, frame).map((base) => ({ frame, base })),
  );
  const all = equations.flatMap(({ frame, base }, at) => {
    progress?.((0.6 * at) / equations.length);
    return ranked(sizesFor(frame, base, known), 400).slice(0, SIZES_KEPT);
  });
  let best = ranked(all.sort(byScore).slice(0, 240), 2000);
  progress?.(0.7);
  // Levels and a pipe/bank XOR only move tiles about, so the plain surface is already among the better ones.
  const chains =
    known.mipLevels === undefined ? best.slice(0, 200).flatMap((each) => withMips(each, known)) : [];
  best = [...best, ...ranked(chains, 2000)].sort(byScore);
  const scrambles = best.slice(0, 40).flatMap((each) => scrambled(each, known));
  best = [...best, ...ranked(ranked(scrambles, 300).slice(0, 60), 2000)].sort(byScore);
  progress?.(0.8);
  best = ranked(merged(best.slice(0, 100)).slice(0, 30), 24000);
  progress?.(0.9);

  // Two more signs of the truth: padding that lies at the edges, and texels that join up across compressed blocks.
  const cropped = best.map((each) => {
    const params = withoutPadding(each, known);
    const kept = (params.width * params.height) / (each.params.width * each.params.height);
    const [{ start, end, elements }] = each.grids;
    const padding = ((1 - kept) * (end - start)) / elements.length;
    return { ...each, params, score: each.score * (1 - padding) ** PADDING_POWER };
  });
  const findings = merged(cropped.sort(byScore))
    .slice(0, 1.5 * MOST_FINDINGS)
    .map((each) => ({ ...each, ...withFormat(each, each.alike, known) }))
    .map((each) => ({ ...each, score: each.score * (1 + CONTRAST_WEIGHT * each.contrast) }))
    .sort(byScore)
    .slice(0, MOST_FINDINGS);
  const limit = Object.keys(known).length > 0 ? KNOWN_CONTRAST : PICTURE_CONTRAST;
  if (!findings.some(({ contrast }) => contrast < limit)) return [];
  return findings.map(({ params, score, alike }) => ({
    params,
    score,
    sameAs: alike.map(modeName).filter((name) => name !== modeName(params)),
  }));
}
