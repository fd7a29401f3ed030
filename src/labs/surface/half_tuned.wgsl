// Exact conversions between f32 and f16, as fast as memory can feed them.
//
// The arithmetic is in lib/half.wgsl. Here a thread converts fours, so that
// each load and store is one vector, and neighbouring threads take neighbouring
// fours. Fields are bound with room up to a multiple of 16 bytes, so the last
// four needs no care.

//! let fours = ceil(count / 4)
//! pass narrow: ceil(fours / 2 / GROUP) if op == TO_HALF
//! pass widen: ceil(fours / 2 / GROUP) if op != TO_HALF
//! pass tryBuiltin: ceil(count / 2 / GROUP) if want_builtin

import package::lib::dispatch::{Invocation, groupIndex, threadIndex};
import package::lib::half::{fromHalf, toHalf};
import package::surface::builtins::{packPair, unpackPair};

const TO_HALF = 1;
const GROUP = 256;

struct Params { op: u32, count: u32, fours: u32 }

// Whatever follows two underscores is ignored, so one field can be declared
// under two types.
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> in_values__floats: array<vec4u>;
@group(0) @binding(2) var<storage> in_values__halves: array<vec2u>;
@group(0) @binding(3) var<storage, read_write> out_result__floats: array<vec4u>;
@group(0) @binding(4) var<storage, read_write> out_result__halves: array<vec2u>;

// A thread loads two fours before it converts either, to keep more loads in
// flight.
fn foursOf(at: Invocation) -> vec2u {
  let first = 2u * GROUP * groupIndex(at) + at.lane;
  return vec2u(first, first + GROUP);
}

// Past the end a thread loads the last four, so that its loads need no branch.
// It stores nothing there.
fn loadable(fours: vec2u) -> vec2u {
  return min(fours, vec2u(params.fours - 1u));
}

fn toHalves(floats: vec4u) -> vec2u {
  return vec2u(
    toHalf(floats.x) | (toHalf(floats.y) << 16u),
    toHalf(floats.z) | (toHalf(floats.w) << 16u),
  );
}

fn fromHalves(halves: vec2u) -> vec4u {
  return vec4u(
    fromHalf(halves.x),
    fromHalf(halves.x >> 16u),
    fromHalf(halves.y),
    fromHalf(halves.y >> 16u),
  );
}

@compute @workgroup_size(GROUP)
fn narrow(at: Invocation) {
  let fours = foursOf(at);
  let first = in_values__floats[loadable(fours).x];
  let second = in_values__floats[loadable(fours).y];
  if fours.x < params.fours { out_result__halves[fours.x] = toHalves(first); }
  if fours.y < params.fours { out_result__halves[fours.y] = toHalves(second); }
}

@compute @workgroup_size(GROUP)
fn widen(at: Invocation) {
  let fours = foursOf(at);
  let first = in_values__halves[loadable(fours).x];
  let second = in_values__halves[loadable(fours).y];
  if fours.x < params.fours { out_result__floats[fours.x] = fromHalves(first); }
  if fours.y < params.fours {
    out_result__floats[fours.y] = fromHalves(second);
  }
}

@compute @workgroup_size(GROUP)
fn tryBuiltin(at: Invocation) {
  let pair = threadIndex(at, GROUP);
  if 2u * pair >= params.count { return; }
  if params.op == TO_HALF { packPair(pair); } else { unpackPair(pair); }
}
