// A running sum over each run of 32 texels,
// with a fault to find in the debugger.
//
// In each round, a lane adds the sum of the lane
// `reach` to its left, if there is one. A second
// pass adds up the plain way, and shows what the
// scan has lost.

//! input image: grey
//! output sums: u32[height, width]
//! output lost: u32[height, width]
//! pass scan: ceil(width / RUN), height
//! pass compare: ceil(width / RUN), height

const RUN = 32u;

@group(0) @binding(0) var<uniform> size: vec2u;
@group(0) @binding(1) var<storage> in_image: array<f32>;
@group(0) @binding(2) var<storage, read_write> out_sums: array<u32>;
@group(0) @binding(3) var<storage, read_write> out_lost: array<u32>;

var<workgroup> sums: array<u32, RUN>;

// A texel's brightness, from 0 to 9.
fn level(x: u32, y: u32) -> u32 {
  let index = y * size.x + min(x, size.x - 1);
  return u32(9 * saturate(in_image[index]));
}

@compute @workgroup_size(RUN)
fn scan(@builtin(global_invocation_id) id: vec3u) {
  let lane = id.x % RUN;
  var sum = level(id.x, id.y);
  for (var reach = 1u; reach < RUN; reach *= 2) {
    sums[lane] = sum;
    workgroupBarrier();
    if lane > reach {
      sum += sums[lane - reach];
    }
    workgroupBarrier();
  }
  if id.x < size.x {
    out_sums[id.y * size.x + id.x] = sum;
  }
}

@compute @workgroup_size(RUN)
fn compare(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= size.x { return; }
  var sum = 0u;
  for (var x = id.x - id.x % RUN; x <= id.x; x++) {
    sum += level(x, id.y);
  }
  let index = id.y * size.x + id.x;
  out_lost[index] = sum - out_sums[index];
}
