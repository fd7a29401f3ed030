// The f32 to f16 conversion of d4r and ZLUDA, branch for branch, and its
// inverse in the same style. A thread takes two values, since a word holds two
// halves and WGSL cannot store less.

//! pass convert: ceil(count / 2 / 256)
//! pass tryBuiltin: ceil(count / 2 / 256) if want_builtin

import package::lib::dispatch::{Invocation, threadIndex};
import package::surface::builtins::{packPair, unpackPair};

const TO_HALF = 1;

struct Params { op: u32, count: u32 }

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> in_values: array<u32>;
@group(0) @binding(2) var<storage, read_write> out_result: array<u32>;

fn narrow(bits: u32) -> u32 {
  let sign = (bits >> 16u) & 0x8000u;
  let wideExponent = extractBits(bits, 23u, 8u);
  var mantissa = extractBits(bits, 0u, 23u);
  if wideExponent == 255u {
    return sign | select(0x7c00u, 0x7e00u | (mantissa >> 13u), mantissa != 0u);
  }

  var exponent = i32(wideExponent) - 127 + 15;
  if exponent >= 31 { return sign | 0x7c00u; }
  var dropped = 13u;
  if exponent <= 0 {
    if exponent < -10 { return sign; }
    // A subnormal: the hidden one is written out, and shifts down with the
    // rest.
    mantissa |= 1u << 23u;
    dropped = u32(14 - exponent);
    exponent = 0;
  }

  let kept = mantissa >> dropped;
  let rest = extractBits(mantissa, 0u, dropped);
  let tie = 1u << (dropped - 1u);
  let roundsUp = rest > tie || (rest == tie && (kept & 1u) == 1u);
  // A carry out of the mantissa raises the exponent, and from the top one it
  // gives infinity.
  return (sign | (u32(exponent) << 10u) | kept) + u32(roundsUp);
}

fn widen(half: u32) -> u32 {
  let sign = (half & 0x8000u) << 16u;
  let exponent = extractBits(half, 10u, 5u);
  let mantissa = extractBits(half, 0u, 10u);
  if exponent == 31u { return sign | 0x7f800000u | (mantissa << 13u); }
  if exponent != 0u {
    return sign | ((exponent + 112u) << 23u) | (mantissa << 13u);
  }
  if mantissa == 0u { return sign; }
  // A subnormal: its leading one becomes the hidden bit.
  let top = firstLeadingBit(mantissa);
  return sign | ((top + 103u) << 23u) | ((mantissa << (23u - top)) & 0x7fffffu);
}

@compute @workgroup_size(256)
fn convert(at: Invocation) {
  let pair = threadIndex(at, 256u);
  if 2u * pair >= params.count { return; }
  if params.op == TO_HALF {
    let second = min(2u * pair + 1u, params.count - 1u);
    out_result[pair] =
      narrow(in_values[2u * pair]) | (narrow(in_values[second]) << 16u);
  } else {
    out_result[2u * pair] = widen(in_values[pair]);
    if 2u * pair + 1u < params.count {
      out_result[2u * pair + 1u] = widen(in_values[pair] >> 16u);
    }
  }
}

@compute @workgroup_size(256)
fn tryBuiltin(at: Invocation) {
  let pair = threadIndex(at, 256u);
  if 2u * pair >= params.count { return; }
  if params.op == TO_HALF { packPair(pair); } else { unpackPair(pair); }
}
