// The refit as GRL dispatches it: one workgroup for each node, and one lane for
// each slot. Only the climb differs, since GRL's needs a fence that WebGPU
// lacks: see climb.wgsl. This program is atomic whatever the strategy says.

//! buffer stored: u32[select(0, nodeCount + primitives, nodeCount), 8]
//! let firstVertex = 0
//! pass countGroups: 1 if indirect || instanced
//! if instanced
//!   let leafGroups = ceil(primitives / INSTANCE_GROUP)
//!   pass updateInstanceLeaves: leafGroups fold rowGroups if !indirect
//!   pass updateInstanceLeaves: indirect out_groupCounts[0] if indirect
//! end
//! for pose < refitCount
//!   let firstVertex = pose * vertexCount
//!   if !indirect
//!     let quadGroups = ceil(primitives / QUAD_GROUP)
//!     pass updateQuads: quadGroups fold rowGroups if !instanced
//!     pass resetNodes: ceil(nodeCount / GROUP) fold rowGroups
//!     pass refit: nodeCount fold rowGroups
//!     pass writeNodes: ceil(nodeCount / GROUP) fold rowGroups
//!   end
//!   if indirect
//!     pass updateQuads: indirect out_groupCounts[0] if !instanced
//!     pass resetNodes: indirect out_groupCounts[3]
//!     pass refit: indirect out_groupCounts[6]
//!     pass writeNodes: indirect out_groupCounts[3]
//!   end
//!   pass sumCost: 1
//! end
//! let firstVertex = (poseCount - 1) * vertexCount
//! pass trace: ceil(rayCount / RAY_GROUP) fold rowGroups

import package::lib::dispatch::{Invocation, groupIndex, threadIndex};
import package::refit::box::{Box, EMPTY, area};
import package::refit::climb::{climb, loadSettled};
import package::refit::counts::{in_sizes, writeCounts, writeInstanceCounts};
import package::refit::instances::{INSTANCE_GROUP, updateInstance};
import package::refit::quantise::{frameOf, pairWords};
import package::refit::results::{
  GROUP, NODE_WORDS, groupAreas, groupSum, out_quantBoxes, writeBox, writeCost,
  writeFrame,
};
import package::refit::scene::{
  SLOTS, UNUSED, in_links, loadBox, params, primitiveBox, storeBox, stored,
  storedIndex,
};
import package::refit::trace::{RAY_GROUP, traceRay};

const QUAD_GROUP = 32u;
// GRL's SIMD width. Two of the eight lanes have no slot.
const REFIT_GROUP = 8u;

// What GRL's scripts work out in the command streamer's registers.
@compute @workgroup_size(1)
fn countGroups() {
  if params.instanced != 0u {
    writeInstanceCounts();
  } else {
    writeCounts(0u, in_sizes.primitives, QUAD_GROUP);
  }
  writeCounts(1u, in_sizes.nodes, GROUP);
  writeCounts(2u, in_sizes.nodes, 1u);
}

@compute @workgroup_size(INSTANCE_GROUP)
fn updateInstanceLeaves(at: Invocation) {
  updateInstance(threadIndex(at, INSTANCE_GROUP));
}

@compute @workgroup_size(QUAD_GROUP)
fn updateQuads(at: Invocation) {
  let primitive = threadIndex(at, QUAD_GROUP);
  if primitive < params.primitives {
    storeBox(params.nodeCount + primitive, primitiveBox(primitive));
  }
}

// Boxes only grow in the climb, so last frame's must go first.
@compute @workgroup_size(GROUP)
fn resetNodes(at: Invocation) {
  let node = threadIndex(at, GROUP);
  if node < params.nodeCount { storeBox(node, EMPTY); }
}

// Each lane that holds a primitive carries its box toward the root.
@compute @workgroup_size(REFIT_GROUP)
fn refit(at: Invocation) {
  let node = groupIndex(at);
  if node >= params.nodeCount || at.lane >= SLOTS { return; }
  let child = in_links[node].slots[at.lane];
  if child < UNUSED { climb(node, loadSettled(storedIndex(child))); }
}

fn slotBox(node: u32, slot: u32) -> Box {
  let child = in_links[node].slots[slot];
  if child == UNUSED { return EMPTY; }
  return loadBox(storedIndex(child));
}

// The end of the last dispatch is the fence: every box is now whole. Bytes come
// from exact boxes, so padding does not pile up on the way to the root.
@compute @workgroup_size(GROUP)
fn writeNodes(at: Invocation) {
  let node = threadIndex(at, GROUP);
  var slotAreas = 0.0;
  if node < params.nodeCount {
    let box = loadBox(node);
    let frame = frameOf(box);
    writeBox(node, box);
    writeFrame(node, frame);
    for (var pair = 0u; pair < SLOTS / 2u; pair++) {
      let first = slotBox(node, 2u * pair);
      let second = slotBox(node, 2u * pair + 1u);
      let words = pairWords(frame, first, second);
      for (var word = 0u; word < 3u; word++) {
        out_quantBoxes[NODE_WORDS * node + 3u * pair + word] = words[word];
      }
      slotAreas += area(first) + area(second);
    }
  }
  let sum = groupSum(at.lane, slotAreas);
  if at.lane == 0u && node < params.nodeCount {
    stored[groupIndex(at)].groupArea = sum;
  }
}

@compute @workgroup_size(GROUP)
fn sumCost(at: Invocation) {
  let sum = groupSum(
    at.lane, groupAreas(at.lane, (params.nodeCount + GROUP - 1u) / GROUP),
  );
  if at.lane == 0u { writeCost(sum, area(loadBox(0u))); }
}

@compute @workgroup_size(RAY_GROUP)
fn trace(at: Invocation) {
  traceRay(threadIndex(at, RAY_GROUP));
}
