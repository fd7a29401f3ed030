// The 38 device helpers of AMD's MIVisionX (MIT licence), under their own names
// and with their faults kept, so that HIP code ports line by line and gives the
// same pixels. docs/vision-module.md lists them.
//
// The module declares no binding. Where the original takes a pointer, a stride
// and a size, these take a texture_2d<u32> of bytes. An 8-bit or 16-bit value
// travels in a 32-bit one.

import package::lib::exact::{
  exactFma, exactSqrt, isNan, isFinite, toI32, toU32,
};

// FAST's ring pixels 0, 4, 8 and 12. Any arc of nine holds at least two of
// them.
const MASK_EARLY_EXIT = 0x1111u;

// ---- Bytes and floats. Lane 0 is the low byte.

// Clamps to 0..255 and rounds ties to even, which pack4x8unorm does not. A NaN
// gives 0.
fn hip_pack(lanes: vec4f) -> u32 {
  var word = 0u;
  for (var lane = 0u; lane < 4u; lane++) {
    word |= u32(round(hip_clamp(lanes[lane], 0.0, 255.0))) << (8u * lane);
  }
  return word;
}

fn hip_unpack0(word: u32) -> f32 { return f32(word & 0xffu); }
fn hip_unpack1(word: u32) -> f32 { return hip_unpack0(word >> 8u); }
fn hip_unpack2(word: u32) -> f32 { return hip_unpack0(word >> 16u); }
fn hip_unpack3(word: u32) -> f32 { return hip_unpack0(word >> 24u); }

fn hip_unpack(word: u32) -> vec4f {
  return vec4f(bytesOf(word));
}

fn bytesOf(word: u32) -> vec4u {
  return (vec4u(word) >> vec4u(0, 8, 16, 24)) & vec4u(0xff);
}

// Each lane must be below 256.
fn wordOf(bytes: vec4u) -> u32 {
  return bytes.x | (bytes.y << 8u) | (bytes.z << 16u) | (bytes.w << 24u);
}

// ---- Float arithmetic

// A chain of true fused multiply-adds, from x to w. WGSL's dot() promises no
// order.
fn hip_dot2(a: vec2f, b: vec2f) -> f32 { return exactFma(a.y, b.y, a.x * b.x); }
fn hip_dot3(a: vec3f, b: vec3f) -> f32 {
  return exactFma(a.z, b.z, hip_dot2(a.xy, b.xy));
}
fn hip_dot4(a: vec4f, b: vec4f) -> f32 {
  return exactFma(a.w, b.w, hip_dot3(a.xyz, b.xyz));
}

// C's fminf and fmaxf, which skip a NaN.
fn smaller(a: f32, b: f32) -> f32 {
  return select(a, b, isNan(a) | (!isNan(b) & (b < a)));
}
fn larger(a: f32, b: f32) -> f32 {
  return select(a, b, isNan(a) | (!isNan(b) & (b > a)));
}

fn hip_min3(a: f32, b: f32, c: f32) -> f32 { return smaller(a, smaller(b, c)); }
fn hip_max3(a: f32, b: f32, c: f32) -> f32 { return larger(a, larger(b, c)); }

// With any NaN, AMD's instruction gives the minimum.
fn hip_median3(a: f32, b: f32, c: f32) -> f32 {
  if isNan(a) || isNan(b) || isNan(c) { return hip_min3(a, b, c); }
  return max(min(a, b), min(max(a, b), c));
}

// Crossed bounds give `high`. WGSL has no templates, so the integer form has a
// name of its own.
fn hip_clamp(value: f32, low: f32, high: f32) -> f32 {
  return smaller(larger(value, low), high);
}
fn hip_clamp_i32(value: i32, low: i32, high: i32) -> i32 {
  return min(max(value, low), high);
}

fn hip_fabs4(lanes: vec4f) -> vec4f { return abs(lanes); }
fn hip_floorf4(lanes: vec4f) -> vec4f { return floor(lanes); }

// (fraction, floor). The fraction stays below 1, where WGSL's fract(-1e-10) may
// reach it.
fn hip_fract(value: f32) -> vec2f {
  const BELOW_ONE = 0x1.fffffep-1f;
  let whole = floor(value);
  return vec2f(
    select(BELOW_ONE, min(value - whole, BELOW_ONE), isFinite(value)), whole,
  );
}

// ---- Packed integers

// An average of each pair of bytes, with no weight. The low bit of `rounding`'s
// byte rounds it up.
fn hip_lerp(a: u32, b: u32, rounding: u32) -> u32 {
  return wordOf(
    (bytesOf(a) + bytesOf(b) + bytesOf(rounding & 0x01010101u)) >> vec4u(1),
  );
}

