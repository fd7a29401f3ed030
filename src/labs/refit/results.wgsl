// Writing a finished node, and summing the SAH cost.

import package::refit::box::{Box, flip};
import package::refit::quantise::Frame;
import package::refit::scene::stored;

@group(1) @binding(10) var<storage, read_write> out_nodeBounds: array<vec2i>;
@group(1) @binding(11)
var<storage, read_write> out_nodeMasks: array<atomic<u32>>;
@group(1) @binding(12) var<storage, read_write> out_quantOrigin: array<f32>;
@group(1) @binding(13) var<storage, read_write> out_quantExp: array<i32>;
@group(1) @binding(14) var<storage, read_write> out_quantBoxes: array<u32>;
@group(1) @binding(15) var<storage, read_write> out_sahCost: array<f32>;

// The words that a node has in out_quantBoxes.
const NODE_WORDS = 9u;
// The size of a workgroup that calls groupSum.
const GROUP = 256u;

fn writeBox(node: u32, box: Box) {
  let lo = flip(box.lo);
  let hi = flip(box.hi);
  out_nodeBounds[3u * node] = lo.xy;
  out_nodeBounds[3u * node + 1u] = vec2(lo.z, hi.x);
  out_nodeBounds[3u * node + 2u] = hi.yz;
  // Four masks share a word: clear the bits that this one lacks, and set those
  // that it has.
  let shift = 8u * (node % 4u);
  if box.mask != 255u {
    atomicAnd(&out_nodeMasks[node / 4u], ~((box.mask ^ 255u) << shift));
  }
  if box.mask != 0u { atomicOr(&out_nodeMasks[node / 4u], box.mask << shift); }
}

fn writeFrame(node: u32, frame: Frame) {
  for (var axis = 0u; axis < 3u; axis++) {
    out_quantOrigin[3u * node + axis] = frame.origin[axis];
    out_quantExp[3u * node + axis] = frame.exp[axis];
  }
}

var<workgroup> terms: array<array<f32, 16>, GROUP / 16u>;

// Lane 0 gets the sum. WGSL has no float atomics, and a fixed order gives the
// same bits every time.
fn groupSum(lane: u32, term: f32) -> f32 {
  terms[lane / 16u][lane % 16u] = term;
  workgroupBarrier();
  var sum = term;
  if lane < 16u {
    for (var row = 1u; row < GROUP / 16u; row++) { sum += terms[row][lane]; }
    terms[0][lane] = sum;
  }
  workgroupBarrier();
  if lane == 0u {
    for (var other = 1u; other < 16u; other++) { sum += terms[0][other]; }
  }
  return sum;
}

// One lane's share of the sums that earlier groups left. Four loads at a time
// wait for memory only once.
fn groupAreas(lane: u32, groups: u32) -> f32 {
  var sums = vec4f();
  for (var first = lane; first < groups; first += 4u * GROUP) {
    let at = first + vec4(0u, 1u, 2u, 3u) * GROUP;
    let within = min(at, vec4(groups - 1u));
    let found = vec4(
      stored[within.x].groupArea, stored[within.y].groupArea,
      stored[within.z].groupArea, stored[within.w].groupArea,
    );
    sums += select(vec4f(), found, at == within);
  }
  return dot(sums, vec4(1.0));
}

// The areas of all slots count every primitive, and every node but the root.
fn writeCost(slotAreas: f32, rootArea: f32) {
  out_sahCost[0] = select(0.0, 1.0 + slotAreas / rootArea, rootArea > 0.0);
}
