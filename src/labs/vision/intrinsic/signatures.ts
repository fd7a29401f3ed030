import type { Dtype } from '../../../core/field';
import * as cpu from '../helpers';
import type { Plane } from '../image';

/** The type of one row of an argument or a result. */
export interface RowType {
  dtype: Dtype;
  lanes: number;
}

export interface Surroundings {
  image: Plane;
  borderValue: number;
}

export interface Signature {
  /** Of a, b and c, as far as the helper has them. */
  args: RowType[];
  result: RowType;
  /** One line: what it does. */
  about: string;
  /** A sampler also takes `image` and `borderValue`. */
  sampler: boolean;
  call(a: number[], b: number[], c: number, surroundings: Surroundings): number | number[];
  /** Rows that show its character: the lanes of a, b and c, end to end. */
  examples: number[][];
}

export const ARGUMENT_NAMES = ['a', 'b', 'c'];

/** `types` reads like "f32x2 f32x2 > f32". */
function signature(
  types: string,
  about: string,
  call: Signature['call'],
  examples: number[][],
  sampler = false,
): Signature {
  const [args, [result]] = types.split(' > ').map((side) =>
    side.split(' ').map((type): RowType => {
      const [dtype, lanes = 1] = type.split('x');
      return { dtype: dtype as Dtype, lanes: Number(lanes) };
    }),
  );
  return { args, result, about, call, examples, sampler };
}

const WORDS = [[0x04030201], [0xff80007f], [0xdeadbeef]];
const TRIPLES = [
  [3, 1, 2],
  [-0.5, 7, 7],
  [NaN, 5, 2],
];
const LANES = [
  [1.5, -1.5, 0.25, -7],
  [-0.001, 255.9, -1e10, 3],
];
const SHORTS = [[2.5], [3.5], [-1234.56], [40000], [-1e12]];
const GRADIENTS = [
  [100, 20],
  [70, 70],
  [-3, 90],
  [-60, 45],
  [0, 0],
  [70000, 9000],
];
const POSITIONS = [
  [1.25, 1.5],
  [5.5, 1],
  [2, 4.5],
  [5, 4],
  [-0.5, 2],
  [40, 40],
];
const TAPS = [
  [1, 1, 0.25, 0.5],
  [5, 1, 0.5, 0],
  [2, 4, 0, 0.5],
  [-1, 2, 0.5, 0],
];

const byte = (lane: number) =>
  signature(
    'u32 > f32',
    `Byte ${lane} of a, as a float; byte 0 is the low one.`,
    ([a]) => cpu.byteOf(a, lane),
    WORDS,
  );

function dot(lanes: number): Signature {
  const padding = Array<number>(lanes - 2).fill(0);
  const counting = Array.from({ length: 2 * lanes }, (_, index) => index + 1);
  // Rounding the second product would lose the last 1 of 4097².
  const cancelling = [-4096, 4097, ...padding, 4098, 4097, ...padding];
  return signature(
    `f32x${lanes} f32x${lanes} > f32`,
    'A dot product, as a chain of true fused multiply-adds.',
    cpu.dot,
    [counting, cancelling],
  );
}

function magPhase(norm: 'L1' | 'L2', quartered: boolean): Signature {
  const about = `The ${norm} magnitude of gradient (a, b)${quartered ? ', quartered' : ''}, up to 16383, above two bits of phase.`;
  return signature('f32 f32 > u32', about, ([gx], [gy]) => cpu.magPhase(gx, gy, norm, quartered), GRADIENTS);
}

const scalars =
  (call: (a: number, b: number, c: number) => number | number[]): Signature['call'] =>
  ([a], [b], c) =>
    call(a, b, c);

const atPosition = (about: string, sample: typeof cpu.sampleFxyConstant) =>
  signature(
    'f32x2 > f32',
    about,
    ([sx, sy], _b, _c, { image, borderValue }) => sample(image, sx, sy, borderValue),
    POSITIONS,
    true,
  );

