// Many invocations want the same bin, so the
// adds are atomic. Atomics on one address take
// turns; each workgroup therefore counts in its
// own memory, and adds each bin only once.

//! input image: colour
//! output bins: u32[BINS]
//! clear out_bins
//! pass count: ceil(width / 16), ceil(height / 16)

// One for each invocation of a workgroup.
const BINS = 256;

struct Params {
  size: vec2u,
  channel: u32, /*! red | green | blue | luma = luma "What is counted." */
  gain: f32, /*! 0..4 = 1 "Scales each value first." */
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> in_image: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> out_bins: array<atomic<u32>>;

// Workgroup memory starts as zeros.
var<workgroup> counts: array<atomic<u32>, BINS>;

@compute @workgroup_size(16, 16)
fn count(
  @builtin(global_invocation_id) id: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  if all(id.xy < params.size) {
    let rgb = in_image[id.y * params.size.x + id.x].rgb;
    let luma = dot(rgb, vec3f(0.2126, 0.7152, 0.0722));
    let value = vec4f(rgb, luma)[params.channel] * params.gain;
    let bin = u32(round(saturate(value) * (BINS - 1)));
    atomicAdd(&counts[bin], 1);
  }
  workgroupBarrier();
  let found = atomicLoad(&counts[lane]);
  if found > 0 { atomicAdd(&out_bins[lane], found); }
}
