// An exclusive prefix sum: for each texel, how
// many bright ones come before it. That is its
// place in a packed list of them.
//
// A barrier holds only within a workgroup, so:
// sum within blocks, sum the blocks' totals,
// and add each block's start to its texels.

//! input image: grey
//! let count = width * height
//! let blocks = ceil(count / BLOCK)
//! output bright: u32[height, width]
//! output before: u32[height, width]
//! output starts: u32[blocks]
//! pass sumBlocks: blocks
//! pass sumTotals: 1
//! pass addStarts: blocks

import package::lib::dispatch::{Invocation, groupIndex, threadIndex};

const BLOCK = 128u;

struct Params {
  count: u32,
  blocks: u32,
  threshold: f32, /*! 0..1 = 0.6 "Brighter texels count." */
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> in_image: array<f32>;
@group(0) @binding(2) var<storage, read_write> out_bright: array<u32>;
@group(0) @binding(3) var<storage, read_write> out_before: array<u32>;
@group(0) @binding(4) var<storage, read_write> out_starts: array<u32>;

var<workgroup> sums: array<u32, BLOCK>;

// Hillis and Steele's scan: after each step, a
// lane holds the sum of twice as many values.
fn sumUpTo(lane: u32, value: u32) -> u32 {
  var sum = value;
  for (var reach = 1u; reach < BLOCK; reach *= 2) {
    sums[lane] = sum;
    workgroupBarrier();
    if lane >= reach { sum += sums[lane - reach]; }
    workgroupBarrier();
  }
  return sum;
}

@compute @workgroup_size(BLOCK)
fn sumBlocks(at: Invocation) {
  let i = threadIndex(at, BLOCK);
  let flag = u32(i < params.count && in_image[i] > params.threshold);
  let sum = sumUpTo(at.lane, flag);
  if i < params.count {
    out_bright[i] = flag;
    out_before[i] = sum - flag;
  }
  if at.lane == BLOCK - 1 && groupIndex(at) < params.blocks {
    out_starts[groupIndex(at)] = sum;
  }
}

// One workgroup; each lane owns a run of blocks.
@compute @workgroup_size(BLOCK)
fn sumTotals(@builtin(local_invocation_index) lane: u32) {
  let each = (params.blocks + BLOCK - 1) / BLOCK;
  let end = min((lane + 1) * each, params.blocks);
  var mine = 0u;
  for (var i = lane * each; i < end; i++) { mine += out_starts[i]; }
  var start = sumUpTo(lane, mine) - mine;
  for (var i = lane * each; i < end; i++) {
    let total = out_starts[i];
    out_starts[i] = start;
    start += total;
  }
}

@compute @workgroup_size(BLOCK)
fn addStarts(at: Invocation) {
  let i = threadIndex(at, BLOCK);
  if i < params.count { out_before[i] += out_starts[groupIndex(at)]; }
}
