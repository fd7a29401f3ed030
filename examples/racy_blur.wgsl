// A first draft of fast_blur.wgsl. It has a data race, which Inspect finds
// whether or not it spoils the picture on your GPU.

@group(0) @binding(0) var src: texture_2d<f32>;
@group(0) @binding(1) var dst: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(2) var<uniform> radius: i32; /*! 0..8 = 4 */

const GROUP = 16;
const MAX_RADIUS = 8;

var<workgroup> rowSums: array<array<vec4f, GROUP>, GROUP + 2 * MAX_RADIUS>;

@compute @workgroup_size(GROUP, GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let size = vec2i(textureDimensions(src));
  let at = vec2i(id.xy);
  let lane = at % GROUP;

  for (var row = lane.y; row < GROUP + 2 * radius; row += GROUP) {
    var sum = vec4f();
    for (var x = -radius; x <= radius; x++) {
      let tap = at + vec2i(x, row - lane.y - radius);
      sum += textureLoad(src, clamp(tap, vec2i(0), size - 1), 0);
    }
    rowSums[row][lane.x] = sum;
  }

  var sum = vec4f();
  for (var y = 0; y <= 2 * radius; y++) {
    sum += rowSums[lane.y + y][lane.x];
  }
  let side = f32(2 * radius + 1);
  if all(at < size) { textureStore(dst, at, sum / (side * side)); }
}
