// WebGPU cannot copy into a depth32float texture, so its values are drawn.

@group(0) @binding(0) var values: texture_2d_array<f32>;

// One triangle that covers the whole target.
@vertex
fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(f32(index % 2) * 4 - 1, f32(index / 2) * 4 - 1, 0, 1);
}

@fragment
fn depth(@builtin(position) at: vec4f) -> @builtin(frag_depth) f32 {
  return textureLoad(values, vec2u(at.xy), 0, 0).x;
}
