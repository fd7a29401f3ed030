// A thread owns a node from its vertices to its bytes, so no box is written
// only to be read again.
//
// WGSL's barriers reach one workgroup, and only the end of a dispatch orders
// different groups. So the host sorts the nodes into rounds, one dispatch each,
// and the strategy only changes how:
//   treelets  a group takes whole subtrees, and passes boxes up through
//             workgroup memory
//   levels    a round takes one level of the tree, deepest first
//   atomic    boxes climb to the root first, so one round takes every node

//! let storedCount = nodeCount + select(primitives, 0, triangles)
//! buffer stored: u32[select(0, storedCount, nodeCount), 8]
//! let firstVertex = 0
//! pass countGroups: ceil(max(1, roundCount) / 64) if indirect || instanced
//! if instanced
//!   pass boxInstances: ceil(primitives / GROUP) fold rowGroups if !indirect
//!   pass boxInstances: indirect out_groupCounts[0] if indirect
//! end
//! if !instanced && !triangles
//!   pass checkBoxes: ceil(primitives / GROUP) fold rowGroups if !indirect
//!   pass checkBoxes: indirect out_groupCounts[0] if indirect
//! end
//! let fused = strategy != ATOMIC && !lastRoundHasTriangles
//! for pose < refitCount
//!   let firstVertex = pose * vertexCount
//!   if strategy == ATOMIC
//!     pass resetNodes: ceil(nodeCount / GROUP) fold rowGroups if !indirect
//!     pass resetNodes: indirect out_groupCounts[3] if indirect
//!     pass climbNodes: ceil(nodeCount / GROUP) fold rowGroups if !indirect
//!     pass climbNodes: indirect out_groupCounts[3] if indirect
//!   end
//!   for round < roundCount
//!     let firstLane = rounds[3 * round]
//!     let laneCount = rounds[3 * round + 1]
//!     let firstGroup = rounds[3 * round + 2]
//!     let top = fused && round == roundCount - 1
//!     if !indirect
//!       pass refitRound: ceil(laneCount / groupLanes) fold rowGroups if !top
//!       pass refitTop: 1 if top
//!     end
//!     if indirect
//!       pass refitRound: indirect out_groupCounts[9 + 3 * round] if !top
//!       pass refitTop: indirect out_groupCounts[9 + 3 * round] if top
//!     end
//!   end
//!   pass sumCost: 1 if !fused
//! end
//! let firstVertex = (poseCount - 1) * vertexCount
//! pass trace: ceil(rayCount / RAY_GROUP) fold rowGroups

import package::lib::dispatch::{Invocation, groupIndex, threadIndex};
import package::refit::box::{Box, EMPTY, area, choose, emptyUnless, merge};
import package::refit::climb::{climb, loadSettled};
import package::refit::counts::{in_sizes, writeCounts, writeInstanceCounts};
import package::refit::instances::updateInstance;
import package::refit::quantise::{frameOf, pairWords};
import package::refit::ray::{batch, loadRay, writeHit};
import package::refit::results::{
  GROUP, NODE_WORDS, groupAreas, groupSum, out_quantBoxes, writeBox, writeCost,
  writeFrame,
};
import package::refit::scene::{
  SLOTS, UNUSED, in_links, loadBox, params, primitiveBox, storeBox, stored,
  storedIndex, triangleBox,
};
import package::refit::walks::{walkByParents, walkWithStack};

const ATOMIC = 2u;
const RAY_GROUP = 32u;

struct Schedule {
  strategy: u32,
  roundCount: u32,
  groupLanes: u32,
  groupTotal: u32,
  laneTotal: u32,
}
struct Round { firstLane: u32, laneCount: u32, firstGroup: u32 }

@group(0) @binding(10) var<uniform> schedule: Schedule;
@group(0) @binding(11) var<uniform> thisRound: Round;
@group(0) @binding(12) var<storage> in_rounds: array<Round>;
// Five planes of a vec4u for each lane: three words for each slot, then the
// node, then its flags.
@group(0) @binding(13) var<storage> in_lanes: array<vec4u>;

// The top two bits of a slot's first word. A triangle's words are its three
// vertices.
const TRIANGLE = 0u;
const IN_GROUP = 1u; // the rest is the lane that holds the child
const STORED = 2u; // the rest is a place in `stored`
const REST = 0x3fffffffu;

// Flags. The lowest byte is the node's height in its treelet, and the next is
// the greatest in the group.
const HAS_TRIANGLES = 1u << 16u;
const HAS_STORED = 1u << 17u;
const IS_TOP = 1u << 18u;
const IDLE = 0xffffffffu;

