// The core of a temporal upscaler: fetch last frame's result along the motion
// vector, and blend in this frame's nearest sample. It has no neighbourhood
// clamp, which would hide the vectors' mistakes.

//! pass accumulate: ceil(width / 8), ceil(height / 8)
//! pass sumRows: ceil(height / 64)

struct Params {
  jitter: vec2f,
  width: i32,
  height: i32,
  renderWidth: i32,
  renderHeight: i32,
  frame: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> in_samples: array<vec4f>;
@group(0) @binding(2) var<storage> in_truth: array<vec4f>;
@group(0) @binding(3) var<storage> in_motion: array<u32>;
@group(0) @binding(4) var<storage> in_history: array<vec4f>;
@group(0) @binding(5) var<storage, read_write> out_colour: array<vec4f>;
@group(0) @binding(6) var<storage, read_write> out_error: array<f32>;
@group(0) @binding(7) var<storage, read_write> out_rowSquares: array<f32>;

// The share of a sample that lands on a pixel's centre; it falls off as a
// Gaussian of this width in pixels.
const BLEND = 0.4;
const SIGMA = 0.47;

// Catmull-Rom, since bilinear fetches would blur a moving wire away within a
// few frames.
fn cubicWeights(t: f32) -> vec4f {
  return 0.5 * vec4f(
    t * (t * (2.0 - t) - 1.0),
    t * t * (3.0 * t - 5.0) + 2.0,
    t * (t * (4.0 - 3.0 * t) + 1.0),
    t * t * (t - 1.0),
  );
}

fn historyAt(position: vec2f) -> vec3f {
  let corner = floor(position);
  let across = cubicWeights(position.x - corner.x);
  let down = cubicWeights(position.y - corner.y);
  var sum = vec3f();
  for (var row = 0; row < 4; row++) {
    for (var column = 0; column < 4; column++) {
      let tap = clamp(
        vec2i(corner) + vec2i(column, row) - 1,
        vec2i(),
        vec2i(params.width, params.height) - 1,
      );
      sum += across[column] * down[row] *
        in_history[tap.y * params.width + tap.x].rgb;
    }
  }
  return saturate(sum);
}

@compute @workgroup_size(8, 8)
fn accumulate(@builtin(global_invocation_id) id: vec3u) {
  let size = vec2i(params.width, params.height);
  if any(vec2i(id.xy) >= size) { return; }
  let pixel = i32(id.y) * params.width + i32(id.x);
  let centre = vec2f(id.xy) + 0.5;

  let renderSize = vec2i(params.renderWidth, params.renderHeight);
  let scale = vec2f(size) / vec2f(renderSize);
  let nearest = clamp(
    vec2i(floor(centre / scale + params.jitter)), vec2i(), renderSize - 1,
  );
  let away = (vec2f(nearest) + 0.5 - params.jitter) * scale - centre;
  var colour = in_samples[nearest.y * params.renderWidth + nearest.x].rgb;

  let past = pastOf(centre, vec2f(size), in_motion[pixel]);
  if params.frame > 0u && past.usable {
    colour = mix(
      historyAt(past.position - 0.5),
      colour,
      BLEND * exp(-dot(away, away) / (2.0 * SIGMA * SIGMA)),
    );
  }
  out_colour[pixel] = vec4f(colour, 1.0);
  out_error[pixel] = distance(colour, in_truth[pixel].rgb) / sqrt(3.0);
}

@compute @workgroup_size(64)
fn sumRows(@builtin(global_invocation_id) id: vec3u) {
  let row = i32(id.x);
  if row >= params.height { return; }
  var sum = 0.0;
  for (var x = 0; x < params.width; x++) {
    let pixel = row * params.width + x;
    sum += out_error[pixel] * out_error[pixel];
  }
  out_rowSquares[row] = sum;
}
