// Affine and perspective warps, remap and scale.
//
// One texture gather fetches all four taps of a pixel, and replicates the
// border for free. A thread makes quads (four pixels of a row, one word of
// output), and asks once for all of them whether every tap is inside the image.
// If not it asks for each quad, and only one at the edge tests its taps.

//! let steps = select(MOST_STEPS, 1, outSize[0] * outSize[1] < 1.5e6)
//! pass warp: ceil(outSize[0] / (4 * QUADS)), ceil(outSize[1] / (ROWS * steps))

import package::lib::vision::{
  hip_bilinear_sample_FXY_constant, hip_bilinear_sample_FXY_constant_for_remap,
};
import package::vision::pixels::{squareAt, withBorder};
import package::vision::quads::storeQuad;
import package::vision::warp_source::{
  params, in_image, op, interpolation, sourceOf, nearImage, firstTap,
  usesQuirks, BILINEAR, CONSTANT, NOWHERE, PERSPECTIVE, REMAP,
};

// A group is ROWS threads tall and QUADS wide, and moves down `steps` times:
// once on a small image, so that there are groups enough. Rows come first, so
// threads that share a fetch look at neighbouring pixels.
const ROWS = 4u;
const QUADS = 32u;
const MOST_STEPS = 4u;
@group(0) @binding(3) var<uniform> steps: u32;

// Adding 2^23 leaves no room for a fraction, so the float unit rounds (ties to
// even) and the result sits in the low byte. The min keeps a compiler from
// folding that sum into the blend.
fn toByte(value: f32) -> u32 {
  return bitcast<u32>(min(value, 255.0) + 0x1p23f) & 0xffu;
}

fn blend(square: vec4u, fraction: vec2f) -> u32 {
  if interpolation != BILINEAR { return square.x; }
  let taps = vec4f(square);
  let rows = fma(taps.xz, vec2f(1.0 - fraction.x), taps.yw * fraction.x);
  return toByte(fma(rows[0], 1.0 - fraction.y, rows[1] * fraction.y));
}

fn sampleInside(position: vec2f) -> u32 {
  let tap = firstTap(position);
  return blend(squareAt(in_image, tap, params.texel), position - tap);
}

fn sampleAnywhere(source: vec2f) -> u32 {
  let position = nearImage(source);
  let tap = firstTap(position);
  var square = squareAt(in_image, tap, params.texel);
  if params.border == CONSTANT {
    square = withBorder(square, vec2i(tap), params.size, params.borderValue);
  }
  var value = blend(square, position - tap);
  if usesQuirks() {
    if op == REMAP {
      value = toByte(
        hip_bilinear_sample_FXY_constant_for_remap(
          in_image, position, params.borderValue,
        ),
      );
    } else {
      value = toByte(
        hip_bilinear_sample_FXY_constant(
          in_image, position, params.borderValue,
        ),
      );
    }
  }
  return select(value, params.borderValue, source.x == NOWHERE);
}

fn quadAt(place: vec2u, point: vec2f) -> u32 {
  let a = sourceOf(place, point);
  let b = sourceOf(place + vec2u(1, 0), point + vec2f(1, 0));
  let c = sourceOf(place + vec2u(2, 0), point + vec2f(2, 0));
  let d = sourceOf(place + vec2u(3, 0), point + vec2f(3, 0));
  let low = min(min(a, b), min(c, d));
  let high = max(max(a, b), max(c, d));
  if all((low >= vec2f()) & (high < vec2f(params.size) - 1.0)) {
    return sampleInside(a) | (sampleInside(b) << 8u) |
      (sampleInside(c) << 16u) | (sampleInside(d) << 24u);
  }

  let allOutside = any((high < vec2f(-1.0)) | (low >= vec2f(params.size)));
  if allOutside && params.border == CONSTANT {
    return params.borderValue * 0x01010101u;
  }
  var sources = array(a, b, c, d);
  var quad = 0u;
  for (var lane = 0u; lane < 4u; lane++) {
    quad |= sampleAnywhere(sources[lane]) << (8u * lane);
  }
  return quad;
}

// Whether all the pixels from `first` to `last` look well inside the image. A
// matrix keeps lines straight, so the corners tell, unless the horizon runs
// between them. The margin of a pixel is for rounding.
fn cornersAreInside(first: vec2u, last: vec2u) -> bool {
  var low = vec3f(0x1p100f);
  var high = -low;
  for (var i = 0u; i < 4u; i++) {
    let corner = select(first, last, vec2(i % 2u == 1u, i >= 2u));
    let z = (params.projection * vec3f(vec2f(corner), 1.0)).z;
    let source = vec3f(sourceOf(corner, vec2f(corner)), z);
    low = min(low, source);
    high = max(high, source);
  }
  return all((low.xy >= vec2f(1.0)) & (high.xy < vec2f(params.size) - 2.0)) &
    (op != PERSPECTIVE || low.z * high.z > 0.0);
}

// With no branch between them, all of a thread's fetches are in flight at once.
fn warpInside(first: vec2u) {
  var quads: array<u32, MOST_STEPS>;
  for (var i = 0u; i < MOST_STEPS; i++) {
    for (var lane = 0u; lane < 4u; lane++) {
      let step = vec2u(lane, i * ROWS);
      let source = sourceOf(first + step, vec2f(first) + vec2f(step));
      quads[i] |= sampleInside(source) << (8u * lane);
    }
  }
  for (var i = 0u; i < MOST_STEPS; i++) {
    storeQuad(first + vec2u(0u, i * ROWS), params.outSize.x, quads[i]);
  }
}

@compute @workgroup_size(ROWS, QUADS)
fn warp(
  @builtin(workgroup_id) group: vec3u,
  @builtin(local_invocation_id) thread: vec3u,
) {
  let first =
    vec2u(4u * (group.x * QUADS + thread.y), group.y * ROWS * steps + thread.x);
  if first.x >= params.outSize.x { return; }
  let last = first + vec2u(3u, (MOST_STEPS - 1u) * ROWS);
  let isWhole = steps == MOST_STEPS && last.y < params.outSize.y;
  if op != REMAP && isWhole && cornersAreInside(first, last) {
    warpInside(first);
    return;
  }
  for (var i = 0u; i < MOST_STEPS; i++) {
    let place = first + vec2u(0u, i * ROWS);
    if i == steps || place.y >= params.outSize.y { return; }
    storeQuad(place, params.outSize.x, quadAt(place, vec2f(place)));
  }
}