// A lane's row holds its box while parents need it. Then it holds its bytes,
// three words in each vector, and beside them its node.
var<workgroup> rows: array<array<vec4u, 3>, GROUP>;
var<workgroup> rootArea: f32;

fn putBox(lane: u32, box: Box) {
  rows[lane][0] = vec4(vec3u(box.lo), box.mask);
  rows[lane][1] = vec4(vec3u(box.hi), 0u);
}

fn takeBox(lane: u32) -> Box {
  let first = rows[lane][0];
  let second = rows[lane][1];
  return Box(vec3i(first.xyz), first.w, vec3i(second.xyz));
}

// A lane's orders, and the boxes of its slots so far.
struct Work {
  words: array<vec3u, SLOTS>,
  node: u32,
  flags: u32,
  slots: array<Box, SLOTS>,
}

fn kindOf(words: vec3u) -> u32 { return words.x >> 30u; }

fn firstLaneOf(group: u32) -> u32 {
  return thisRound.firstLane + group * schedule.groupLanes;
}

fn loadWork(group: u32, lane: u32) -> Work {
  let laneCount =
    min(schedule.groupLanes, thisRound.laneCount - group * schedule.groupLanes);
  let at = firstLaneOf(group) + min(lane, laneCount - 1u);
  let a = in_lanes[at];
  let b = in_lanes[at + schedule.laneTotal];
  let c = in_lanes[at + 2u * schedule.laneTotal];
  let d = in_lanes[at + 3u * schedule.laneTotal];
  let e = in_lanes[at + 4u * schedule.laneTotal];
  let words = array(
    a.xyz, vec3(a.w, b.xy), vec3(b.zw, c.x), c.yzw, d.xyz, vec3(d.w, e.xy),
  );
  let busy = lane < laneCount;
  let slots = array(EMPTY, EMPTY, EMPTY, EMPTY, EMPTY, EMPTY);
  return Work(words, select(IDLE, e.z, busy), select(0u, e.w, busy), slots);
}

// In every loop over slots, a slot of another kind loads something harmless and
// drops it. With no branch between them, all the loads are in flight at once.

// Takes a group from its triangles' boxes to its results. Lane 0 gets the sum
// of `areas` and the slots' areas.
fn refitGroup(group: u32, lane: u32, work: Work, areas: f32) -> f32 {
  let groupHeight =
    (in_lanes[4u * schedule.laneTotal + firstLaneOf(group)].w >> 8u) & 255u;
  let node = work.node;
  var slots = work.slots;
  if (work.flags & HAS_STORED) != 0u {
    for (var slot = 0u; slot < SLOTS; slot++) {
      let mine = kindOf(work.words[slot]) == STORED;
      slots[slot] = choose(
        mine,
        loadBox(select(node, work.words[slot].x & REST, mine)),
        slots[slot],
      );
    }
  }
  var box = EMPTY;
  for (var slot = 0u; slot < SLOTS; slot++) { box = merge(box, slots[slot]); }
  putBox(lane, box);

  // A slot that holds no child from this group names the lane itself.
  var children: array<u32, SLOTS>;
  for (var slot = 0u; slot < SLOTS; slot++) {
    let words = work.words[slot];
    children[slot] = select(lane, words.x & REST, kindOf(words) == IN_GROUP);
  }
  for (var height = 1u; height <= groupHeight; height++) {
    workgroupBarrier();
    if height == (work.flags & 255u) {
      for (var slot = 0u; slot < SLOTS; slot++) {
        let child = takeBox(children[slot]);
        slots[slot] = choose(children[slot] != lane, child, slots[slot]);
        box = merge(box, child);
      }
      putBox(lane, box);
    }
  }
  workgroupBarrier();

  for (var pair = 0u; pair < 3u; pair++) { rows[lane][pair] = vec4(IDLE); }
  var ownAreas = areas;
  if node != IDLE {
    writeBox(node, box);
    if (work.flags & IS_TOP) != 0u && schedule.strategy != ATOMIC {
      storeBox(node, box);
    }
    if node == 0u { rootArea = area(box); }
    for (var slot = 0u; slot < SLOTS; slot++) { ownAreas += area(slots[slot]); }
    if params.want_quantBoxes != 0u {
      let frame = frameOf(box);
      writeFrame(node, frame);
      for (var pair = 0u; pair < SLOTS / 2u; pair++) {
        let words = pairWords(frame, slots[2u * pair], slots[2u * pair + 1u]);
        rows[lane][pair] = vec4(words, node);
      }
    }
  }
  let sum = groupSum(lane, ownAreas);

  // A lane that wrote its own nine words would touch a new stretch of memory
  // with every store. Here neighbouring lanes write neighbouring thirds. The
  // barriers in groupSum have made the rows whole.
  if params.want_quantBoxes != 0u {
    for (var turn = 0u; turn < 3u; turn++) {
      let third = turn * GROUP + lane;
      let words = rows[third / 3u][third % 3u];
      if words.w == IDLE { continue; }
      for (var i = 0u; i < 3u; i++) {
        out_quantBoxes[NODE_WORDS * words.w + 3u * (third % 3u) + i] = words[i];
      }
    }
  }
  return sum;
}

