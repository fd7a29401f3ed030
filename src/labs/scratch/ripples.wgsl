// The wave equation, one step a frame. `water`
// is kept from frame to frame. A texel reads its
// neighbours, so new values go to `next` and
// are copied back once the pass is over.

//! buffer water: f32[height, width, 2]
//! buffer next: f32[height, width, 2]
//! output picture: f32[height, width, 4]
//! keep water
//! pass advance: ceil(width / 8), ceil(height / 8)
//! copy next to water

struct Params {
  size: vec2i,
  frame: u32,
  pointer: vec2f,
  damping: f32, /*! 0..0.05 = 0.008 "Speed lost in a frame." */
  rain: u32, /*! toggle = on "A drop every 8 frames." */
}

@group(0) @binding(0) var<uniform> params: Params;
// x is the level, and y its speed.
@group(0) @binding(1) var<storage> water: array<vec2f>;
@group(0) @binding(2) var<storage, read_write> next: array<vec2f>;
@group(0) @binding(3) var<storage, read_write> out_picture: array<vec4f>;

fn cell(at: vec2i) -> vec2f {
  let inside = clamp(at, vec2i(0), params.size - 1);
  return water[inside.y * params.size.x + inside.x];
}

// A dent with a rim, which adds no water.
fn splash(offset: vec2f) -> f32 {
  let far = dot(offset, offset) / 16;
  return (far - 1) * exp(-far);
}

@compute @workgroup_size(8, 8)
fn advance(@builtin(global_invocation_id) id: vec3u) {
  let at = vec2i(id.xy);
  if any(at >= params.size) { return; }
  let left = cell(at - vec2i(1, 0)).x;
  let right = cell(at + vec2i(1, 0)).x;
  let up = cell(at - vec2i(0, 1)).x;
  let down = cell(at + vec2i(0, 1)).x;

  let here = cell(at);
  let pull = 0.45 * (left + right + up + down - 4 * here.x);
  let speed = (here.y + pull) * (1 - params.damping);
  var level = here.x + speed;
  if params.rain == 1 && params.frame % 8 == 0 {
    // Steps of two irrational shares scatter well.
    let share = fract(0.5 + f32(params.frame / 8) * vec2f(0.7549, 0.5698));
    level += 2 * splash(vec2f(at) - share * vec2f(params.size));
  }
  if params.pointer.x >= 0 {
    level += 0.4 * splash(vec2f(at) - params.pointer);
  }

  let index = at.y * params.size.x + at.x;
  let light = 2 * (left - right + up - down);
  next[index] = vec2f(level, speed);
  out_picture[index] = vec4f(vec3f(0.1, 0.36, 0.55) + light, 1);
}
