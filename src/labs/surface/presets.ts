import { bitsOf, createField, type Fields } from '../../core/field';
import type { Preset, Sample } from '../../core/lab';
import { forOps } from '../../core/operations';
import type { SurfaceParams } from './operations';

function listed(dtype: 'f32' | 'f16', bits: number[]): Fields {
  const values = createField(dtype, [bits.length]);
  bitsOf(values).set(bits);
  return { values };
}

export const samples: Sample<SurfaceParams>[] = [
  { id: 'sunset', title: 'RGBA8, ten stores', serves: forOps('store') },
  { id: 'normals', title: 'Snorm normals', serves: forOps('store'), params: { dataType: 'snormInt8' } },
  {
    id: 'tagged',
    title: 'RGBA16F with tagged NaNs',
    serves: forOps('store'),
    params: { dataType: 'halfFloat' },
  },
  {
    id: 'floats',
    title: 'Awkward f32 values',
    serves: forOps('toHalf'),
    // Plain values, ties, the top of the range, the subnormals, and what is not a number.
    make: () =>
      listed(
        'f32',
        [
          0x3dcccccd, 0x40490fdb, 0x3f800000, 0x3f801000, 0x3f801001, 0x3f803000, 0x45001000, 0x477fe000,
          0x477fefff, 0x477ff000, 0x4788b800, 0x38800000, 0x387fe000, 0x3727c5ac, 0x33800000, 0x33000001,
          0x33000000, 0x80000000, 0xff800000, 0x7fc00000, 0x7f802000,
        ],
      ),
  },
  {
    id: 'halves',
    title: 'Awkward f16 values',
    serves: forOps('fromHalf'),
    make: () =>
      listed(
        'f16',
        [
          0x2e66, 0x3c00, 0x3c01, 0x4248, 0x7bff, 0x0400, 0x03ff, 0x0155, 0x0001, 0x8000, 0xfc00, 0x7e00,
          0x7c01,
        ],
      ),
  },
  { id: 'billboard', title: 'A picture on a wall', serves: forOps('sample') },
];

export const presets: Preset<SurfaceParams>[] = [
  {
    id: 'landing',
    title: 'Where raw stores land',
    caption:
      'x counts bytes, not pixels, so a store can straddle two pixels or fall off an edge. Step through the list, or edit it.',
    view: { selected: { x: 4, y: 1 }, lab: { step: 2 } },
  },
  {
    id: 'snorm',
    title: 'Fault: the snorm minimum',
    caption:
      'The original turns −128 into −127, even in channels that the store never touched. Each yellow 81 should be 80.',
    sample: 'normals',
    params: { originalQuirks: true },
    view: { selected: { x: 0, y: 1 }, lab: { step: 1 } },
  },
  {
    id: 'nan',
    title: 'Fault: signalling NaNs',
    caption:
      'Storing red and green makes the original re-encode alpha, and a signalling NaN there turns quiet: 7c becomes 7e.',
    sample: 'tagged',
    params: { originalQuirks: true },
    view: { selected: { x: 1, y: 1 }, lab: { step: 1 } },
  },
  {
    id: 'broadcast',
    title: 'Fault: a blind broadcast',
    caption:
      "The original hands every lane its leader's texel, unchecked. That suits the plain wall, but smears the picture. Black lanes are off.",
    params: { op: 'sample', waveSize: 16, originalQuirks: true },
    view: { selected: { x: 58, y: 41 } },
  },
  {
    id: 'to-half',
    title: 'Rounding to f16',
    caption:
      "Type a number or its bits, or pick a row, to see which way it rounds, and whether this GPU's pack2x16float agrees.",
    params: { op: 'toHalf' },
    view: { selected: { x: 0, y: 0 } },
  },
  {
    id: 'from-half',
    title: 'Widening from f16',
    caption:
      "Every f16 is an f32, so nothing rounds. This GPU's unpack2x16float may still flush a subnormal or alter a NaN.",
    params: { op: 'fromHalf' },
    view: { selected: { x: 0, y: 7 }, lab: { plotFrom: 0, plotTo: 2 ** -14 } },
  },
];

/** The panel that stands for a preset in the gallery, if not its last picture. */
export const covers = {
  landing: 'Picture',
  snorm: 'Picture',
  nan: 'Round trip',
  'to-half': 'Error',
  'from-half': 'Bits',
};
