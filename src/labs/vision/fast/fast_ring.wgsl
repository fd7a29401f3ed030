// What both FAST programs share: a pixel's strength, the rule for neighbours,
// and a keypoint's row.

import package::lib::vision::wordOf;
import package::vision::pixels::placeInWord;

struct Params {
  size: vec2i,
  texel: vec2f,
  threshold: i32,
  nonMax: u32,
  maxCorners: u32,
}

// MIVisionX's d_KeyPt.
struct Keypoint {
  x: i32,
  y: i32,
  strength: f32,
  scale: f32,
  orientation: f32,
  trackingStatus: i32,
  error: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var in_image: texture_2d<u32>;
@group(0) @binding(2) var<storage, read_write> out_keypoints: array<Keypoint>;
@group(0) @binding(3) var<storage, read_write> out_count: u32;
@group(0) @binding(4) var<storage, read_write> out_strength: array<u32>;

// Half of the ring, clockwise from the top. The other half is the same,
// negated.
const HALF_RING = array(
  vec2i(0, -3), vec2i(1, -3), vec2i(2, -2), vec2i(3, -1), vec2i(3, 0),
  vec2i(3, 1), vec2i(2, 2), vec2i(1, 3));

fn ringFits(at: vec2i) -> bool {
  return all((at >= vec2i(3)) & (at < params.size - 3));
}

fn valueAt(at: vec2i) -> i32 {
  return i32(textureLoad(in_image, at, 0).r);
}

// The largest threshold at which nine ring pixels in a row are all brighter, or
// all darker, than the centre; 0 if that is below `threshold`. The ring must
// fit in the image.
fn strengthAt(at: vec2i) -> u32 {
  var ring: array<i32, 16>;
  for (var i = 0; i < 8; i++) {
    ring[i] = valueAt(at + HALF_RING[i]);
    ring[i + 8] = valueAt(at - HALF_RING[i]);
  }
  // (least, greatest) of each three in a row. An arc of nine is three of those.
  var threes: array<vec2i, 16>;
  for (var i = 0; i < 16; i++) {
    let three = vec3i(ring[i], ring[(i + 1) & 15], ring[(i + 2) & 15]);
    threes[i] = vec2i(
      min(min(three.x, three.y), three.z), max(max(three.x, three.y), three.z),
    );
  }
  var brightest = 0;
  var darkest = 255;
  for (var i = 0; i < 16; i++) {
    let second = threes[(i + 3) & 15];
    let third = threes[(i + 6) & 15];
    brightest = max(brightest, min(min(threes[i][0], second[0]), third[0]));
    darkest = min(darkest, max(max(threes[i][1], second[1]), third[1]));
  }
  let centre = valueAt(at);
  let strength = max(brightest - centre, centre - darkest) - 1;
  return select(0u, u32(strength), strength >= params.threshold);
}

// Neighbours are numbered 0 to 8 in reading order, with the pixel itself as 4.
// A corner survives a tie with an earlier neighbour, but not with a later one.
fn neighbourOffset(neighbour: i32) -> vec2i {
  return vec2i(neighbour % 3, neighbour / 3) - 1;
}

fn survives(strength: u32, neighbour: i32, itsStrength: u32) -> bool {
  return params.nonMax == 0u || strength >= itsStrength + u32(neighbour > 4);
}

fn storeKeypoint(row: u32, at: vec2i, strength: u32) {
  if row < params.maxCorners {
    out_keypoints[row] = Keypoint(at.x, at.y, f32(strength), 0.0, 0.0, 1, 0.0);
  }
}

// Four pixels of the picture of strengths that the page shows.
fn writeStrengths(word: u32) {
  if 4u * word >= u32(params.size.x * params.size.y) { return; }
  var strengths: vec4u;
  for (var lane = 0u; lane < 4u; lane++) {
    let at = placeInWord(word, lane, u32(params.size.x));
    if ringFits(at) { strengths[lane] = strengthAt(at); }
  }
  out_strength[word] = wordOf(strengths);
}
