// The motion of a source pixel: its object motion if it has one, or else the
// camera's. A vector is two halves in UV units, x right and y down, previous
// minus current.

import package::motion::frame::{params, originalQuirks, depthOf, INFINITY};

// (65504, -65504). In: "none written". Out: so far off screen that history is
// rejected.
const SENTINEL = 0xfbff7bffu;
const BOTH_SIGNS = 0x80008000u;

fn isMissing(geometry: u32) -> bool {
  // Each sum carries into a half's sign bit just when that half is NaN, or not
  // finite.
  let bothNan =
    (((geometry & ~BOTH_SIGNS) + 0x03ff03ffu) & BOTH_SIGNS) == BOTH_SIGNS;
  let notFinite = (((geometry & 0x7c007c00u) + 0x04000400u) & BOTH_SIGNS) != 0u;
  return geometry == SENTINEL || select(notFinite, bothNan, originalQuirks);
}

// WGSL lets pack2x16float round either way and flush subnormals, but most GPUs
// do neither. This tries ties, subnormals and the largest size, times a 1 from
// a uniform, so that the GPU answers and not the compiler.
fn builtinRoundsWell() -> bool {
  let one = f32(min(params.width, 1));
  return (pack2x16float(one * vec2f(0x1.002p0f, 0x1.006p0f)) == 0x3c023c00u) &
    (pack2x16float(one * vec2f(0x1.000002p-25f, 65519.0)) == 0x7bff0001u);
}

// Rounds two numbers under 65520 in size to f16, ties to even. Where the
// built-in does not, adding a power of two 2^13 times as large leaves just the
// bits that a half keeps, rounded by the adder; that power's exponent then
// supplies the half's own.
fn packHalves(value: vec2f) -> u32 {
  if builtinRoundsWell() { return pack2x16float(value); }
  let size = abs(value);
  let power =
    bitcast<vec2u>(max(size, vec2f(1.0 / 16384.0)) * 8192.0) & vec2u(INFINITY);
  let halves =
    bitcast<vec2u>(size + bitcast<vec2f>(power)) + (power >> vec2u(13u));
  let signs =
    (bitcast<u32>(value.x) >> 16u) | (bitcast<u32>(value.y) & 0xffff0000u);
  let bias = 126u << 10u;
  return ((halves.x - bias) & 0x7fffu) | ((halves.y - bias) << 16u) |
    (signs & BOTH_SIGNS);
}

fn cameraMotion(source: vec2i, key: i32) -> u32 {
  let pixel = fma(vec2f(source), params.renderScale, 0.5 * params.renderScale);
  let m = params.matrix;
  let flat = fma(m[1], vec4f(pixel.y), fma(m[0], vec4f(pixel.x), m[3]));
  let previous = fma(m[2], vec4f(depthOf(key)), flat);
  let reciprocal =
    select(1.0 / previous.w, 0.0, originalQuirks && previous.w == 0.0);
  let motion =
    previous.xy * reciprocal - vec2f(params.uvScaleX, params.uvScaleY) * pixel;

  // NaN and infinity are found by their bits, since a comparison may assume
  // them away.
  let finiteDepth = u32(abs(key)) < INFINITY;
  let size = bitcast<vec2u>(motion) & vec2u(0x7fffffffu);
  let fits = size < vec2u(bitcast<u32>(65520.0f));
  if !originalQuirks {
    return select(
      SENTINEL,
      packHalves(motion),
      finiteDepth & all(fits) & (previous.w > 0.0),
    );
  }

  // The original writes whatever came out.
  if !finiteDepth { return 0x7e007e00u; }
  let packed = packHalves(select(vec2f(), motion, fits));
  let infinite =
    ((bitcast<vec2u>(motion) >> vec2u(16u)) & vec2u(0x8000u)) | vec2u(0x7c00u);
  let unfit = select(infinite, vec2u(0x7e00u), size > vec2u(INFINITY));
  let halves = select(unfit, vec2u(packed & 0xffffu, packed >> 16u), fits);
  return halves.x | (halves.y << 16u);
}

fn motionOf(geometry: u32, source: vec2i, key: i32) -> u32 {
  if isMissing(geometry) { return cameraMotion(source, key); }
  return geometry;
}
