// The median of each 3×3 block, built plainly from MIVisionX's helpers.
//
// Sort each row of three. The median of all nine is then the median of the
// largest low, the middle middle and the smallest high. A thread owns one word
// of the output: four pixels.

//! pass median: ceil(width * height / 4 / 256)

import package::lib::dispatch::{Invocation, threadIndex};
import package::lib::vision::{
  hip_pack, hip_min3, hip_median3, hip_max3, hip_sample_with_constant_border,
};
import package::vision::pixels::{pixelAt, placeInWord};

const CONSTANT = 0u;

struct Params { width: u32, height: u32, border: u32, borderValue: u32 }

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var in_image: texture_2d<u32>;
@group(0) @binding(2) var<storage, read_write> out_image: array<u32>;

fn tap(at: vec2i) -> f32 {
  if params.border == CONSTANT {
    return f32(
      hip_sample_with_constant_border(in_image, at, params.borderValue),
    );
  }
  return f32(pixelAt(in_image, at));
}

fn sortedRow(at: vec2i) -> vec3f {
  let left = tap(at - vec2i(1, 0));
  let centre = tap(at);
  let right = tap(at + vec2i(1, 0));
  return vec3f(hip_min3(left, centre, right), hip_median3(left, centre, right),
    hip_max3(left, centre, right));
}

@compute @workgroup_size(256)
fn median(at: Invocation) {
  let word = threadIndex(at, 256u);
  if 4u * word >= params.width * params.height { return; }
  var medians: vec4f;
  for (var lane = 0u; lane < 4u; lane++) {
    let place = placeInWord(word, lane, params.width);
    let a = sortedRow(place - vec2i(0, 1));
    let b = sortedRow(place);
    let c = sortedRow(place + vec2i(0, 1));
    medians[lane] = hip_median3(
      hip_max3(a[0], b[0], c[0]),
      hip_median3(a[1], b[1], c[1]),
      hip_min3(a[2], b[2], c[2]),
    );
  }
  out_image[word] = hip_pack(medians);
}
