// Pyramidal Lucas–Kanade.
//
// The pyramid filters both frames in one integer, and a thread walks down a
// column so that each row is filtered once. Then a workgroup follows each
// point: its threads share the window's samples and add up their parts, so they
// all take the same steps.

//! buffer pyramid: u32[pyramidWords]
//! for below < levels - 1
//!   let halfWidth = levelTable[4 * below + 4]
//!   let halfHeight = levelTable[4 * below + 5]
//!   pass halve: ceil(halfWidth / COLUMNS), ceil(halfHeight / ROWS)
//! end
//! pass track: points

import package::vision::pixels::squareAt;
import package::vision::track_pyramid::{
  params, in_previous, in_next, in_keypoints, pairAt, storeFiltered, Position,
  onLevel, moved, templateSample, nextSample, hasTexture, solve, isTrackable,
  inReach, endsInside, storeTrack,
};

// ---- The pyramid: 1 4 6 4 1 both ways, keeping even rows and columns.

const COLUMNS = 64;
const ROWS = 8;
@group(0) @binding(9) var<uniform> below: i32;

fn pairsAt(topLeft: vec2i) -> vec4u {
  if below == 0 {
    let at = vec2f(topLeft);
    return squareAt(in_previous, at, params.texel) |
      (squareAt(in_next, at, params.texel) << vec4u(16));
  }
  return vec4u(
    pairAt(below, topLeft), pairAt(below, topLeft + vec2i(1, 0)),
    pairAt(below, topLeft + vec2i(0, 1)), pairAt(below, topLeft + vec2i(1, 1)));
}

// The row at `at` and the one below, each filtered across.
fn twoRows(at: vec2i) -> vec2u {
  let left = pairsAt(at - vec2i(2, 0));
  let middle = pairsAt(at);
  return left.xz + 4u * (left.yw + middle.yw) + 6u * middle.xz +
    pairsAt(at + vec2i(2, 0)).xz;
}

@compute @workgroup_size(COLUMNS)
fn halve(@builtin(global_invocation_id) id: vec3u) {
  let first = vec2i(id.xy) * vec2i(1, ROWS);
  var upper = twoRows(2 * first - vec2i(0, 2));
  var middle = twoRows(2 * first);
  for (var row = 0; row < ROWS; row++) {
    let at = first + vec2i(0, row);
    let lower = twoRows(2 * at + vec2i(0, 2));
    storeFiltered(
      below + 1,
      at,
      upper[0] + 4u * (upper[1] + middle[1]) + 6u * middle[0] + lower[0],
    );
    upper = middle;
    middle = lower;
  }
}

// ---- Tracking

const THREADS = 32;
var<workgroup> parts: array<vec3f, THREADS>;
var<workgroup> total: vec3f;
var<private> lane: i32;
// This thread's samples of the template: value, gx, gy.
var<private> window: array<vec3f, 31>;

// The mean over the window. Every thread gets the same bits, and the compiler
// knows it.
fn meanOf(part: vec3f) -> vec3f {
  parts[lane] = part;
  workgroupBarrier();
  if lane == 0 {
    var sum = vec3f();
    for (var i = 0; i < THREADS; i++) { sum += parts[i]; }
    total = sum / f32(params.windowSize * params.windowSize);
  }
  return workgroupUniformLoad(&total);
}

// Reads the template, and gives G.
fn readTemplate(level: i32, centre: Position) -> vec3f {
  var products = vec3f();
  for (var i = lane; i < params.windowSize * params.windowSize; i += THREADS) {
    let own = templateSample(level, centre, i);
    window[i / THREADS] = own;
    products += own.yyz * own.yzz;
  }
  return meanOf(products);
}

// With e the template less `next`: the means of e·gx, e·gy and |e|.
fn mismatchAt(level: i32, centre: Position) -> vec3f {
  var sums = vec3f();
  for (var i = lane; i < params.windowSize * params.windowSize; i += THREADS) {
    let own = window[i / THREADS];
    let e = own.x - nextSample(level, centre, i);
    sums += vec3f(e * own.yz, abs(e));
  }
  return meanOf(sums);
}

// (dx, dy, error, 1), or zeros for a lost point.
fn follow(point: vec2i) -> vec4f {
  var d = vec2f();
  for (var level = params.levels - 1; level >= 0; level--) {
    let centre = onLevel(point, level);
    let g = readTemplate(level, centre);
    d *= 2.0;
    let textured = hasTexture(g);
    if level == 0 && !textured { return vec4f(); }
    for (var turn = 0u; textured && turn < params.iterations; turn++) {
      let change = solve(g, mismatchAt(level, moved(centre, d)).xy);
      d += change;
      if !inReach(level, centre, d) { return vec4f(); }
      if length(change) <= params.epsilon { break; }
    }
  }
  if !endsInside(point, d) { return vec4f(); }
  return vec4f(d, mismatchAt(0, moved(onLevel(point, 0), d)).z, 1.0);
}

@compute @workgroup_size(THREADS)
fn track(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) thread: u32,
) {
  lane = i32(thread);
  let index = group.y * groups.x + group.x; // a long pass is folded into rows
  if index >= params.points { return; }
  let keypoint = in_keypoints[index];
  var outcome = vec4f();
  if isTrackable(keypoint) { outcome = follow(vec2i(keypoint.x, keypoint.y)); }
  if lane == 0 { storeTrack(index, outcome.w != 0.0, outcome.xy, outcome.z); }
}