// `sum` plus the four absolute differences of bytes.
fn hip_sad(a: u32, b: u32, sum: u32) -> u32 {
  let gaps = vec4u(abs(vec4i(bytesOf(a)) - vec4i(bytesOf(b))));
  return sum + gaps.x + gaps.y + gaps.z + gaps.w;
}

// The word that starts `bytes & 3` bytes into a pair. A shift by 32 would act
// as one by 0, so the high word moves in two steps.
fn hip_bytealign(high: u32, low: u32, bytes: u32) -> u32 {
  let bits = 8u * (bytes & 3u);
  return (low >> bits) | ((high << 1u) << (31u - bits));
}

// The offset and count wrap at 32, where extractBits clamps them: a count of 32
// gives 0.
fn hip_bfe(word: u32, offset: u32, count: u32) -> u32 {
  return (word >> (offset & 31u)) & ((1u << (count & 31u)) - 1u);
}

fn hip_mul24(a: u32, b: u32) -> u32 {
  return (a & 0xffffffu) * (b & 0xffffffu);
}
fn hip_mad24(a: u32, b: u32, c: u32) -> u32 { return hip_mul24(a, b) + c; }

// ---- Conversions. The names read destination first.

// Rounds to an i32, then keeps its low 16 bits, with their sign.
fn hip_convert_short_rte(value: f32) -> i32 {
  return (toI32(round(value)) << 16u) >> 16u;
}

fn hip_convert_short_sat_rte(value: f32) -> i32 {
  return i32(round(hip_clamp(value, -32768.0, 32767.0)));
}

// Eight bits become eight bytes of 0 or 255. The product copies a nibble to
// bits 0, 7, 14 and 21, which lands each of its bits at the foot of a byte.
fn hip_convert_U8_U1(bits: u32) -> vec2u {
  let nibbles = vec2u(bits, bits >> 4u) & vec2u(0xf);
  return ((nibbles * 0x00204081u) & vec2u(0x01010101)) * 0xffu;
}

// The low bit of each of eight bytes. Fault: 128 becomes 0, so this suits only
// masks of 0 and 255. The product gathers bits 0, 8, 16 and 24 in the top
// nibble.
fn hip_convert_U1_U8(bytes: vec2u) -> u32 {
  let nibbles = ((bytes & vec2u(0x01010101)) * 0x10204080u) >> vec2u(28);
  return nibbles.x | (nibbles.y << 4u);
}

// The low byte of each of eight 16-bit values.
fn hip_convert_U8_S16(pairs: vec4i) -> vec2u {
  let words = bitcast<vec4u>(pairs);
  let halves = (words & vec4u(0xff)) | ((words >> vec4u(8)) & vec4u(0xff00));
  return halves.xz | (halves.yw << vec2u(16));
}

// ---- Sampling. Pixel centres lie on integers; `fraction` is the weight of the
// right and lower taps.

// The image as the original sees it: one long array. Past its end this reads 0.
fn byteAt(image: texture_2d<u32>, address: u32) -> u32 {
  let size = textureDimensions(image);
  if address >= size.x * size.y { return 0u; }
  return textureLoad(image, vec2u(address % size.x, address / size.x), 0).r;
}

// Taps are top left, top right, bottom left, bottom right. Blends across, then
// down.
fn blendTaps(taps: vec4u, fraction: vec2f) -> f32 {
  let values = vec4f(taps);
  let rest = 1.0 - fraction;
  let top = exactFma(values.x, rest.x, values.y * fraction.x);
  let bottom = exactFma(values.z, rest.x, values.w * fraction.x);
  return exactFma(top, rest.y, bottom * fraction.y);
}

// Checks nothing: right of the last column lies the next row's first pixel.
fn hip_bilinear_sample(
  image: texture_2d<u32>, at: vec2i, fraction: vec2f,
) -> f32 {
  let stride = textureDimensions(image).x;
  let first = u32(at.y) * stride + u32(at.x);
  let taps = vec4u(
    byteAt(image, first), byteAt(image, first + 1u),
    byteAt(image, first + stride), byteAt(image, first + stride + 1u));
  return blendTaps(taps, fraction);
}

// Faults: only the first byte is guarded, and falls back to pixel (0, 0); a
// negative coordinate goes to 0 but keeps its fraction; and row 2^24 + 2 folds
// onto row 2.
fn hip_bilinear_sample_FXY(image: texture_2d<u32>, position: vec2f) -> f32 {
  let size = textureDimensions(image);
  let x = hip_fract(position.x);
  let y = hip_fract(position.y);
  let first = hip_mad24(size.x, toU32(y[1]), toU32(x[1]));
  let guarded = select(0u, first, first < size.x * size.y);
  return hip_bilinear_sample(image, vec2i(i32(guarded), 0), vec2f(x[0], y[0]));
}

