// Canny's steps for one pixel, up to hysteresis, and the pictures that show
// them.

import package::lib::exact::{wideAbove, wideProduct, wideSum};
import package::lib::vision::{
  cannyPhase, hip_canny_mag_phase_L1, hip_canny_mag_phase_L2,
  hip_canny_mag_phase_L1_7x7, hip_canny_mag_phase_L2_7x7, wordOf,
};
import package::vision::pixels::{pixelAt, placeInWord};

const L2 = 1u;

struct Params {
  size: vec2u,
  texel: vec2f,
  // The thresholds in the units of strengthOf: squared for L2, in 64 bits.
  lowBar: vec2u,
  highBar: vec2u,
  smoothing: array<vec4i, 2>, // Sobel's taps
  derivative: array<vec4i, 2>,
  aperture: i32,
  norm: u32,
  originalQuirks: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var in_image: texture_2d<u32>;
@group(0) @binding(2) var<storage, read_write> out_magPhase: array<vec2u>;
@group(0) @binding(3) var<storage, read_write> out_magnitude: array<vec2u>;
@group(0) @binding(4) var<storage, read_write> out_phase: array<u32>;
@group(0) @binding(5) var<storage, read_write> out_peaks: array<u32>;
@group(0) @binding(6) var<storage, read_write> out_grades: array<u32>;

fn inside(at: vec2i) -> bool {
  return all(vec2u(at) < params.size);
}

// (the derivative's tap, the smoothing tap)
fn sobelTaps(index: i32) -> vec2i {
  return vec2i(
    params.derivative[index >> 2u][index & 3],
    params.smoothing[index >> 2u][index & 3],
  );
}

// Positive where the image grows brighter to the right and downward.
fn gradientAt(at: vec2i) -> vec2i {
  var gradient = vec2i();
  for (var y = 0; y < params.aperture; y++) {
    for (var x = 0; x < params.aperture; x++) {
      let value =
        i32(pixelAt(in_image, at + vec2i(x, y) - params.aperture / 2));
      gradient += value * sobelTaps(x) * sobelTaps(y).yx;
    }
  }
  return gradient;
}

fn magPhaseOf(gradient: vec2i) -> u32 {
  let g = vec2f(gradient);
  if params.aperture == 7 {
    if params.norm == L2 { return hip_canny_mag_phase_L2_7x7(g.x, g.y); }
    return hip_canny_mag_phase_L1_7x7(g.x, g.y);
  }
  if params.norm == L2 { return hip_canny_mag_phase_L2(g.x, g.y); }
  return hip_canny_mag_phase_L1(g.x, g.y);
}

// What peaks and thresholds compare. At aperture 7, gx² + gy² passes 2^32.
fn strengthOf(gradient: vec2i) -> vec2u {
  if params.originalQuirks != 0u {
    return vec2u(magPhaseOf(gradient) >> 2u, 0u);
  }
  let size = vec2u(abs(gradient));
  if params.norm == L2 {
    return wideSum(wideProduct(size.x, size.x), wideProduct(size.y, size.y));
  }
  return vec2u(size.x + size.y, 0u);
}

// The step to the neighbour ahead, along the gradient.
fn stepAlong(gradient: vec2i) -> vec2i {
  let phase = i32(cannyPhase(f32(gradient.x), f32(gradient.y)));
  return vec2i(min(2 - phase, 1), min(phase, 1));
}

// A peak beats both neighbours. Along a row or a column it may tie with the one
// ahead.
fn isPeak(strength: vec2u, behind: vec2u, ahead: vec2u, along: vec2i) -> bool {
  let diagonal = along.x != 0 && along.y != 0;
  return wideAbove(strength, behind) &&
    select(!wideAbove(ahead, strength), wideAbove(strength, ahead), diagonal);
}

const WEAK = 1u;
const STRONG = 2u;

fn gradeOf(strength: vec2u) -> u32 {
  return u32(wideAbove(strength, params.lowBar)) +
    u32(wideAbove(strength, params.highBar));
}

fn strengthAt(at: vec2i) -> vec2u {
  if !inside(at) { return vec2u(); }
  return strengthOf(gradientAt(at));
}

fn peakAt(at: vec2i, gradient: vec2i) -> bool {
  let along = stepAlong(gradient);
  return isPeak(
    strengthOf(gradient), strengthAt(at - along), strengthAt(at + along), along,
  );
}

fn packHalves(lanes: vec4u) -> vec2u {
  return lanes.xz | (lanes.yw << vec2u(16));
}

// Writes four pixels of magPhase, and with `views` of the pictures that the
// page shows.
fn writeStages(word: u32, views: bool) {
  if 4u * word >= params.size.x * params.size.y { return; }
  var packed: vec4u;
  var peaks: vec4u;
  var grades: vec4u;
  for (var lane = 0u; lane < 4u; lane++) {
    let at = placeInWord(word, lane, params.size.x);
    let gradient = gradientAt(at);
    packed[lane] = magPhaseOf(gradient);
    if views && peakAt(at, gradient) {
      peaks[lane] = 1u;
      grades[lane] = gradeOf(strengthOf(gradient));
    }
  }
  out_magPhase[word] = packHalves(packed);
  if !views { return; }
  out_magnitude[word] = packHalves(packed >> vec4u(2));
  out_phase[word] =
    wordOf(select(vec4u(), (packed & vec4u(3)) + 1u, packed > vec4u(3)));
  out_peaks[word] = wordOf(peaks);
  out_grades[word] = wordOf(grades);
}
