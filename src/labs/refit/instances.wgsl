// The box of an instance: its object's box through its matrix, padded for rounding.

import package::refit::box::{Box, EMPTY, emptyUnless, flip, isValid, keyOf, usable};
import package::refit::scene::{in_poses, params, storeBox};

struct Table { firstEntry: u32, has_pointers: u32, has_masks: u32 }

@group(1) @binding(0) var<uniform> table: Table;
@group(1) @binding(1) var<storage> in_pointers: array<u32>;
@group(1) @binding(2) var<storage> in_objectIds: array<i32>;
@group(1) @binding(3) var<storage> in_objectBounds: array<array<i32, 6>>;
@group(1) @binding(4) var<storage> in_masks: array<u32>;
@group(1) @binding(5) var<storage, read_write> out_instanceBounds: array<array<i32, 6>>;
@group(1) @binding(6) var<storage, read_write> out_instanceMasks: array<atomic<u32>>;

const INSTANCE_GROUP = 16u;
const PAD = 0x1p-20f;

// Column 3 is the translation.
fn column(descriptor: u32, index: u32) -> vec3i {
  let at = 12u * descriptor + index;
  return vec3(in_poses[at], in_poses[at + 4u], in_poses[at + 8u]);
}

fn instanceBox(descriptor: u32) -> Box {
  for (var index = 0u; index < 4u; index++) {
    if !usable(column(descriptor, index).xyzz) { return EMPTY; }
  }
  let translation = column(descriptor, 3u);
  let id = in_objectIds[descriptor];
  let given = in_objectBounds[max(id, 0)];
  let objectLo = vec3(given[0], given[1], given[2]);
  let objectHi = vec3(given[3], given[4], given[5]);
  // An inactive instance stays in the tree as a point that no ray sees.
  if id < 0 || !isValid(Box(flip(objectLo), 0u, flip(objectHi))) {
    return Box(flip(translation), 0u, flip(translation));
  }

  var lo = bitcast<vec3f>(translation);
  var hi = lo;
  var magnitude = abs(lo);
  for (var axis = 0u; axis < 3u; axis++) {
    let basis = bitcast<vec3f>(column(descriptor, axis));
    let a = basis * bitcast<f32>(objectLo[axis]);
    let b = basis * bitcast<f32>(objectHi[axis]);
    lo += min(a, b);
    hi += max(a, b);
    magnitude += max(abs(a), abs(b));
  }
  let mask = select(255u, extractBits(in_masks[descriptor / 4u], 8u * (descriptor % 4u), 8u), table.has_masks != 0u);
  let box = Box(keyOf(lo - magnitude * PAD), mask, keyOf(hi + magnitude * PAD));
  return emptyUnless(isValid(box), box);
}

fn updateInstance(instance: u32) {
  if instance >= params.primitives { return; }
  let entry = table.firstEntry + instance;
  let box = instanceBox(select(entry, in_pointers[entry], table.has_pointers != 0u));
  let lo = flip(box.lo);
  let hi = flip(box.hi);
  out_instanceBounds[instance] = array(lo.x, lo.y, lo.z, hi.x, hi.y, hi.z);
  // Four masks share a word, so each thread changes its own byte alone.
  let shift = 8u * (instance % 4u);
  atomicAnd(&out_instanceMasks[instance / 4u], ~(255u << shift));
  atomicOr(&out_instanceMasks[instance / 4u], box.mask << shift);
  if params.nodeCount > 0u { storeBox(params.nodeCount + instance, box); }
}
