//! input image: colour
//! output result: f32[height, width, 4]
//! pass main: ceil(width / 8), ceil(height / 8)

struct Params {
  size: vec2i,
  radius: i32, /*! 0..16 = 4 "Texels to each side." */
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> in_image: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> out_result: array<vec4f>;

fn indexOf(at: vec2i) -> i32 {
  let inside = clamp(at, vec2i(0), params.size - 1);
  return inside.y * params.size.x + inside.x;
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = vec2i(id.xy);
  if any(at >= params.size) { return; }
  var sum = vec4f();
  for (var i = -params.radius; i <= params.radius; i++) {
    sum += in_image[indexOf(at + vec2i(i, 0))];
  }
  rows[indexOf(at)] = sum / f32(2 * params.radius + 1);
}

//! buffer rows: f32[height, width, 4]
//! pass columns: ceil(width / 8), ceil(height / 8)
@group(0) @binding(3) var<storage, read_write> rows: array<vec4f>;

@compute @workgroup_size(8, 8)
fn columns(@builtin(global_invocation_id) id: vec3u) {
  let at = vec2i(id.xy);
  if any(at >= params.size) { return; }
  var sum = vec4f();
  for (var i = -params.radius; i <= params.radius; i++) {
    sum += rows[indexOf(at + vec2i(0, i))];
  }
  out_result[indexOf(at)] = sum / f32(2 * params.radius + 1);
}
