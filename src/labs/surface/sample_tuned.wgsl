// One fetch for a whole wave, when its lanes agree.
//
// No texel is passed between lanes. Each finds whose coordinates it is to use,
// and fetches for itself: loads of one address by a whole wave are one load to
// the hardware anyway.
//
// Subgroups are optional and their size is the GPU's choice, so waves meet in
// workgroup memory.

//! pass sampleWaves: ceil(lanes / GROUP)

import package::lib::dispatch::{Invocation, threadIndex};
import package::surface::fetch::{coordsOf, fetch, isActive, waves};

const GROUP = 128; // the widest wave

@group(0) @binding(0) var<storage, read_write> out_source: array<i32>;
@group(0) @binding(1) var<storage, read_write> out_samples: array<vec4u>;
@group(0) @binding(2) var<storage, read_write> out_otherSamples: array<vec4u>;

// Workgroup memory starts at zero, so the lowest lane is kept as the highest
// ~lane.
var<workgroup> leaders: array<atomic<u32>, GROUP / 4>;
var<workgroup> disagrees: array<atomic<u32>, GROUP / 4>;
var<workgroup> asked: array<vec3u, GROUP>;

@compute @workgroup_size(GROUP)
fn sampleWaves(at: Invocation) {
  let lane = threadIndex(at, GROUP);
  let wave = at.lane >> firstTrailingBit(waves.waveSize);
  let own = coordsOf(min(lane, waves.lanes - 1u));
  let on = isActive(lane);
  asked[at.lane] = own;
  if on { atomicMax(&leaders[wave], ~lane); }
  workgroupBarrier();

  let leader = ~atomicLoad(&leaders[wave]);
  let led = asked[leader % GROUP];
  let blind = waves.originalQuirks != 0u;
  var sample: vec4u;
  // What the lane would get with `originalQuirks` the other way.
  var other: vec4u;
  if on {
    if any(own != led) { atomicStore(&disagrees[wave], 1u); }
    sample = fetch(select(own, led, blind));
    if waves.want_otherSamples != 0u { other = fetch(select(led, own, blind)); }
  }
  workgroupBarrier();

  if lane >= waves.lanes { return; }
  let follows = blind || atomicLoad(&disagrees[wave]) == 0u;
  out_source[lane] = select(-1, i32(select(lane, leader, follows)), on);
  out_samples[lane] = sample;
  if waves.want_otherSamples != 0u { out_otherSamples[lane] = other; }
}
