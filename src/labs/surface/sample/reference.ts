import { bitsOf, createField, type Fields } from '../../../core/field';
import type { Task } from '../../../core/lab';
import { clamp } from '../../../core/numbers';
import type { SurfaceParams } from '../params';
import { mipChain, texelAt, type Level } from './levels';

const { fround, floor } = Math;

export interface Wave {
  first: number;
  /** One past its last lane. */
  end: number;
  /** Its lowest active lane, or -1. */
  leader: number;
  /** The active lanes whose coordinates are not, bit for bit, the leader's. */
  dissenters: number[];
}

export function isActive({ active }: Fields, lane: number): boolean {
  return !active || active.data[lane] !== 0;
}

export function waveOf({ params: { waveSize }, inputs }: Task<SurfaceParams>, lane: number): Wave {
  const bits = bitsOf(inputs.coords);
  const first = lane - (lane % waveSize);
  const wave: Wave = {
    first,
    end: Math.min(first + waveSize, inputs.coords.shape[0]),
    leader: -1,
    dissenters: [],
  };
  for (let other = first; other < wave.end; other++) {
    if (!isActive(inputs, other)) continue;
    if (wave.leader < 0) wave.leader = other;
    if ([0, 1, 2].some((part) => bits[3 * other + part] !== bits[3 * wave.leader + part]))
      wave.dissenters.push(other);
  }
  return wave;
}

export function sourceOf({ params, inputs }: Task<SurfaceParams>, wave: Wave, lane: number): number {
  if (!isActive(inputs, lane)) return -1;
  return params.originalQuirks || wave.dissenters.length === 0 ? wave.leader : lane;
}

/** The level that a lane's coordinates choose, and their place on it, in texels. */
export function placeOf(
  { texture, coords }: Fields,
  lane: number,
): { level: Level; lod: number; x: number; y: number } {
  const { levels } = mipChain(texture);
  const lod = clamp(floor(fround(coords.data[3 * lane + 2] + 0.5)), 0, levels.length - 1);
  const level = levels[lod];
  return {
    level,
    lod,
    x: fround(coords.data[3 * lane] * level.width),
    y: fround(coords.data[3 * lane + 1] * level.height),
  };
}

function blend(p: number, q: number, share: number): number {
  return fround(p + fround(fround(q - p) * share));
}

export function fetchFor({ params, inputs }: Task<SurfaceParams>, lane: number): number[] {
  const { level, x, y } = placeOf(inputs, lane);
  const texel = (i: number, j: number, channel: number) => level.texels[texelAt(level, i, j) + channel];
  if (params.filter === 'nearest') return [0, 1, 2, 3].map((channel) => texel(floor(x), floor(y), channel));
  const [s, t] = [fround(x - 0.5), fround(y - 0.5)];
  const [i, j] = [floor(s), floor(t)];
  const along = (row: number, channel: number) =>
    blend(texel(i, row, channel), texel(i + 1, row, channel), fround(s - i));
  return [0, 1, 2, 3].map((channel) => blend(along(j, channel), along(j + 1, channel), fround(t - j)));
}

export function sampleReference(task: Task<SurfaceParams>): Fields {
  const [lanes] = task.inputs.coords.shape;
  const source = createField('i32', [lanes]);
  const samples = createField('f32', [lanes, 4]);
  for (let first = 0; first < lanes; first += task.params.waveSize) {
    const wave = waveOf(task, first);
    for (let lane = first; lane < wave.end; lane++) {
      source.data[lane] = sourceOf(task, wave, lane);
      if (source.data[lane] >= 0) samples.data.set(fetchFor(task, source.data[lane]), 4 * lane);
    }
  }
  return { source, samples };
}
