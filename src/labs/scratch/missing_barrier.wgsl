// A blur along rows, with a fault to find.
//
// Each invocation loads one texel of a run into
// workgroup memory, and then averages its
// neighbours. But nothing makes it wait until
// those have been loaded. Some GPUs hide that
// on some days; Inspect finds it on all of them.

//! input image: colour
//! output result: f32[height, width, 4]
//! pass blur: ceil(width / RUN), height

const RUN = 128;
const REACH = 6;

@group(0) @binding(0) var<uniform> size: vec2i;
@group(0) @binding(1) var<storage> in_image: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> out_result: array<vec4f>;

var<workgroup> line: array<vec4f, RUN + 2 * REACH>;

@compute @workgroup_size(RUN)
fn blur(@builtin(global_invocation_id) id: vec3u) {
  let at = vec2i(id.xy);
  let lane = at.x % RUN;
  let row = at.y * size.x;
  for (var i = lane; i < RUN + 2 * REACH; i += RUN) {
    let x = at.x - lane + i - REACH;
    line[i] = in_image[row + clamp(x, 0, size.x - 1)];
  }

  var sum = vec4f();
  for (var tap = 0; tap <= 2 * REACH; tap++) {
    sum += line[lane + tap];
  }
  if at.x < size.x {
    out_result[row + at.x] = sum / (2 * REACH + 1);
  }
}
