// What every pass shares: the parameters, the tree, the primitives and the
// boxes between passes.

import package::refit::box::{Box, emptyUnless, flip, isBounded, isValid};

struct Params {
  nodeCount: u32,
  primitives: u32,
  triangles: u32,
  instanced: u32,
  // Where the pose at hand starts in in_poses.
  firstVertex: u32,
  want_quantBoxes: u32,
}

const SLOTS = 6u;
const UNUSED = -1;

// A slot holds a node's number, UNUSED, or -2 minus a primitive's number. The
// root's parent is -1.
struct Links { slots: array<i32, SLOTS>, parent: i32 }

// Eight buffers is all that a pass may bind, so the sums of areas ride in the
// padding of the boxes.
struct Stored { lo: vec3i, mask: u32, hi: vec3i, groupArea: f32 }

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> in_links: array<Links>;
// The vertices, boxes or transforms at this time, as bits. Previous vertices,
// if any, come first.
@group(0) @binding(2) var<storage> in_poses: array<i32>;
@group(0) @binding(3) var<storage> in_corners: array<u32>;
// A box for each node, then one for each primitive.
@group(0) @binding(4) var<storage, read_write> stored: array<Stored>;

fn poseBits(triple: u32) -> vec3i {
  return vec3(
    in_poses[3u * triple],
    in_poses[3u * triple + 1u],
    in_poses[3u * triple + 2u],
  );
}

fn cornersOf(triangle: u32) -> vec3u {
  return vec3(
    in_corners[3u * triangle],
    in_corners[3u * triangle + 1u],
    in_corners[3u * triangle + 2u],
  );
}

fn triangleBox(corners: vec3u) -> Box {
  let a = flip(poseBits(params.firstVertex + corners.x));
  let b = flip(poseBits(params.firstVertex + corners.y));
  let c = flip(poseBits(params.firstVertex + corners.z));
  let box = Box(min(min(a, b), c), 255u, max(max(a, b), c));
  return emptyUnless(isBounded(box), box);
}

// The box of a triangle, or a given box if it is valid.
fn primitiveBox(primitive: u32) -> Box {
  if params.triangles != 0u { return triangleBox(cornersOf(primitive)); }
  let box = Box(
    flip(poseBits(2u * primitive)), 255u, flip(poseBits(2u * primitive + 1u)),
  );
  return emptyUnless(isValid(box), box);
}

// Where the box of a slot that is in use lies in `stored`.
fn storedIndex(slot: i32) -> u32 {
  return select(params.nodeCount + u32(-2 - slot), u32(slot), slot >= 0);
}

fn loadBox(index: u32) -> Box {
  return Box(stored[index].lo, stored[index].mask, stored[index].hi);
}

fn storeBox(index: u32, box: Box) {
  stored[index].lo = box.lo;
  stored[index].mask = box.mask;
  stored[index].hi = box.hi;
}
