// The parameters, the inputs and the meaning of depth, for both motion
// programs.
//
// A shader may assume that NaN never occurs and may flush subnormals, so depth
// is loaded as bits and compared through an integer key: a smaller key is
// nearer, with or without reversed Z.

override reversedZ: bool;
override originalQuirks: bool;

struct Params {
  // (render pixel x, y, depth, 1) to last frame's homogeneous UV.
  matrix: mat4x4f,
  renderScale: vec2f,  // render pixels in one output pixel
  uvScaleX: f32,
  uvScaleY: f32,
  width: i32,
  height: i32,
  radius: i32,         // of the halo
  runLength: i32,
  wireFlags: u32,
  skyBits: u32,        // the depth at which sky begins
  want_source: u32,
  want_axes: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> in_depth: array<u32>;
@group(0) @binding(2) var<storage> in_geometry: array<u32>; // two halves, x low

const INFINITY = 0x7f800000u;

// Only with originalQuirks does a NaN keep this key: never nearer, never solid,
// never sky.
const NAN_KEY = 0x7fffffff;

// Bits from here up are no depth in 0..2, and may be negative or NaN.
const NOT_PLAIN = 0x40000000u;

// For a depth that is neither negative nor NaN, the bits are already in order.
fn plainKey(bits: u32) -> i32 {
  return select(i32(bits), -i32(bits), reversedZ);
}

fn keyOf(bits: u32) -> i32 {
  let size = bits & 0x7fffffffu;
  let farKey = plainKey(select(0x3f800000u, 0u, reversedZ));
  let key = select(plainKey(size), -plainKey(size), bits != size);
  return select(key, select(farKey, NAN_KEY, originalQuirks), size > INFINITY);
}

fn depthOf(key: i32) -> f32 {
  let size = bitcast<f32>(abs(key));
  return select(size, -size, (key < 0) != reversedZ);
}

fn keyAt(pixel: vec2i) -> i32 {
  return keyOf(in_depth[pixel.y * params.width + pixel.x]);
}

fn isSolid(key: i32) -> bool {
  return key < plainKey(params.skyBits);
}

fn isSky(key: i32) -> bool {
  return !isSolid(key) && !(originalQuirks && key == NAN_KEY);
}

fn clampToImage(pixel: vec2i) -> vec2i {
  return clamp(pixel, vec2i(), vec2i(params.width, params.height) - 1);
}

fn inImage(pixel: vec2i) -> bool {
  return all(pixel == clampToImage(pixel));
}

// A pixel that a search has found.
struct Candidate {
  key: i32,
  pixel: i32, // y << 16 | x
}

// The first wins a tie.
fn nearer(first: Candidate, second: Candidate) -> Candidate {
  let pixel = select(first.pixel, second.pixel, second.key < first.key);
  return Candidate(min(first.key, second.key), pixel);
}
