// FAST corners, in raster order.
//
// Few pixels pass a test of the four compass points, so a group queues those
// that do, and scores the queue with every thread busy. What survives
// suppression becomes a bit. Prefix sums of the bits give each corner its row
// of the output; appending with an atomic would scramble the order.

//! let rowWords = 2 * ceil(width / WIDE)
//! buffer cornerBits: u32[height, rowWords]
//! buffer rowCounts: u32[height]
//! clear rowCounts
//! pass findCorners: ceil(width / WIDE), ceil(height / HIGH)
//! pass listRow: height
//! pass showStrengths: ceil(width * height / 4 / 256) if want_strength

import package::lib::dispatch::{Invocation, threadIndex};
import package::vision::pixels::{squareAt, SQUARE_X, SQUARE_Y};
import package::vision::fast_ring::{
  params, in_image, out_count, ringFits, strengthAt, neighbourOffset, survives,
  storeKeypoint, writeStrengths,
};

@group(0) @binding(5) var<uniform> rowWords: u32;
@group(0) @binding(6) var<storage, read_write> cornerBits: array<u32>;
@group(0) @binding(7) var<storage, read_write> rowCounts: array<atomic<u32>>;

// A group owns WIDE × HIGH pixels, and also scores the ring of pixels around
// them.
const WIDE = 64u;
const HIGH = 28u;
const PITCH = WIDE + 2u;
const SCORED = PITCH * (HIGH + 2u);

var<workgroup> queue: array<u32, SCORED>;
var<workgroup> queued: atomic<u32>;
var<workgroup> strengths: array<u32, SCORED>;
var<workgroup> tileBits: array<atomic<u32>, 2 * HIGH>;

fn square(topLeft: vec2f) -> vec4i {
  return vec4i(squareAt(in_image, topLeft, params.texel));
}

// An arc of nine holds north or south, and east or west.
fn mayBeCorners(topLeft: vec2f) -> vec4<bool> {
  let centre = square(topLeft);
  let north = square(topLeft - vec2f(0, 3));
  let south = square(topLeft + vec2f(0, 3));
  let west = square(topLeft - vec2f(3, 0));
  let east = square(topLeft + vec2f(3, 0));
  let bright = min(max(north, south), max(west, east));
  let dark = max(min(north, south), min(west, east));
  return max(bright - centre, centre - dark) > vec4i(params.threshold);
}

@compute @workgroup_size(256)
fn findCorners(
  @builtin(workgroup_id) group: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let origin = vec2i(group.xy * vec2u(WIDE, HIGH)) - 1;
  for (var i = lane; i < SCORED / 4u; i += 256u) {
    let topLeft = 2 * vec2i(vec2u(i % (PITCH / 2u), i / (PITCH / 2u)));
    let likely = mayBeCorners(vec2f(origin + topLeft));
    if !any(likely) { continue; }
    for (var pixel = 0; pixel < 4; pixel++) {
      let at = topLeft + vec2i(SQUARE_X[pixel], SQUARE_Y[pixel]);
      if likely[pixel] && ringFits(origin + at) {
        queue[atomicAdd(&queued, 1u)] = u32(at.y) * PITCH + u32(at.x);
      }
    }
  }
  workgroupBarrier();

  let count = atomicLoad(&queued);
  for (var i = lane; i < count; i += 256u) {
    strengths[queue[i]] =
      strengthAt(origin + vec2i(vec2u(queue[i] % PITCH, queue[i] / PITCH)));
  }
  workgroupBarrier();

  for (var i = lane; i < count; i += 256u) {
    let strength = strengths[queue[i]];
    let owned = vec2u(queue[i] % PITCH, queue[i] / PITCH) - 1u;
    if strength == 0u || any(owned >= vec2u(WIDE, HIGH)) { continue; }
    var keep = true;
    for (var neighbour = 0; neighbour < 9; neighbour++) {
      let step = dot(neighbourOffset(neighbour), vec2i(1, i32(PITCH)));
      keep &= survives(strength, neighbour, strengths[i32(queue[i]) + step]);
    }
    if keep {
      atomicOr(&tileBits[2u * owned.y + owned.x / 32u], 1u << (owned.x % 32u));
    }
  }
  workgroupBarrier();

  let y = group.y * HIGH + lane / 2u;
  if lane >= 2u * HIGH || y >= u32(params.size.y) { return; }
  let bits = atomicLoad(&tileBits[lane]);
  cornerBits[y * rowWords + 2u * group.x + lane % 2u] = bits;
  if bits != 0u { atomicAdd(&rowCounts[y], countOneBits(bits)); }
}

// ---- A group lists one row of the image. Each thread owns a few of its words.

const THREADS = 64u;
@group(0) @binding(8) var<storage> rowCounts__read: array<u32>;
var<workgroup> inRowsAbove: atomic<u32>;
var<workgroup> counts: array<u32, THREADS>;

@compute @workgroup_size(THREADS)
fn listRow(
  @builtin(workgroup_id) group: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let y = group.x;
  let last = y == u32(params.size.y) - 1u;
  if rowCounts__read[y] == 0u && !last { return; }

  var above = 0u;
  for (var row = lane; row < y; row += THREADS) {
    above += rowCounts__read[row];
  }
  atomicAdd(&inRowsAbove, above);
  let share = (rowWords + THREADS - 1u) / THREADS;
  let end = min((lane + 1u) * share, rowWords);
  for (var word = lane * share; word < end; word++) {
    counts[lane] += countOneBits(cornerBits[y * rowWords + word]);
  }
  workgroupBarrier();

  var next = atomicLoad(&inRowsAbove);
  if last && lane == 0u { out_count = next + rowCounts__read[y]; }
  if counts[lane] == 0u { return; }
  for (var earlier = 0u; earlier < lane; earlier++) { next += counts[earlier]; }
  for (var word = lane * share; word < end; word++) {
    var bits = cornerBits[y * rowWords + word];
    for (; bits != 0u && next < params.maxCorners; bits &= bits - 1u) {
      let at = vec2i(vec2u(32u * word + firstTrailingBit(bits), y));
      storeKeypoint(next, at, strengthAt(at));
      next++;
    }
  }
}

@compute @workgroup_size(256)
fn showStrengths(at: Invocation) {
  writeStrengths(threadIndex(at, 256u));
}
