// A camera's rays, laid out as the lab's `rays` input. Each advances 1 along
// the view, so t is a depth.

//! pass makeRays: ceil(width / 8), ceil(height / 8)

struct Params {
  eye: vec3f,
  width: u32,
  forward: vec3f,
  height: u32,
  right: vec3f,
  up: vec3f,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> out_rays: array<array<vec4f, 2>>;

@compute @workgroup_size(8, 8)
fn makeRays(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= params.width || id.y >= params.height { return; }
  let at =
    2.0 * (vec2f(id.xy) + 0.5) / vec2f(vec2(params.width, params.height)) - 1.0;
  let direction = params.forward + at.x * params.right - at.y * params.up;
  out_rays[id.y * params.width + id.x] =
    array(vec4(params.eye, 0.0), vec4(direction, 1e38));
}
