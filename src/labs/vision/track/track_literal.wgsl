// Pyramidal Lucas–Kanade, done plainly: a thread for each pixel of the pyramid,
// then a thread for each point, which follows it from the coarsest level down.

//! budget 4194304
//! buffer pyramid: u32[pyramidWords]
//! for below < levels - 1
//!   let halfWidth = levelTable[4 * below + 4]
//!   let halfHeight = levelTable[4 * below + 5]
//!   pass halve: ceil(halfWidth / 16), ceil(halfHeight / 16)
//! end
//! pass track: ceil(points / 64)

import package::lib::dispatch::{Invocation, threadIndex};
import package::vision::track_pyramid::{
  Position, params, in_keypoints, pairAt, storeFiltered, onLevel, moved,
  templateSample, nextSample, hasTexture, solve, isTrackable, inReach,
  endsInside, storeTrack,
};

@group(0) @binding(9) var<uniform> below: i32;

const BINOMIAL = array(1u, 4u, 6u, 4u, 1u);

@compute @workgroup_size(16, 16)
fn halve(@builtin(global_invocation_id) id: vec3u) {
  let at = vec2i(id.xy);
  var sums = 0u;
  for (var y = 0; y < 5; y++) {
    for (var x = 0; x < 5; x++) {
      sums +=
        BINOMIAL[x] * BINOMIAL[y] * pairAt(below, 2 * at + vec2i(x, y) - 2);
    }
  }
  storeFiltered(below + 1, at, sums);
}

// A thread keeps the default 9×9 window, as (value, gx, gy), and samples the
// rest of a larger one afresh. Room for 31×31 would be 15 kB a thread, which
// Mesa's lavapipe takes minutes to compile.
const KEPT = 9 * 9;
var<private> kept: array<vec3f, KEPT>;

fn windowSample(level: i32, centre: Position, index: i32) -> vec3f {
  if index < KEPT { return kept[index]; }
  return templateSample(level, centre, index);
}

// (dx, dy, error, 1), or zeros for a lost point.
fn follow(point: vec2i) -> vec4f {
  let samples = params.windowSize * params.windowSize;
  var d = vec2f();
  for (var level = params.levels - 1; level >= 0; level--) {
    let centre = onLevel(point, level);
    d *= 2.0;
    var g = vec3f();
    for (var i = 0; i < samples; i++) {
      let sample = templateSample(level, centre, i);
      if i < KEPT { kept[i] = sample; }
      g += sample.yyz * sample.yzz;
    }
    g /= f32(samples);
    if !hasTexture(g) {
      if level == 0 { return vec4f(); }
      continue;
    }

    for (var iteration = 0u; iteration < params.iterations; iteration++) {
      var mismatch = vec2f();
      for (var i = 0; i < samples; i++) {
        let sample = windowSample(level, centre, i);
        mismatch +=
          (sample.x - nextSample(level, moved(centre, d), i)) * sample.yz;
      }
      let change = solve(g, mismatch / f32(samples));
      d += change;
      if !inReach(level, centre, d) { return vec4f(); }
      if length(change) <= params.epsilon { break; }
    }
  }
  if !endsInside(point, d) { return vec4f(); }

  let centre = onLevel(point, 0);
  var error = 0.0;
  for (var i = 0; i < samples; i++) {
    error +=
      abs(windowSample(0, centre, i).x - nextSample(0, moved(centre, d), i));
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
