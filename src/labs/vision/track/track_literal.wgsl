// Pyramidal Lucas–Kanade, done plainly: a thread for each pixel of the pyramid, then a thread for
// each point, which follows it from the coarsest level down.

//! budget 4194304
//! buffer pyramid: u32[pyramidWords]
//! for below < levels - 1
//!   pass halve: ceil(levelTable[4 * below + 4] / 16), ceil(levelTable[4 * below + 5] / 16)
//! end
//! pass track: ceil(points / 64)

import package::lib::dispatch::{Invocation, threadIndex};
import package::vision::track_pyramid::{
  params, in_keypoints, pairAt, storeFiltered, onLevel, moved, templateSample, nextSample,
  hasTexture, solve, isTrackable, inReach, endsInside, storeTrack,
};

@group(0) @binding(9) var<uniform> below: i32;

const BINOMIAL = array(1u, 4u, 6u, 4u, 1u);

@compute @workgroup_size(16, 16)
fn halve(@builtin(global_invocation_id) id: vec3u) {
  let at = vec2i(id.xy);
  var sums = 0u;
  for (var y = 0; y < 5; y++) {
    for (var x = 0; x < 5; x++) {
      sums += BINOMIAL[x] * BINOMIAL[y] * pairAt(below, 2 * at + vec2i(x, y) - 2);
    }
  }
  storeFiltered(below + 1, at, sums);
}

// (dx, dy, error, 1), or zeros for a lost point.
fn follow(point: vec2i) -> vec4f {
  let samples = params.windowSize * params.windowSize;
  var window: array<vec3f, 31 * 31>; // value, gx, gy
  var d = vec2f();
  for (var level = params.levels - 1; level >= 0; level--) {
    let centre = onLevel(point, level);
    d *= 2.0;
    var g = vec3f();
    for (var i = 0; i < samples; i++) {
      window[i] = templateSample(level, centre, i);
      g += window[i].yyz * window[i].yzz;
    }
    g /= f32(samples);
    if !hasTexture(g) {
      if level == 0 { return vec4f(); }
      continue;
    }

    for (var iteration = 0u; iteration < params.iterations; iteration++) {
      var mismatch = vec2f();
      for (var i = 0; i < samples; i++) {
        mismatch += (window[i].x - nextSample(level, moved(centre, d), i)) * window[i].yz;
      }
      let change = solve(g, mismatch / f32(samples));
      d += change;
      if !inReach(level, centre, d) { return vec4f(); }
      if length(change) <= params.epsilon { break; }
    }
  }
  if !endsInside(point, d) { return vec4f(); }

  var error = 0.0;
  for (var i = 0; i < samples; i++) {
    error += abs(window[i].x - nextSample(0, moved(onLevel(point, 0), d), i));
  }
  return vec4f(d, error / f32(samples), 1.0);
}

@compute @workgroup_size(64)
fn track(at: Invocation) {
  let index = threadIndex(at, 64u);
  if index >= params.points { return; }
  let keypoint = in_keypoints[index];
  var outcome = vec4f();
  if isTrackable(keypoint) { outcome = follow(vec2i(keypoint.x, keypoint.y)); }
  storeTrack(index, outcome.w != 0.0, outcome.xy, outcome.z);
}
