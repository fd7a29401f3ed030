import { bitsOf, valueAt, type Field } from '../../../core/field';
import { codecOf, decodeSurface } from '../../../core/texels/surface';
import { ASTC_SIZES, whiteOfSample } from '../../../core/texels/texelFormats';
import { elementFormats, type ElementFormat } from '../texels/elementFormats';
import { spread } from './elements';
import type { Grid } from './grid';

/** The bits that a plain format must save to win over a likelier one. */
// prettier-ignore
const PRIORS: Record<string, number | undefined> = {
  r8: 0, 'gc-i8': 0, r16f: 0, r16: 0.2, rg8: 1, b5g6r5: 1.2,
  r32f: 0, rg16f: 1, rgba8: 1.5, rg16: 2, rgb10a2: 2, d24s8: 2.5, rg11b10f: 2.5,
  rgba16f: 0, rg32f: 0, rgba16: 1, rgba32f: 0,
  l4a4: 0.2, a4l4: 0.2, a8: 0.1, 
};
const [USUAL_PRIOR, PRIOR_FOR_WORDS] = [1.2, 1.5];
/** What a format gains if the alpha that it finds is opaque, as most alpha is. */
const OPAQUE_GAIN = 0.4;
/** `gc-rgb5a3` decodes to bytes, in which its smallest step is this large. */
const RGB5A3_STEP = 255 / 31;

/** Patches of this many elements a side are taken from all over the picture. */
const PATCH = 4;
const PATCHES = 96;
const WORST_BITS = 8;

/** A float plane's values, with NaN for those that no picture would hold. */
function saneValues(plane: Field): Float32Array {
  const [least, most] = plane.dtype === 'f16' ? [2 ** -20, 2 ** 13] : [1e-12, 1e11];
  return new Float32Array(plane.data.length).map((_, at) => {
    const value = valueAt(plane, at);
    return value === 0 || (Math.abs(value) > least && Math.abs(value) < most) ? value : NaN;
  });
}

/** About what a texel costs to store, given the one before. It is least when the fields are cut where they really end. */
function bitsPerTexel(patches: Uint8Array, name: string): number {
  const format = elementFormats[name];
  const planes = decodeSurface(patches, format, PATCH, PATCH * PATCHES);
  let bits = 0;
  planes.forEach((plane, channel) => {
    const sample = format.samples[channel];
    const stored = bitsOf(plane);
    const shortFloat = sample.kind === 'float' && sample.bits < 16;
    const unit = name === 'gc-rgb5a3' ? RGB5A3_STEP : shortFloat ? 2 ** (15 - sample.bits) : 1;
    const sane = sample.kind === 'float' ? saneValues(plane) : undefined;
    const opaque = sample.name === 'A' && channel > 0 ? whiteOfSample(sample) : NaN;
    for (let at = 0; at < stored.length; at++) {
      const step = Math.abs(stored[at] - stored[at ^ 1]) / unit;
      bits += Number.isNaN(sane?.[at]) ? 4 * sample.bits : step && 1 + Math.log2(1 + 2 * step);
      if (valueAt(plane, at) === opaque) bits -= OPAQUE_GAIN;
    }
  });
  const prior = PRIORS[name] ?? (format.bytes === 4 ? PRIOR_FOR_WORDS : USUAL_PRIOR);
  return bits / planes[0].data.length + prior;
}

/** Values from 0 to 255. Floats are spread over their own range. */
function levelsOf(plane: Field, bits: number): Float32Array {
  if (!plane.dtype.startsWith('f'))
    return new Float32Array(plane.data).map((value) => (value * 255) / (2 ** bits - 1));
  const sane = saneValues(plane);
  const sorted = sane.filter((value) => !Number.isNaN(value)).sort();
  const range = sorted[Math.floor(0.9 * sorted.length)] - sorted[Math.floor(0.1 * sorted.length)];
  return sane.map((value) => (value * 200) / (range || 1));
}

/** How rough a format looks: differences between neighbouring texels, over those between far ones, along the worse axis. Noise gives 1. */
export function contrastOf(patches: Uint8Array, format: ElementFormat): number {
  const { blockWidth, blockHeight } = format;
  const [width, height] = [PATCH * blockWidth, PATCH * blockHeight];
  const area = width * height;
  const planes = decodeSurface(patches, format, width, height * PATCHES).map((plane, channel) =>
    levelsOf(plane, format.samples[channel].bits),
  );
  const bits = (levels: Float32Array, a: number, b: number) => {
    const difference = Math.abs(levels[a] - levels[b]);
    return difference < 255 ? Math.log2(1 + difference) : WORST_BITS;
  };
  // Any bytes decode to something smooth within a block, so only pairs from two blocks count.
  const acrossEdges = (edgeStep: number, back: number, length: number, alongStep: number) => {
    let [near, far] = [0, 0];
    for (const levels of planes) {
      for (let patch = 0; patch < PATCHES; patch++) {
        for (let along = 0; along < length; along++) {
          const elsewhere = ((patch + 1 + (along % 7)) % PATCHES) * area;
          for (let edge = 1; edge < PATCH; edge++) {
            const at = along * alongStep + edge * edgeStep;
            near += bits(levels, patch * area + at, patch * area + at - back);
            far += bits(levels, patch * area + at, elsewhere + at - back);
          }
        }
      }
    }
    return far ? near / far : 1;
  };
  return Math.max(
    acrossEdges(blockWidth, 1, height, width),
    acrossEdges(blockHeight * width, width, width, 1),
  );
}

/** Squares of elements from all over a level. */
export function patchesOf(grid: Grid, { columns, rows }: { columns: number; rows: number }): Uint8Array {
  return grid.gather(PATCHES * PATCH * PATCH, (index) => {
    const patch = Math.floor(index / PATCH ** 2);
    const x = spread(patch, Math.max(1, columns - PATCH + 1)) + (index % PATCH);
    const y = spread(patch, Math.max(1, rows - PATCH + 1), true) + (Math.floor(index / PATCH) % PATCH);
    return [Math.min(x, columns - 1), Math.min(y, rows - 1)];
  });
}

/** The smallest size of ASTC block under which none of these is illegal. An encoder uses the whole of its block now and then. */
export function astcFormatOf(patches: Uint8Array): string | undefined {
  const texels = new Int32Array(4 * 12 * 12);
  return ASTC_SIZES.map((size) => `astc-${size}`).find((name) => {
    const codec = codecOf(elementFormats[name]);
    for (let at = 0; at < patches.length; at += 16) {
      // Padding is no block.
      if (patches.subarray(at, at + 16).every((byte) => byte === 0)) continue;
      codec.decode(patches, at, texels, false);
      if (texels[0] === 255 && texels[1] === 0 && texels[2] === 255) return false;
    }
    return true;
  });
}

/** One way to read the patches. */
export interface Reading {
  name: string;
  patches: Uint8Array;
}

/** The reading that makes the smoothest picture. Of equals, the first wins. */
export function likeliest<R extends Reading>(readings: R[]): (R & { contrast: number }) | undefined {
  const isBlock = ({ name }: R) => elementFormats[name].blockWidth > 1;
  const [plain] = readings
    .filter((reading) => !isBlock(reading))
    .map((reading) => ({ reading, bits: bitsPerTexel(reading.patches, reading.name) }))
    .sort((a, b) => a.bits - b.bits);
  return readings
    .filter((reading) => isBlock(reading) || reading === plain.reading)
    .map((reading) => ({ ...reading, contrast: contrastOf(reading.patches, elementFormats[reading.name]) }))
    .sort((a, b) => a.contrast - b.contrast)[0];
}
