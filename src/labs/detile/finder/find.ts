import { limits } from '../../../core/limits';
import { texelFormats } from '../../../core/texels/texelFormats';
import { layoutOf } from '../layout';
import type { DetileParams } from '../params';
import {
  equationsFor,
  scrambled,
  shapeHandicap,
  sizesFor,
  withMips,
  type Candidate,
  type Known,
} from './candidates';
import { likeliestFormat, usualFormats } from './format';
import { withoutPadding } from './padding';
import { roughness, spread } from './roughness';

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
  sameAs: string[];
}

const MOST_FINDINGS = 8;
/** A picture's neighbours differ less than this share of what its far texels do. */
const PICTURE_CONTRAST = 0.75;
/** Someone who knows a value knows that there is a picture, so only what is close to noise is turned down. */
const KNOWN_CONTRAST = 0.9;

const PADDING_POWER = 0.15;
const CONTRAST_WEIGHT = 0.12;

const byScore = (a: Scored, b: Scored) => a.score - b.score;

/** What is rare must be clearly smoother to come first. */
function handicap({ params, grids: [grid], spareBytes }: Candidate, known: Known): number {
  const { columns, rows, start, end } = grid;
  const rare = (name: keyof DetileParams, usual: number | string) =>
    Number(params[name] !== (known[name] ?? usual));
  return (
    1 +
    (known.width || known.height ? 0 : shapeHandicap(grid)) +
    (spareBytes > 0 ? 0.02 + (0.1 * spareBytes) / (end - start + spareBytes) : 0) +
    0.004 * Number(rows > columns) +
    0.015 * rare('mipLevels', 1) +
    0.01 * rare('pipeBankXor', 0) +
    0.01 * rare('byteOffset', 0) +
    0.001 * rare('gpu', 'ps5')
  );
}

/** Equal for surfaces that give the same output. Terms are linear, so a few addresses tell them apart. */
function fingerprint({ params, grids: [grid] }: Candidate): string {
  const { columns, rows } = layoutOf(params);
  const addresses = Array.from({ length: 48 }, (_, at) =>
    grid.address(spread(at, columns), spread(at, rows, true)),
  );
  return [params.bytesPerElement, params.elementWidth, columns, rows, ...addresses].join();
}

export function modeName({ swizzleMode, gpu }: DetileParams): string {
  return gpu === 'ps5' ? swizzleMode : `${swizzleMode} on ${gpu}`;
}

/** Keeps the first of those that give the same output. */
function merged(candidates: Scored[]): Scored[] {
  const firsts = new Map<string, Scored>();
  for (const candidate of candidates) {
    const key = fingerprint(candidate);
    const first = firsts.get(key) ?? candidate;
    const names = new Set([...first.sameAs, modeName(candidate.params), ...candidate.sameAs]);
    firsts.set(key, { ...first, sameAs: [...names].filter((name) => name !== modeName(first.params)) });
  }
  return [...firsts.values()];
}

/** Likely layouts of a dump, best first; none if no layout makes a picture of it. `known` narrows the search. */
export function findLayouts(
  bytes: Uint8Array,
  known: Known = {},
  progress?: (share: number) => void,
): Finding[] {
  const { length } = bytes;
  const ranked = (candidates: Candidate[], samples: number): Scored[] =>
    candidates
      .map((each) => ({
        sameAs: [],
        ...each,
        score: (roughness(bytes, each.grids, samples) + 0.01) * handicap(each, known),
      }))
      .sort(byScore);

  const equations = equationsFor(known, length);
  const all = equations.flatMap((base, at) => {
    progress?.((0.6 * at) / equations.length);
    return ranked(sizesFor(bytes, base, known), 400);
  });
  let best = ranked(all.sort(byScore).slice(0, 240), 2000);
  progress?.(0.7);
  // Levels and a pipe/bank XOR only move tiles about, so the plain surface is already among the better ones.
  const chains =
    known.mipLevels === undefined ? best.slice(0, 200).flatMap((each) => withMips(each, known, length)) : [];
  best = [...best, ...ranked(chains, 2000)].sort(byScore);
  const scrambles =
    known.pipeBankXor === undefined ? best.slice(0, 30).flatMap((each) => scrambled(each, length)) : [];
  best = [...best, ...ranked(ranked(scrambles, 300).slice(0, 60), 2000)].sort(byScore);
  progress?.(0.8);
  best = ranked(merged(best.slice(0, 100)).slice(0, 30), 24000);
  progress?.(0.9);

  // Two more signs of the truth: padding that lies at the edges, and texels that join up across compressed blocks.
  const cropped = best.map((each) => {
    const params = withoutPadding(bytes, each, known);
    const kept = (params.width * params.height) / (each.params.width * each.params.height);
    const padding = ((1 - kept) * (each.grids[0].end - each.grids[0].start)) / length;
    return { ...each, params, score: each.score * (1 - padding) ** PADDING_POWER };
  });
  const findings = merged(cropped.sort(byScore))
    .slice(0, 1.5 * MOST_FINDINGS)
    .map((each) => withFormat(bytes, each, known))
    .map((each) => ({ ...each, score: each.score * (1 + CONTRAST_WEIGHT * each.contrast) }))
    .sort(byScore)
    .slice(0, MOST_FINDINGS);
  const limit = Object.keys(known).length > 0 ? KNOWN_CONTRAST : PICTURE_CONTRAST;
  if (!findings.some(({ contrast }) => contrast < limit)) return [];
  return findings.map(({ params, score, sameAs }) => ({ params, score, sameAs }));
}

function withFormat(bytes: Uint8Array, candidate: Scored, known: Known): Scored & { contrast: number } {
  const { params, grids } = candidate;
  const layout = layoutOf(params);
  // Until now a compressed block could pass for a texel, unless something has fixed the size in texels.
  const fixed =
    known.width ??
    known.height ??
    known.elementWidth ??
    (params.mipLevels > 1 || params.layers > 1 || undefined);
  const canGrow =
    !fixed && params.elementWidth === 1 && 4 * Math.max(layout.columns, layout.rows) <= limits.pictureSide;
  const names = (known.showAs && known.showAs !== 'auto' ? [known.showAs] : usualFormats).filter((name) => {
    const { bytes: size, blockWidth: side } = texelFormats[name];
    return size === params.bytesPerElement && (side === params.elementWidth || canGrow);
  });
  const format = likeliestFormat(bytes, grids[0], layout, names);
  // Blocks that cannot be decoded here, such as ASTC's, leave only the bytes to go by.
  if (!format) return { ...candidate, contrast: 0 };
  const { blockWidth: side } = texelFormats[format.name];
  const size =
    side === params.elementWidth
      ? {}
      : { elementWidth: side, elementHeight: side, width: side * params.width, height: side * params.height };
  return { ...candidate, params: { ...params, ...size, showAs: format.name }, contrast: format.contrast };
}