@compute @workgroup_size(GROUP)
fn refitRound(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  // Kept apart from the lane, so that the compiler sees that the whole group
  // reaches each barrier.
  let group = groupIndex(Invocation(id, groups, 0u));
  if group * schedule.groupLanes >= thisRound.laneCount { return; }
  var work = loadWork(group, lane);
  if (work.flags & HAS_TRIANGLES) != 0u {
    for (var slot = 0u; slot < SLOTS; slot++) {
      let words = work.words[slot];
      let mine = kindOf(words) == TRIANGLE;
      work.slots[slot] = emptyUnless(
        mine, triangleBox(vec3(select(0u, words.x, mine), words.yz)),
      );
    }
  }
  let sum = refitGroup(group, lane, work, 0.0);
  if lane == 0u { stored[thisRound.firstGroup + group].groupArea = sum; }
}

// The last round is one group. If it reads no vertices it has a binding to
// spare, and saves the dispatch of sumCost.
@compute @workgroup_size(GROUP)
fn refitTop(@builtin(local_invocation_index) lane: u32) {
  let sum = refitGroup(
    0u, lane, loadWork(0u, lane), groupAreas(lane, thisRound.firstGroup),
  );
  if lane == 0u { writeCost(sum, rootArea); }
}

@compute @workgroup_size(GROUP)
fn sumCost(at: Invocation) {
  let sum = groupSum(at.lane, groupAreas(at.lane, schedule.groupTotal));
  if at.lane == 0u { writeCost(sum, area(loadBox(0u))); }
}

@compute @workgroup_size(GROUP)
fn resetNodes(at: Invocation) {
  let node = threadIndex(at, GROUP);
  if node < params.nodeCount { storeBox(node, EMPTY); }
}

// A node's own primitives are merged first, so that one box climbs in place of
// six.
@compute @workgroup_size(GROUP)
fn climbNodes(at: Invocation) {
  let node = threadIndex(at, GROUP);
  if node >= params.nodeCount { return; }
  var box = EMPTY;
  for (var slot = 0u; slot < SLOTS; slot++) {
    let child = in_links[node].slots[slot];
    if child >= UNUSED { continue; }
    if params.triangles != 0u {
      box = merge(box, primitiveBox(u32(-2 - child)));
    } else {
      box = merge(box, loadSettled(storedIndex(child)));
    }
  }
  climb(node, box);
}

@compute @workgroup_size(GROUP)
fn checkBoxes(at: Invocation) {
  let primitive = threadIndex(at, GROUP);
  if primitive < params.primitives {
    storeBox(params.nodeCount + primitive, primitiveBox(primitive));
  }
}

@compute @workgroup_size(GROUP)
fn boxInstances(at: Invocation) {
  updateInstance(threadIndex(at, GROUP));
}

@compute @workgroup_size(64)
fn countGroups(at: Invocation) {
  let index = threadIndex(at, 64u);
  if index < schedule.roundCount {
    writeCounts(3u + index, in_rounds[index].laneCount, schedule.groupLanes);
  }
  if index > 0u { return; }
  if params.instanced != 0u { writeInstanceCounts(); }
  if params.triangles == 0u { writeCounts(0u, in_sizes.primitives, GROUP); }
  if schedule.strategy == ATOMIC { writeCounts(1u, in_sizes.nodes, GROUP); }
}

@compute @workgroup_size(RAY_GROUP)
fn trace(at: Invocation) {
  let index = threadIndex(at, RAY_GROUP);
  if index >= batch.rayCount { return; }
  var ray = loadRay(index);
  if !walkWithStack(&ray) {
    ray = loadRay(index);
    walkByParents(&ray);
  }
  writeHit(index, ray);
}
