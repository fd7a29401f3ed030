// A node stores each slot's box in six bytes. A byte q stands for origin + q *
// 2^(exp - 8), and always rounds outward.

import package::refit::box::{Box, flip, floatOf, isEmpty, keyOf};

// 0 is grid and 1 is padded.
override quantizer: u32;

struct Frame {
  origin: vec3f,
  exp: vec3i,
  // On the grid: the origin, in steps.
  base: vec3i,
  padded: bool,
}

const EPSILON = 0x1p-23f;

fn twoTo(exponent: vec3i) -> vec3f {
  return bitcast<vec3f>((exponent + 127) << vec3(23u));
}
fn biasedExponent(bits: vec3i) -> vec3i {
  return (bits >> vec3(23u)) & vec3(255);
}

// floor(x / 2^s), exactly. A float is an integer times a power of two, and
// shifting a signed integer rounds down.
fn stepsBelow(key: vec3i, s: vec3i) -> vec3i {
  let negative = key < vec3(0);
  let size = select(key, ~key, negative);
  let biased = size >> vec3(23u);
  let significand =
    (size & vec3(0x7fffff)) | (min(biased, vec3(1)) << vec3(23u));
  return select(significand, -significand, negative) >>
    min(vec3u(s + 150 - biased), vec3(31u));
}

fn stepsAbove(key: vec3i, s: vec3i) -> vec3i { return -stepsBelow(~key, s); }

// The finest power-of-two grid on which the node spans at most 255 steps.
fn gridFrame(node: Box) -> Frame {
  let finest = max(
    max(biasedExponent(flip(node.lo)), biasedExponent(flip(node.hi))) - 150,
    vec3(-100),
  );
  let lo = stepsBelow(node.lo, finest);
  let hi = stepsAbove(node.hi, finest);
  // Drop all but the top 8 bits of the span. Rounding both ends outward can
  // cost one more.
  var coarser = vec3u(max(firstLeadingBit(hi - lo) - 7, vec3(0)));
  coarser += vec3u(-(-hi >> coarser) - (lo >> coarser) > vec3(255));
  let s = finest + vec3i(coarser);
  return Frame(vec3f(lo >> coarser) * twoTo(s), s + 8, lo >> coarser, false);
}

fn magnitude(box: Box) -> f32 {
  let sizes = max(abs(floatOf(box.lo)), abs(floatOf(box.hi)));
  return max(max(sizes.x, sizes.y), sizes.z);
}

// GRL's way: work in floats, and pad every step by more than it can round.
fn paddedFrame(node: Box) -> Frame {
  let growth = EPSILON * magnitude(node);
  let origin = floatOf(node.lo) - growth;
  // The trip through a key stops a compiler from regrouping the sums.
  let side = bitcast<vec3i>(
    (floatOf(keyOf(floatOf(node.hi) + growth)) - origin) * (1.0 + EPSILON),
  );
  let nearlyFull = (side & vec3(0x7fffff)) > vec3(0x7f0000);
  return Frame(
    origin, biasedExponent(side) - 126 + vec3i(nearlyFull), vec3(), true,
  );
}

fn frameOf(node: Box) -> Frame {
  if isEmpty(node) { return Frame(); }
  if quantizer == 1u && magnitude(node) >= 0x1p-80f {
    return paddedFrame(node);
  }
  return gridFrame(node);
}

// The low corner and the high corner, in three bytes each. On the grid, floats
// are exact and faster than stepsBelow. But a GPU may flush a tiny number to 0,
// so its key says on which side of 0 it lies.
fn slotBytes(frame: Frame, slot: Box) -> vec2u {
  let scale = twoTo(8 - frame.exp);
  let base = vec3f(frame.base);
  let most = select(vec3(255.0), -1.0 - base, slot.lo < vec3(-1));
  let least = select(vec3(0.0), 1.0 - base, slot.hi > vec3(0));
  var lo = min(floor(floatOf(slot.lo) * scale) - base, most);
  var hi = max(ceil(floatOf(slot.hi) * scale) - base, least);
  if quantizer == 1u && frame.padded {
    let growth = EPSILON * magnitude(slot);
    let fromLo = floatOf(keyOf(floatOf(slot.lo) - growth)) - frame.origin;
    let fromHi = floatOf(keyOf(floatOf(slot.hi) + growth)) - frame.origin;
    let below = floor(fromLo * (1.0 - EPSILON) * scale);
    let above = ceil(fromHi * (1.0 + EPSILON) * scale);
    lo = clamp(below, vec3(0.0), vec3(255.0));
    hi = clamp(above, vec3(0.0), vec3(255.0));
  }
  const PLACES = vec3(1.0, 256.0, 65536.0);
  let bytes = vec2(dot(lo, PLACES), dot(hi, PLACES));
  // An empty slot has its low corner above its high one, so no ray enters it.
  return select(vec2u(bytes), vec2(0x808080u, 0u), isEmpty(slot));
}

// Two slots fill three words.
fn pairWords(frame: Frame, first: Box, second: Box) -> vec3u {
  let a = slotBytes(frame, first);
  let b = slotBytes(frame, second);
  return vec3(
    a.x | (a.y << 24u), (a.y >> 8u) | (b.x << 16u), (b.x >> 16u) | (b.y << 8u),
  );
}
