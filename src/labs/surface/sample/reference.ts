import { bitsOf, createField, type Fields } from '../../../core/field';
import type { Task } from '../../../core/lab';
import { clamp } from '../../../core/numbers';
import type { SampleParams } from '../params';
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

export function waveOf({ params: { waveSize }, inputs }: Task<SampleParams>, lane: number): Wave {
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
    const own = 3 * other;
    const led = 3 * wave.leader;
    if (bits[own] !== bits[led] || bits[own + 1] !== bits[led + 1] || bits[own + 2] !== bits[led + 2])
      wave.dissenters.push(other);
  }
  return wave;
}

export function sourceOf({ params, inputs }: Task<SampleParams>, wave: Wave, lane: number): number {
  if (!isActive(inputs, lane)) return -1;
  return params.originalQuirks || wave.dissenters.length === 0 ? wave.leader : lane;
}

function blend(p: number, q: number, share: number): number {
  return fround(p + fround(fround(q - p) * share));
}

/** Fetches for one lane at a time. */
export class Sampler {
  private readonly levels: Level[];
  private readonly coords: Float32Array;
  private readonly linear: boolean;

  constructor({ params, inputs }: Task<SampleParams>) {
    this.levels = mipChain(inputs.texture).levels;
    this.coords = inputs.coords.data as Float32Array;
    this.linear = params.filter !== 'nearest';
  }

  /** The level that a lane's coordinates choose, and their place on it, in texels. */
  placeOf(lane: number): { level: Level; lod: number; x: number; y: number } {
    const { levels, coords } = this;
    const lod = clamp(floor(fround(coords[3 * lane + 2] + 0.5)), 0, levels.length - 1) | 0;
    const level = levels[lod];
    return {
      level,
      lod,
      x: fround(coords[3 * lane] * level.width),
      y: fround(coords[3 * lane + 1] * level.height),
    };
  }

  /** Writes red, green, blue and alpha from `at` on. */
  fetch(lane: number, into: Float32Array = new Float32Array(4), at = 0): Float32Array {
    const { level, x, y } = this.placeOf(lane);
    const { texels } = level;
    if (!this.linear) {
      const texel = texelAt(level, floor(x), floor(y));
      for (let channel = 0; channel < 4; channel++) into[at + channel] = texels[texel + channel];
      return into;
    }
    const s = fround(x - 0.5);
    const t = fround(y - 0.5);
    const i = floor(s);
    const j = floor(t);
    const topLeft = texelAt(level, i, j);
    const topRight = texelAt(level, i + 1, j);
    const bottomLeft = texelAt(level, i, j + 1);
    const bottomRight = texelAt(level, i + 1, j + 1);
    for (let channel = 0; channel < 4; channel++) {
      const top = blend(texels[topLeft + channel], texels[topRight + channel], fround(s - i));
      const bottom = blend(texels[bottomLeft + channel], texels[bottomRight + channel], fround(s - i));
      into[at + channel] = blend(top, bottom, fround(t - j));
    }
    return into;
  }
}

export function sampleReference(task: Task<SampleParams>): Fields {
  const [lanes] = task.inputs.coords.shape;
  const source = createField('i32', [lanes]);
  const samples = createField('f32', [lanes, 4]);
  const sampler = new Sampler(task);
  for (let first = 0; first < lanes; first += task.params.waveSize) {
    const wave = waveOf(task, first);
    for (let lane = first; lane < wave.end; lane++) {
      source.data[lane] = sourceOf(task, wave, lane);
      if (source.data[lane] >= 0) sampler.fetch(source.data[lane], samples.data, 4 * lane);
    }
  }
  return { source, samples };
}
