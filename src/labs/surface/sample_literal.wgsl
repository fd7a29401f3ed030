// The uniform fetch of d4r: the first active lane of a wave samples, and the
// others are handed its result. That is right only if they all asked for the
// same thing, which the original never checks.
//
// Subgroups are optional and their size is the GPU's choice, so waves are
// emulated: the execution mask and the broadcast both go through workgroup
// memory.

//! pass sampleWaves: ceil(lanes / GROUP)

import package::lib::dispatch::{Invocation, threadIndex};
import package::surface::fetch::{coordsOf, fetch, isActive, waves};

const GROUP = 128; // the widest wave
const MOST_WAVES = GROUP / 4;

@group(0) @binding(0) var<storage, read_write> out_source: array<i32>;
@group(0) @binding(1) var<storage, read_write> out_samples: array<vec4u>;
@group(0) @binding(2) var<storage, read_write> out_otherSamples: array<vec4u>;

var<workgroup> executing: array<array<atomic<u32>, 4>, MOST_WAVES>;
var<workgroup> disagrees: array<atomic<u32>, MOST_WAVES>;
var<workgroup> broadcast: array<vec4u, MOST_WAVES>;

// The trailing zeros of a wave's 128-bit mask.
fn firstActive(wave: u32) -> u32 {
  var word = 0u;
  while word < 3u && atomicLoad(&executing[wave][word]) == 0u { word++; }
  return 32u * word + countTrailingZeros(atomicLoad(&executing[wave][word]));
}

@compute @workgroup_size(GROUP)
fn sampleWaves(at: Invocation) {
  let lane = threadIndex(at, GROUP);
  let wave = at.lane / waves.waveSize;
  let inWave = at.lane % waves.waveSize;
  let on = isActive(lane);
  if on { atomicOr(&executing[wave][inWave / 32u], 1u << (inWave % 32u)); }
  workgroupBarrier();

  let leader = lane - inWave + firstActive(wave);
  if on && lane == leader { broadcast[wave] = fetch(coordsOf(lane)); }
  if on && any(coordsOf(lane) != coordsOf(leader)) {
    atomicStore(&disagrees[wave], 1u);
  }
  workgroupBarrier();

  if lane >= waves.lanes { return; }
  var source = -1;
  var sample: vec4u;
  // What the lane would get with `originalQuirks` the other way.
  var other: vec4u;
  if on {
    source = i32(leader);
    sample = broadcast[wave];
    other = sample;
    if atomicLoad(&disagrees[wave]) != 0u {
      if waves.originalQuirks == 0u {
        source = i32(lane);
        sample = fetch(coordsOf(lane));
      } else if waves.want_otherSamples != 0u {
        other = fetch(coordsOf(lane));
      }
    }
  }
  out_source[lane] = source;
  out_samples[lane] = sample;
  if waves.want_otherSamples != 0u { out_otherSamples[lane] = other; }
}
