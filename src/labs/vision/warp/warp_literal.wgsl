// Affine and perspective warps, remap and scale, built plainly from MIVisionX's
// helpers. A thread owns one word of the output: four pixels, each found and
// sampled on its own.

//! pass warp: ceil(outSize[0] * outSize[1] / 4 / 256)

import package::lib::dispatch::{Invocation, threadIndex};
import package::lib::vision::{
  hip_pack, hip_sample_with_constant_border,
  hip_bilinear_sample_with_constant_border, hip_bilinear_sample_FXY_constant,
  hip_bilinear_sample_FXY_constant_for_remap, blendTaps, splitPosition,
};
import package::vision::pixels::{pixelAt, placeInWord};
import package::vision::warp_source::{
  params, in_image, op, interpolation, sourceOf, nearImage, firstTap,
  usesQuirks, BILINEAR, CONSTANT, NOWHERE, REMAP,
};

@group(0) @binding(3) var<storage, read_write> out_image: array<u32>;

fn sampleAt(source: vec2f) -> f32 {
  if source.x == NOWHERE { return f32(params.borderValue); }
  let position = nearImage(source);

  if interpolation != BILINEAR {
    let tap = vec2i(firstTap(position));
    if params.border != CONSTANT { return f32(pixelAt(in_image, tap)); }
    return f32(
      hip_sample_with_constant_border(in_image, tap, params.borderValue),
    );
  }

  if usesQuirks() {
    if op == REMAP {
      return hip_bilinear_sample_FXY_constant_for_remap(
        in_image, position, params.borderValue,
      );
    }
    return hip_bilinear_sample_FXY_constant(
      in_image, position, params.borderValue,
    );
  }

  let split = splitPosition(position);
  if params.border == CONSTANT {
    return hip_bilinear_sample_with_constant_border(
      in_image, split.at, split.fraction, params.borderValue,
    );
  }
  let taps = vec4u(
    pixelAt(in_image, split.at), pixelAt(in_image, split.at + vec2i(1, 0)),
    pixelAt(in_image, split.at + vec2i(0, 1)),
    pixelAt(in_image, split.at + vec2i(1, 1)));
  return blendTaps(taps, split.fraction);
}

@compute @workgroup_size(256)
fn warp(at: Invocation) {
  let word = threadIndex(at, 256u);
  if 4u * word >= params.outSize.x * params.outSize.y { return; }
  var values: vec4f;
  for (var lane = 0u; lane < 4u; lane++) {
    let place = vec2u(placeInWord(word, lane, params.outSize.x));
    if place.y < params.outSize.y {
      values[lane] = sampleAt(sourceOf(place, vec2f(place)));
    }
  }
  out_image[word] = hip_pack(values);
}
