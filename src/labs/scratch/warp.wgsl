// A swirl. Each invocation owns a texel of the
// output and asks where its colour comes from,
// which leaves no holes. That place lies between
// texels, so the sampler blends four of them.

//! input image: colour
//! output result: u8[height, width, 4]
//! sampler blend: linear mirror
//! pass swirl: ceil(width / 8), ceil(height / 8)

struct Params {
  size: vec2f,
  time: f32,
  turn: f32, /*! -6..6 = 2.5 "Radians, at the centre." */
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var in_image: texture_2d<f32>;
@group(0) @binding(2) var blend: sampler;
@group(0) @binding(3) var out_result: texture_storage_2d<rgba8unorm, write>;

@compute @workgroup_size(8, 8)
fn swirl(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= textureDimensions(out_result)) { return; }
  // A texel's centre is half a texel in.
  let offset = vec2f(id.xy) + 0.5 - params.size / 2;
  let near = 1 - smoothstep(0, 0.7, length(offset) / params.size.y);
  let angle = params.turn * cos(params.time) * near;
  let rotate = mat2x2f(cos(angle), sin(angle), -sin(angle), cos(angle));
  let uv = rotate * offset / params.size + 0.5;
  textureStore(out_result, id.xy, textureSampleLevel(in_image, blend, uv, 0));
}