fn hip_sample_with_constant_border(
  image: texture_2d<u32>, at: vec2i, borderValue: u32,
) -> u32 {
  if any(vec2u(at) >= textureDimensions(image)) { return borderValue; }
  return textureLoad(image, at, 0).r;
}

// Tests each tap on its own. This is the sampler to use.
fn hip_bilinear_sample_with_constant_border(
  image: texture_2d<u32>, at: vec2i, fraction: vec2f, borderValue: u32,
) -> f32 {
  var taps: vec4u;
  for (var tap = 0; tap < 4; tap++) {
    taps[tap] = hip_sample_with_constant_border(
      image, at + vec2i(tap & 1, tap >> 1u), borderValue,
    );
  }
  return blendTaps(taps & vec4u(0xff), fraction);
}

// A position as its top left tap and the fraction past it.
struct Split { at: vec2i, fraction: vec2f }

fn splitPosition(position: vec2f) -> Split {
  let x = hip_fract(position.x);
  let y = hip_fract(position.y);
  return Split(vec2i(toI32(x[1]), toI32(y[1])), vec2f(x[0], y[0]));
}

// Fault: only the top left tap is tested, so the last column blends in the next
// row's first pixel, and the last row reads past the image.
fn hip_bilinear_sample_FXY_constant(
  image: texture_2d<u32>, position: vec2f, borderValue: u32,
) -> f32 {
  let split = splitPosition(position);
  if all(vec2u(split.at) < textureDimensions(image)) {
    return hip_bilinear_sample(image, split.at, split.fraction);
  }
  return hip_bilinear_sample_with_constant_border(
    image, split.at, split.fraction, borderValue,
  );
}

// Fault: any tap outside, even one of weight 0, gives the bare border value.
fn hip_bilinear_sample_FXY_constant_for_remap(
  image: texture_2d<u32>, position: vec2f, borderValue: u32,
) -> f32 {
  let split = splitPosition(position);
  if any(vec2u(split.at) >= textureDimensions(image) - 1u) {
    return hip_unpack0(borderValue);
  }
  return hip_bilinear_sample(image, split.at, split.fraction);
}

// (the coordinate clamped to 0..limit, the step to its second tap). The step is
// 0 at either end.
fn hip_clamp_pixel_coordinates_to_border(
  coordinate: f32, limit: u32, stride: u32,
) -> vec2u {
  if isNan(coordinate) { return vec2u(0u, stride); }
  if coordinate >= f32(limit) { return vec2u(limit, 0u); }
  return vec2u(toU32(coordinate), select(stride, 0u, coordinate < 0.0));
}

// ---- Canny. Each gives magnitude << 2 | phase.

// The gradient's direction: 0 across, 1 down and right, 2 down (or flat), 3
// down and left.
fn cannyPhase(gx: f32, gy: f32) -> u32 {
  const TAN_22_5 = 0.41421356237f;
  const TAN_67_5 = 2.41421356237f;
  let diagonal = select(1u, 3u, gx * gy < 0.0);
  return select(
    select(diagonal, 0u, abs(gy) <= abs(gx) * TAN_22_5),
    2u,
    abs(gy) >= abs(gx) * TAN_67_5,
  );
}

// Fault: the magnitude is truncated, and stops at 16383.
fn packGradient(magnitude: f32, gx: f32, gy: f32) -> u32 {
  let phase = select(cannyPhase(gx, gy), 1u, isNan(gx) | isNan(gy));
  return (u32(smaller(magnitude, 16383.0)) << 2u) | phase;
}

fn hip_canny_mag_phase_L1(gx: f32, gy: f32) -> u32 {
  return packGradient(abs(gx) + abs(gy), gx, gy);
}

fn hip_canny_mag_phase_L2(gx: f32, gy: f32) -> u32 {
  return packGradient(exactSqrt(exactFma(gy, gy, gx * gx)), gx, gy);
}

// At aperture 7 the magnitude is stored at a quarter of its size.
fn hip_canny_mag_phase_L1_7x7(gx: f32, gy: f32) -> u32 {
  return packGradient((abs(gx) + abs(gy)) * 0.25, gx, gy);
}

fn hip_canny_mag_phase_L2_7x7(gx: f32, gy: f32) -> u32 {
  return packGradient(exactSqrt(exactFma(gy, gy, gx * gx) * 0.0625), gx, gy);
}
