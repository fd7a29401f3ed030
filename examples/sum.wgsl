// Adds up each run of 256 values. Nothing in the code says how many values
// there are, so the set-up has to.

@group(0) @binding(0) var<storage> values: array<f32>;
@group(0) @binding(1) var<storage, read_write> sums: array<f32>;

var<workgroup> partial: array<f32, 256>;

@compute @workgroup_size(256)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  partial[lane] = values[256 * group.x + lane];
  for (var stride = 128u; stride > 0; stride /= 2) {
    workgroupBarrier();
    if lane < stride { partial[lane] += partial[lane + stride]; }
  }
  if lane == 0 { sums[group.x] = partial[0]; }
}
