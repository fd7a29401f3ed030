// Moves the user's previous frame along the kernel's vectors, and measures what
// is left between it and this frame. The frames may have another size than the
// vectors, which are in UV units.

//! pass reproject: ceil(width / 8), ceil(height / 8)
//! pass sumRows: ceil(height / 64)

struct Params {
  motionSize: vec2u,
  width: u32,
  height: u32,
  channels: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> in_frame: array<f32>;
@group(0) @binding(2) var<storage> in_previousFrame: array<f32>;
@group(0) @binding(3) var<storage> in_motion: array<u32>;
@group(0) @binding(4) var<storage, read_write> out_reprojected: array<f32>;
@group(0) @binding(5) var<storage, read_write> out_residual: array<f32>;
@group(0) @binding(6) var<storage, read_write> out_unmoved: array<f32>;
// For the pixels of a row that have history: both residuals' squares, and their
// count.
@group(0) @binding(7) var<storage, read_write> out_rowSums: array<vec4f>;

const NO_HISTORY = -1.0;

fn previousAt(pixel: vec2i, channel: u32) -> f32 {
  let inside =
    vec2u(clamp(pixel, vec2i(), vec2i(vec2u(params.width, params.height)) - 1));
  let index = inside.y * params.width + inside.x;
  return in_previousFrame[index * params.channels + channel];
}

fn bilinear(position: vec2f, channel: u32) -> f32 {
  let corner = vec2i(floor(position));
  let share = fract(position);
  let top = mix(
    previousAt(corner, channel),
    previousAt(corner + vec2i(1, 0), channel),
    share.x,
  );
  let bottom = mix(
    previousAt(corner + vec2i(0, 1), channel),
    previousAt(corner + 1, channel),
    share.x,
  );
  return mix(top, bottom, share.y);
}

@compute @workgroup_size(8, 8)
fn reproject(@builtin(global_invocation_id) id: vec3u) {
  let size = vec2u(params.width, params.height);
  if any(id.xy >= size) { return; }
  let pixel = id.y * params.width + id.x;
  let vector = (2u * id.xy + 1u) * params.motionSize / (2u * size);
  let past = pastOf(
    vec2f(id.xy) + 0.5,
    vec2f(size),
    in_motion[vector.y * params.motionSize.x + vector.x],
  );

  // A fourth channel is alpha, and is left out.
  let colours = min(params.channels, 3u);
  var squares = vec2f();
  for (var channel = 0u; channel < colours; channel++) {
    let index = pixel * params.channels + channel;
    let moved =
      select(0.0, bilinear(past.position - 0.5, channel), past.usable);
    let gaps = vec2f(moved, in_previousFrame[index]) - in_frame[index];
    out_reprojected[index] = moved;
    squares += gaps * gaps / f32(colours);
  }
  out_residual[pixel] = select(NO_HISTORY, sqrt(squares.x), past.usable);
  out_unmoved[pixel] = sqrt(squares.y);
}

@compute @workgroup_size(64)
fn sumRows(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= params.height { return; }
  var sum = vec4f();
  for (var x = 0u; x < params.width; x++) {
    let pixel = id.x * params.width + x;
    let sizes = vec4f(out_residual[pixel], out_unmoved[pixel], 1.0, 0.0);
    if sizes.x != NO_HISTORY { sum += sizes * sizes; }
  }
  out_rowSums[id.x] = sum;
}