/** A helper's place here is its code in intrinsic_call.wgsl, so new ones go at the end. */
export const signatures: Record<string, Signature> = {
  pack: signature(
    'f32x4 > u32',
    'Four floats to four bytes: clamped, with ties rounded to even and NaN as 0.',
    cpu.pack,
    [
      [0.5, 1.5, 2.5, 3.5],
      [-7, 300, NaN, 254.5],
      [17, 34, 51, 68],
    ],
  ),
  unpack0: byte(0),
  unpack1: byte(1),
  unpack2: byte(2),
  unpack3: byte(3),
  unpack: signature(
    'u32 > f32x4',
    'The four bytes of a as floats, low byte first.',
    scalars(cpu.unpack),
    WORDS,
  ),
  dot2: dot(2),
  dot3: dot(3),
  dot4: dot(4),
  min3: signature('f32 f32 f32 > f32', 'The least of three, skipping NaNs.', scalars(cpu.min3), TRIPLES),
  max3: signature('f32 f32 f32 > f32', 'The greatest of three, skipping NaNs.', scalars(cpu.max3), TRIPLES),
  median3: signature(
    'f32 f32 f32 > f32',
    'The middle of three; with any NaN, the least.',
    scalars(cpu.median3),
    TRIPLES,
  ),
  clamp: signature(
    'f32 f32 f32 > f32',
    'a held between b and c, all f32 or all i32. Crossed bounds give c.',
    scalars(cpu.clampLike),
    [
      [0.5, 0, 1],
      [9, 0, 1],
      [5, 8, 2],
    ],
  ),
  lerp: signature(
    'u32 u32 u32 > u32',
    "The average of each pair of bytes. The low bit of c's byte rounds it up.",
    scalars(cpu.lerp),
    [
      [0x00ff0a01, 0xffff1402, 0],
      [0x00ff0a01, 0xffff1402, 0x01010101],
    ],
  ),
  sad: signature('u32 u32 u32 > u32', 'c plus the four absolute differences of bytes.', scalars(cpu.sad), [
    [0x10203040, 0x11223344, 0],
    [0xff00ff00, 0x00ff00ff, 0xffffff00],
  ]),
  bytealign: signature(
    'u32 u32 u32 > u32',
    'The word that starts c & 3 bytes into the pair with a high and b low.',
    scalars(cpu.bytealign),
    [0, 1, 3, 4].map((bytes) => [0x88776655, 0x44332211, bytes]),
  ),
  bfe: signature(
    'u32 u32 u32 > u32',
    'c & 31 bits of a, from bit b & 31. A count of 32 gives 0.',
    scalars(cpu.bfe),
    [
      [0xdeadbeef, 8, 12],
      [0xdeadbeef, 28, 8],
      [0xdeadbeef, 0, 32],
    ],
  ),
  mul24: signature(
    'u32 u32 > u32',
    'The product of the low 24 bits of a and b.',
    ([a], [b]) => cpu.mad24(a, b, 0),
    [
      [1920, 1080],
      [0x01000002, 3],
    ],
  ),
  mad24: signature(
    'u32 u32 u32 > u32',
    'The product of the low 24 bits of a and b, plus c.',
    scalars(cpu.mad24),
    [
      [1920, 1080, 7],
      [0x01000002, 3, 1],
    ],
  ),
  fabs4: signature('f32x4 > f32x4', 'The size of each lane.', (a) => a.map(Math.abs), LANES),
  floorf4: signature('f32x4 > f32x4', 'Each lane, rounded down.', (a) => a.map(Math.floor), LANES),
  fract: signature(
    'f32 > f32x2',
    'The fraction, always below 1, and the floor.',
    ([a]) => [cpu.fraction(a), Math.floor(a)],
    [[2.75], [-2.75], [-1e-10]],
  ),
  convert_short_rte: signature(
    'f32 > i16',
    'Rounds ties to even, then keeps the low 16 bits.',
    scalars(cpu.toShort),
    SHORTS,
  ),
  convert_short_sat_rte: signature(
    'f32 > i16',
    'Rounds ties to even, and saturates.',
    scalars(cpu.toShortSaturated),
    SHORTS,
  ),
  convert_U8_U1: signature('u8 > u32x2', 'Eight bits to eight bytes of 0 or 255.', scalars(cpu.bitsToBytes), [
    [1],
    [0xa6],
  ]),
  convert_U1_U8: signature(
    'u32x2 > u8',
    'The low bit of each of eight bytes, so 128 gives 0.',
    cpu.bytesToBits,
    [
      [0x00ffff00, 0xff00ff00],
      [0x80808080, 0x04030201],
    ],
  ),
  convert_U8_S16: signature(
    'i32x4 > u32x2',
    'The low byte of each of eight 16-bit values.',
    cpu.shortsToBytes,
    [[0x00020001, 0x00040003, 0x010000ff, -1]],
  ),
  canny_mag_phase_L1: magPhase('L1', false),
  canny_mag_phase_L2: magPhase('L2', false),
  canny_mag_phase_L1_7x7: magPhase('L1', true),
  canny_mag_phase_L2_7x7: magPhase('L2', true),
  clamp_pixel_coordinates_to_border: signature(
    'f32 u32 u32 > u32x2',
    'a clamped to 0..b, and the step c to its second tap, or 0 at either end.',
    scalars(cpu.clampToBorder),
    [
      [3.7, 9, 640],
      [-0.2, 9, 640],
      [9, 9, 640],
    ],
  ),
  sample_with_constant_border: signature(
    'i32x2 > u32',
    'The pixel at a, or the border value.',
    ([x, y], _b, _c, { image, borderValue }) => image.at(x, y, borderValue),
    [
      [2, 1],
      [6, 1],
      [0, -1],
    ],
    true,
  ),
  bilinear_sample: signature(
    'i32x2 f32x2 > f32',
    'Blends the four taps from pixel a by fractions b, with no test of the edges.',
    ([x, y], [fx, fy], _c, { image }) => cpu.sampleUnchecked(image, x, y, fx, fy),
    TAPS,
    true,
  ),
  bilinear_sample_with_constant_border: signature(
    'i32x2 f32x2 > f32',
    'Blends the four taps from pixel a by fractions b, testing each.',
    ([x, y], [fx, fy], _c, { image, borderValue }) => cpu.sampleWithBorder(image, x, y, fx, fy, borderValue),
    TAPS,
    true,
  ),
  bilinear_sample_FXY: atPosition(
    'Samples at a. Too large an x runs into the next row, and too large an index goes to pixel (0, 0).',
    cpu.sampleFxy,
  ),
  bilinear_sample_FXY_constant: atPosition(
    'Samples at a, but tests only the top left tap.',
    cpu.sampleFxyConstant,
  ),
  bilinear_sample_FXY_constant_for_remap: atPosition(
    'Samples at a; any tap outside gives the bare border value.',
    cpu.sampleFxyForRemap,
  ),
};
