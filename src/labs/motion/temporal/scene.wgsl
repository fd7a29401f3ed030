// A mast and its wires sway in front of a still sky. This draws what an engine
// would hand an upscaler, and the truth to judge the result by. Positions are
// in output pixels.

//! pass render: ceil(renderWidth / 8), ceil(renderHeight / 8)
//! pass enlarge: ceil(width / 8), ceil(height / 8)

struct Params {
  jitter: vec2f, // in render pixels: the picture is shifted by this much
  sway: vec2f,
  lastSway: vec2f,
  width: u32,
  height: u32,
  renderWidth: u32,
  renderHeight: u32,
  reversedZ: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
// Colour, and 1 in the fourth channel where the sample hit something.
@group(0) @binding(1) var<storage, read_write> out_samples: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> out_truth: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> out_depth: array<f32>;
@group(0) @binding(4) var<storage, read_write> out_geometry: array<u32>;

const TRUTH_SIDE = 6u; // samples along each side of a pixel
const STEEL = vec3f(0.08, 0.09, 0.12);

fn outputSize() -> vec2f {
  return vec2f(vec2u(params.width, params.height));
}

fn renderScale() -> vec2f {
  return outputSize() / vec2f(vec2u(params.renderWidth, params.renderHeight));
}

fn sky(position: vec2f) -> vec3f {
  let clear = mix(
    vec3f(0.42, 0.62, 0.9),
    vec3f(0.86, 0.9, 0.95),
    position.y / f32(params.height),
  );
  let cloud = sin(position.x * 0.031 + 2.0 * sin(position.y * 0.045)) *
    sin(position.y * 0.07 + 1.0);
  return mix(clear, vec3f(0.97), 0.5 * smoothstep(0.2, 1.0, cloud));
}

// Everything is about one output pixel thick, so a smaller render often misses
// it.
fn isCovered(position: vec2f) -> bool {
  let point = position - params.sway - vec2f(0.5 * f32(params.width), 0.0);
  let side = abs(point.x);
  let drop = point.y - side * (0.5 - 0.0021 * side) - 18.0;
  let onWire =
    drop > -1.0 && drop < 74.0 && abs(drop - 24.0 * round(drop / 24.0)) < 0.55;
  let halfWidth = 0.16 * (point.y - 8.0);
  let onLeg = abs(side - halfWidth) < 0.6 && halfWidth > 0.0;
  let onBrace = side < halfWidth && abs((point.y + side) % 24.0 - 12.0) < 0.7;
  return onWire || onLeg || onBrace;
}

@compute @workgroup_size(8, 8)
fn render(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= params.renderWidth || id.y >= params.renderHeight { return; }
  let position = (vec2f(id.xy) + 0.5 - params.jitter) * renderScale();
  out_samples[id.y * params.renderWidth + id.x] =
    select(vec4f(sky(position), 0.0), vec4f(STEEL, 1.0), isCovered(position));
}

// The lab takes depth and motion at the output's size, so each render pixel's
// are repeated.
@compute @workgroup_size(8, 8)
fn enlarge(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= params.width || id.y >= params.height { return; }
  let pixel = id.y * params.width + id.x;
  let rendered = vec2u((vec2f(id.xy) + 0.5) / renderScale());
  let hit = out_samples[rendered.y * params.renderWidth + rendered.x].a;
  let depth = mix(1.0, 0.4, hit);
  out_depth[pixel] = select(depth, 1.0 - depth, params.reversedZ != 0u);
  out_geometry[pixel] =
    pack2x16float(hit * (params.lastSway - params.sway) / outputSize());

  var covered = 0.0;
  for (var tap = 0u; tap < TRUTH_SIDE * TRUTH_SIDE; tap++) {
    let offset = (vec2f(vec2u(tap % TRUTH_SIDE, tap / TRUTH_SIDE)) + 0.5) /
      f32(TRUTH_SIDE);
    covered += f32(isCovered(vec2f(id.xy) + offset));
  }
  // The sky is too smooth to need more than one sample.
  out_truth[pixel] = vec4f(
    mix(sky(vec2f(id.xy) + 0.5), STEEL, covered / f32(TRUTH_SIDE * TRUTH_SIDE)),
    1.0,
  );
}
