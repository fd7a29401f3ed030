// An unsharp mask. Each invocation owns one
// texel, and pushes it away from the mean of
// the square around it.

//! input image: colour
//! output result: f32[height, width, 4]
//! pass sharpen: ceil(width / 8), ceil(height / 8)

// A member with an annotation is a control.
struct Params {
  width: i32,
  height: i32,
  radius: i32, /*! 0..6 = 2 "How far the mean reaches." */
  amount: f32, /*! -1..4 = 1.5 "At -1, a box blur." */
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> in_image: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> out_result: array<vec4f>;

// Past the edge, the nearest texel stands in.
fn texel(at: vec2i) -> vec4f {
  let last = vec2i(params.width, params.height) - 1;
  let inside = clamp(at, vec2i(0), last);
  return in_image[inside.y * params.width + inside.x];
}

@compute @workgroup_size(8, 8)
fn sharpen(@builtin(global_invocation_id) id: vec3u) {
  let at = vec2i(id.xy);
  // Workgroups overhang the picture.
  if at.x >= params.width || at.y >= params.height { return; }

  var sum = vec4f();
  for (var y = -params.radius; y <= params.radius; y++) {
    for (var x = -params.radius; x <= params.radius; x++) {
      sum += texel(at + vec2i(x, y));
    }
  }
  let side = f32(2 * params.radius + 1);
  let detail = texel(at) - sum / (side * side);
  out_result[at.y * params.width + at.x] = texel(at) + params.amount * detail;
}
