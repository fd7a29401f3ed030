// Where each output pixel looks in the source. Matrices run from output to
// source, as OpenVX's do, and pixel centres lie on integers.

import package::lib::exact::isFinite;

const AFFINE = 1u;
const PERSPECTIVE = 2u;
const REMAP = 3u;
const SCALE = 4u;
override op: u32;

const BILINEAR = 0u;
const NEAREST = 1u;
override interpolation: u32;
override originalQuirks: bool;

const CONSTANT = 0u;

struct Params {
  // (x, y, 1) to (u, v, z); the bottom row is 0, 0, 1 unless op is PERSPECTIVE.
  projection: mat3x3f,
  size: vec2u,
  texel: vec2f,        // 1 / size
  outSize: vec2u,
  border: u32,
  borderValue: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var in_image: texture_2d<u32>;
@group(0) @binding(2) var<storage> in_map: array<vec2f>;

// The position of a pixel that has none, and takes the border value under
// either border.
const NOWHERE = -0x1p100f;

// `point` is `place` as floats.
fn sourceOf(place: vec2u, point: vec2f) -> vec2f {
  if op == REMAP {
    let last = params.outSize.x * params.outSize.y - 1u;
    let position = in_map[min(place.y * params.outSize.x + place.x, last)];
    // The bounds keep a huge entry apart from NOWHERE.
    let bounded = max(position, vec2f(-4.0));
    return select(
      vec2f(NOWHERE), bounded, isFinite(position.x) & isFinite(position.y),
    );
  }
  if op == SCALE && interpolation != BILINEAR {
    return vec2f((2u * place + 1u) * params.size / (2u * params.outSize));
  }
  let m = params.projection;
  let uvz = fma(vec3f(point.x), m[0], fma(vec3f(point.y), m[1], m[2]));
  if op != PERSPECTIVE { return uvz.xy; }
  return select(uvz.xy * (1.0 / uvz.z), vec2f(NOWHERE), abs(uvz.z) < 0x1p-40f);
}

// Further out every tap is outside anyway, and a float could overflow an
// integer.
fn nearImage(position: vec2f) -> vec2f {
  return clamp(position, vec2f(-2.0), vec2f(params.size) + 1.0);
}

// The one tap of `nearest` or `floor`, or the top left tap of `bilinear`.
fn firstTap(position: vec2f) -> vec2f {
  return floor(select(position, position + 0.5, interpolation == NEAREST));
}

// Whether one of the original's faulty samplers takes over.
fn usesQuirks() -> bool {
  return originalQuirks && op != SCALE && interpolation == BILINEAR &&
    params.border == CONSTANT;
}
