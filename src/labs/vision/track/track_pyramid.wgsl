// What both Lucas–Kanade trackers share: the pyramid, reads between its pixels,
// and the solver.
//
// Level 0 is the frames themselves. The levels above lie one after another in
// `pyramid`, a word to a pixel: `previous` in the low half and `next` in the
// high one.

import package::vision::pixels::pixelAt;

struct Params {
  levelTable: array<vec4i, 6>, // width, height, first word in `pyramid`
  texel: vec2f,
  points: u32,
  levels: i32,
  windowSize: i32,
  iterations: u32,
  epsilon: f32,
  minEigenvalue: f32,
}

// MIVisionX's d_KeyPt. The floats that tracking only copies are kept as bits.
struct Keypoint {
  x: i32,
  y: i32,
  strength: u32,
  scale: u32,
  orientation: u32,
  trackingStatus: i32,
  error: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var in_previous: texture_2d<u32>;
@group(0) @binding(2) var in_next: texture_2d<u32>;
@group(0) @binding(3) var<storage> in_keypoints: array<Keypoint>;
@group(0) @binding(4) var<storage, read_write> pyramid: array<u32>;
@group(0) @binding(5) var<storage, read_write> out_positions: array<vec2f>;
@group(0) @binding(6) var<storage, read_write> out_trackingStatus: array<i32>;
@group(0) @binding(7) var<storage, read_write> out_trackingError: array<f32>;
@group(0) @binding(8) var<storage, read_write> out_keypoints: array<Keypoint>;

fn sizeOf(level: i32) -> vec2i {
  return params.levelTable[level].xy;
}

fn nearestInside(level: i32, at: vec2i) -> vec2i {
  return clamp(at, vec2i(), sizeOf(level) - 1);
}

fn wordIndex(level: i32, at: vec2i) -> i32 {
  return params.levelTable[level].z + at.y * sizeOf(level).x + at.x;
}

// Both frames' pixels, with the border replicated.
fn pairAt(level: i32, at: vec2i) -> u32 {
  if level == 0 {
    return pixelAt(in_previous, at) | (pixelAt(in_next, at) << 16u);
  }
  return pyramid[wordIndex(level, nearestInside(level, at))];
}

// A filtered sum is below 2^16, so one integer carries both frames' without a
// spill.
fn storeFiltered(level: i32, at: vec2i, sums: u32) {
  if all(at < sizeOf(level)) {
    pyramid[wordIndex(level, at)] = ((sums + 0x00800080u) >> 8u) & 0x00ff00ffu;
  }
}

fn previousAt(level: i32, at: vec2i) -> f32 {
  return f32(pairAt(level, at) & 0xffu);
}

// A pixel of `previous` and its gradient by Scharr's 3 10 3, as (value, gx,
// gy).
fn templatePixel(level: i32, wanted: vec2i) -> vec3f {
  let at = nearestInside(level, wanted);
  var gradient = vec2f();
  for (var y = -1; y <= 1; y++) {
    for (var x = -1; x <= 1; x++) {
      gradient += previousAt(level, at + vec2i(x, y)) * vec2f(vec2i(x, y)) *
        select(3.0, 10.0, x == 0 || y == 0);
    }
  }
  return vec3f(previousAt(level, at), gradient * 0.03125);
}

// A position is a whole pixel and a small offset from it: one f32 is too coarse
// far from the origin.
struct Position { pixel: vec2i, offset: vec2f }

fn onLevel(point: vec2i, level: i32) -> Position {
  let pixel = point >> vec2u(u32(level));
  return Position(
    pixel, ldexp(vec2f(point - (pixel << vec2u(u32(level)))), vec2i(-level)),
  );
}

fn moved(position: Position, by: vec2f) -> Position {
  let offset = position.offset + by;
  return Position(
    position.pixel + vec2i(floor(offset)), offset - floor(offset),
  );
}

// Sample `index` of the window about a position, in reading order: its top left
// tap.
fn windowTap(centre: Position, index: i32) -> vec2i {
  return centre.pixel +
    vec2i(index % params.windowSize, index / params.windowSize) -
    params.windowSize / 2;
}

fn tapWeight(centre: Position, tap: vec2i) -> f32 {
  let weights = select(1.0 - centre.offset, centre.offset, tap == vec2i(1));
  return weights.x * weights.y;
}

fn templateSample(level: i32, centre: Position, index: i32) -> vec3f {
  var sum = vec3f();
  for (var i = 0; i < 4; i++) {
    let tap = vec2i(i & 1, i >> 1u);
    let weight = tapWeight(centre, tap);
    if weight > 0.0 {
      sum += weight * templatePixel(level, windowTap(centre, index) + tap);
    }
  }
  return sum;
}

fn nextSample(level: i32, centre: Position, index: i32) -> f32 {
  var sum = 0.0;
  for (var i = 0; i < 4; i++) {
    let tap = vec2i(i & 1, i >> 1u);
    sum += tapWeight(centre, tap) *
      f32(pairAt(level, windowTap(centre, index) + tap) >> 16u);
  }
  return sum;
}

// ---- The solver. G is the symmetric matrix of mean gradient products, as (xx,
// xy, yy).

fn determinantOf(g: vec3f) -> f32 {
  return g[0] * g[2] - g[1] * g[1];
}

// The smaller eigenvalue is the determinant over the larger.
fn hasTexture(g: vec3f) -> bool {
  let larger = 0.5 * (g[0] + g[2]) + length(vec2f(0.5 * (g[0] - g[2]), g[1]));
  return larger > 0.0 && determinantOf(g) >= params.minEigenvalue * larger;
}

fn solve(g: vec3f, mismatch: vec2f) -> vec2f {
  return (g.zx * mismatch - g[1] * mismatch.yx) / determinantOf(g);
}

fn isTrackable(keypoint: Keypoint) -> bool {
  return keypoint.trackingStatus != 0 &&
    all(vec2u(vec2i(keypoint.x, keypoint.y)) < vec2u(sizeOf(0)));
}

// Whether the window about centre + d still touches the level.
fn inReach(level: i32, centre: Position, d: vec2f) -> bool {
  let radius = params.windowSize / 2;
  let offset = centre.offset + d;
  return all((offset >= vec2f(-radius - centre.pixel)) &
    (offset <= vec2f(sizeOf(level) - 1 + radius - centre.pixel)));
}

fn endsInside(point: vec2i, d: vec2f) -> bool {
  return all((d >= vec2f(-point) - 0.5) & (d < vec2f(sizeOf(0) - point) - 0.5));
}

// A lost point stays where it was, with no error.
fn storeTrack(index: u32, found: bool, d: vec2f, error: f32) {
  var keypoint = in_keypoints[index];
  let position =
    vec2f(vec2i(keypoint.x, keypoint.y)) + select(vec2f(), d, found);
  if found {
    keypoint.x = i32(floor(position.x + 0.5));
    keypoint.y = i32(floor(position.y + 0.5));
  }
  keypoint.trackingStatus = i32(found);
  keypoint.error = select(0.0, error, found);
  out_positions[index] = position;
  out_trackingStatus[index] = keypoint.trackingStatus;
  out_trackingError[index] = keypoint.error;
  out_keypoints[index] = keypoint;
}
