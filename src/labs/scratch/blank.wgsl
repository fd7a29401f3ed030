//! output result: f32[height, width, 4]
//! pass main: ceil(width / 8), ceil(height / 8)

@group(0) @binding(0) var<uniform> size: vec2u;
@group(0) @binding(1) var<storage, read_write> out_result: array<vec4f>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= size) { return; }
  let uv = vec2f(id.xy) / vec2f(size);
  out_result[id.y * size.x + id.x] = vec4f(uv, 0.5, 1);
}
