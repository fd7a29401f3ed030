// FAST corners, done plainly: score every pixel, suppress, count each row's
// corners, and let each row write its own after those of the rows above.
// Appending with an atomic would scramble the order.

//! buffer scores: u32[height, width]
//! buffer kept: u32[height, width]
//! buffer rowCounts: u32[height]
//! clear rowCounts
//! pass score: ceil(width / 16), ceil(height / 16)
//! pass suppress: ceil(width / 16), ceil(height / 16)
//! pass listRows: ceil(height / 64)
//! pass showStrengths: ceil(width * height / 4 / 256) if want_strength

import package::lib::dispatch::{Invocation, threadIndex};
import package::lib::vision::MASK_EARLY_EXIT;
import package::vision::fast_ring::{
  params, out_count, HALF_RING, ringFits, valueAt, strengthAt, neighbourOffset,
  survives, storeKeypoint, writeStrengths,
};

@group(0) @binding(5) var<storage, read_write> scores: array<u32>;
@group(0) @binding(6) var<storage, read_write> kept: array<u32>;
@group(0) @binding(7) var<storage, read_write> rowCounts: array<atomic<u32>>;

fn indexOf(at: vec2i) -> i32 {
  return at.y * params.size.x + at.x;
}

// An arc of nine holds two of the four compass points, so most pixels can be
// dropped after four reads.
fn mayBeCorner(at: vec2i) -> bool {
  var differing = 0;
  for (var i = 0u; i < 16u; i++) {
    if ((MASK_EARLY_EXIT >> i) & 1u) == 0u { continue; }
    let offset = HALF_RING[i % 8u] * select(1, -1, i >= 8u);
    differing +=
      i32(abs(valueAt(at + offset) - valueAt(at)) > params.threshold);
  }
  return differing >= 2;
}

@compute @workgroup_size(16, 16)
fn score(@builtin(global_invocation_id) id: vec3u) {
  let at = vec2i(id.xy);
  if any(at >= params.size) { return; }
  var strength = 0u;
  if ringFits(at) && mayBeCorner(at) { strength = strengthAt(at); }
  scores[indexOf(at)] = strength;
}

@compute @workgroup_size(16, 16)
fn suppress(@builtin(global_invocation_id) id: vec3u) {
  let at = vec2i(id.xy);
  if any(at >= params.size) { return; }
  var strength = scores[indexOf(at)];
  for (var i = 0; i < 9 && strength != 0u; i++) {
    if !survives(strength, i, scores[indexOf(at + neighbourOffset(i))]) {
      strength = 0u;
    }
  }
  kept[indexOf(at)] = strength;
  if strength != 0u { atomicAdd(&rowCounts[at.y], 1u); }
}

@compute @workgroup_size(64)
fn listRows(@builtin(global_invocation_id) id: vec3u) {
  let y = i32(id.x);
  if y >= params.size.y { return; }
  var row = 0u;
  for (var above = 0; above < y; above++) {
    row += atomicLoad(&rowCounts[above]);
  }
  for (var x = 0; x < params.size.x; x++) {
    let strength = kept[indexOf(vec2i(x, y))];
    if strength == 0u { continue; }
    storeKeypoint(row, vec2i(x, y), strength);
    row++;
  }
  if y == params.size.y - 1 { out_count = row; }
}

@compute @workgroup_size(256)
fn showStrengths(at: Invocation) {
  writeStrengths(threadIndex(at, 256u));
}
