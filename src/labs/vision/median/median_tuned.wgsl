// The median of each 3×3 block.
//
// Sort each row of three. The median of all nine is then the median of the
// largest low, the middle middle and the smallest high. A thread owns a strip
// four pixels wide and walks down it two rows at a time, so each row is fetched
// and sorted once and serves three outputs.

// A small image has shorter strips, so that there are threads enough to fill
// the GPU.
//! let stripRows = select(16, 4, width * height < 3e6)
//! pass median: ceil(width / (4 * STRIPS)), ceil(height / stripRows)

import package::lib::vision::wordOf;
import package::vision::pixels::{squareAt, withBorder};
import package::vision::quads::storeQuad;

const STRIPS = 64u;

const CONSTANT = 0u;
override border: u32;

struct Params { size: vec2u, texel: vec2f, borderValue: u32, stripRows: u32 }

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var in_image: texture_2d<u32>;

// Four pixels' rows of three.
struct Sorted { low: vec4u, middle: vec4u, high: vec4u }

// The middle one is what the sum has left.
fn sort3(a: vec4u, b: vec4u, c: vec4u) -> Sorted {
  let low = min(min(a, b), c);
  let high = max(max(a, b), c);
  return Sorted(low, a + b + c - low - high, high);
}

fn middleOf(a: vec4u, b: vec4u, c: vec4u) -> vec4u {
  return max(min(a, b), min(max(a, b), c));
}

fn square(topLeft: vec2f) -> vec4u {
  let pixels = squareAt(in_image, topLeft, params.texel);
  if border != CONSTANT { return pixels; }
  return withBorder(pixels, vec2i(topLeft), params.size, params.borderValue);
}

// The strip's row at `at` and the one below, from three squares that also cover
// a pixel on each side.
fn twoRows(at: vec2f) -> array<Sorted, 2> {
  let a = square(at - vec2f(1, 0));
  let b = square(at + vec2f(1, 0));
  let c = square(at + vec2f(3, 0));
  return array(
    sort3(vec4u(a.xy, b.xy), vec4u(a.y, b.xy, c.x), vec4u(b.xy, c.xy)),
    sort3(vec4u(a.zw, b.zw), vec4u(a.w, b.zw, c.z), vec4u(b.zw, c.zw)));
}

// Two outputs share rows `a` and `b`; they come first, so the compiler does
// their part once.
fn medians(a: Sorted, b: Sorted, c: Sorted) -> u32 {
  return wordOf(middleOf(
    max(max(a.low, b.low), c.low), middleOf(a.middle, b.middle, c.middle),
    min(min(a.high, b.high), c.high)));
}

@compute @workgroup_size(STRIPS)
fn median(@builtin(global_invocation_id) id: vec3u) {
  let first = id.xy * vec2u(4u, params.stripRows);
  if first.x >= params.size.x { return; }
  var upper = twoRows(vec2f(first) - vec2f(0, 1));
  for (var pair = 0u; pair < params.stripRows / 2u; pair++) {
    let place = first + vec2u(0u, 2u * pair);
    let lower = twoRows(vec2f(place) + vec2f(0, 1));
    if place.y < params.size.y {
      storeQuad(place, params.size.x, medians(upper[1], lower[0], upper[0]));
    }
    if place.y + 1u < params.size.y {
      storeQuad(
        place + vec2u(0, 1),
        params.size.x,
        medians(upper[1], lower[0], lower[1]),
      );
    }
    upper = lower;
  }
}
