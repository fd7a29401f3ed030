// The box of an instance: its object's box through its matrix, padded for
// rounding.

import package::refit::box::{
  Box, EMPTY, emptyUnless, flip, isValid, keyOf, usable,
};
import package::refit::scene::{params, storeBox};

struct Table { firstEntry: u32, has_pointers: u32, has_masks: u32 }

@group(1) @binding(0) var<uniform> table: Table;
@group(1) @binding(1) var<storage> in_pointers: array<u32>;
@group(1) @binding(2) var<storage> in_objectIds: array<i32>;
@group(1) @binding(3) var<storage> in_objectBounds: array<array<vec2i, 3>>;
@group(1) @binding(4) var<storage> in_masks: array<u32>;
@group(1) @binding(5)
var<storage, read_write> out_instanceBounds: array<array<vec2i, 3>>;
@group(1) @binding(6)
var<storage, read_write> out_instanceMasks: array<atomic<u32>>;
@group(1) @binding(7) var<storage> in_poses__rows: array<array<vec4i, 3>>;

// GRL's, which the `dispatch` output counts in.
const INSTANCE_GROUP = 16u;
const PAD = 0x1p-20f;

fn instanceBox(descriptor: u32) -> Box {
  let rows = in_poses__rows[descriptor];
  let translation = vec3(rows[0].w, rows[1].w, rows[2].w);
  let id = in_objectIds[descriptor];
  let given = in_objectBounds[max(id, 0)];
  let objectLo = vec3(given[0], given[1].x);
  let objectHi = vec3(given[1].y, given[2]);
  if !(usable(rows[0]) & usable(rows[1]) & usable(rows[2])) { return EMPTY; }
  // An inactive instance stays in the tree as a point that no ray sees.
  if id < 0 || !isValid(Box(flip(objectLo), 0u, flip(objectHi))) {
    return Box(flip(translation), 0u, flip(translation));
  }

  var lo = bitcast<vec3f>(translation);
  var hi = lo;
  var magnitude = abs(lo);
  for (var axis = 0u; axis < 3u; axis++) {
    let basis =
      bitcast<vec3f>(vec3(rows[0][axis], rows[1][axis], rows[2][axis]));
    let a = basis * bitcast<f32>(objectLo[axis]);
    let b = basis * bitcast<f32>(objectHi[axis]);
    lo += min(a, b);
    hi += max(a, b);
    magnitude += max(abs(a), abs(b));
  }
  var mask = 255u;
  if table.has_masks != 0u {
    mask = extractBits(in_masks[descriptor / 4u], 8u * (descriptor % 4u), 8u);
  }
  let box = Box(keyOf(lo - magnitude * PAD), mask, keyOf(hi + magnitude * PAD));
  return emptyUnless(isValid(box), box);
}

fn updateInstance(instance: u32) {
  if instance >= params.primitives { return; }
  var descriptor = table.firstEntry + instance;
  if table.has_pointers != 0u { descriptor = in_pointers[descriptor]; }
  let box = instanceBox(descriptor);
  let lo = flip(box.lo);
  let hi = flip(box.hi);
  out_instanceBounds[instance] = array(lo.xy, vec2(lo.z, hi.x), hi.yz);
  // Four masks share a word, so each thread changes its own byte alone.
  let shift = 8u * (instance % 4u);
  if box.mask != 255u {
    atomicAnd(&out_instanceMasks[instance / 4u], ~(255u << shift));
  }
  atomicOr(&out_instanceMasks[instance / 4u], box.mask << shift);
  if params.nodeCount > 0u { storeBox(params.nodeCount + instance, box); }
}
