// A Gaussian is separable: blurring the rows
// and then the columns gives the 2D blur.
//
// A workgroup owns a run of one line. It loads
// the run, and a margin at each end, into
// workgroup memory, where all its taps look.

//! input image: colour
//! output rows: f32[height, width, 4]
//! output result: f32[height, width, 4]
//! pass blurRows: ceil(width / RUN), height
//! pass blurColumns: width, ceil(height / RUN)

const RUN = 64;
const MARGIN = 16;

struct Params {
  size: vec2i,
  sigma: f32, /*! 0.3..5 = 2.5 "The standard deviation, in texels." */
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> in_image: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> out_rows: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> out_result: array<vec4f>;

var<workgroup> line: array<vec4f, RUN + 2 * MARGIN>;

fn indexOf(at: vec2i) -> i32 {
  let inside = clamp(at, vec2i(0), params.size - 1);
  return inside.y * params.size.x + inside.x;
}

fn blurred(lane: i32) -> vec4f {
  // No one may read until everyone has loaded.
  workgroupBarrier();
  let reach = min(MARGIN, i32(ceil(3 * params.sigma)));
  var sum = vec4f();
  var total = 0.0;
  for (var tap = -reach; tap <= reach; tap++) {
    let weight = exp(-0.5 * f32(tap * tap) / (params.sigma * params.sigma));
    sum += weight * line[lane + MARGIN + tap];
    total += weight;
  }
  return sum / total;
}

// Invocations past the edge cannot leave early:
// all of a workgroup must reach the barrier.
@compute @workgroup_size(RUN, 1)
fn blurRows(@builtin(global_invocation_id) id: vec3u) {
  let at = vec2i(id.xy);
  let lane = at.x % RUN;
  for (var i = lane; i < RUN + 2 * MARGIN; i += RUN) {
    line[i] = in_image[indexOf(at + vec2i(i - lane - MARGIN, 0))];
  }
  let colour = blurred(lane);
  if all(at < params.size) { out_rows[indexOf(at)] = colour; }
}

@compute @workgroup_size(1, RUN)
fn blurColumns(@builtin(global_invocation_id) id: vec3u) {
  let at = vec2i(id.xy);
  let lane = at.y % RUN;
  for (var i = lane; i < RUN + 2 * MARGIN; i += RUN) {
    line[i] = out_rows[indexOf(at + vec2i(0, i - lane - MARGIN))];
  }
  let colour = blurred(lane);
  if all(at < params.size) { out_result[indexOf(at)] = colour; }
}
