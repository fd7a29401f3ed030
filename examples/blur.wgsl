// A box blur, written the obvious way: each invocation reads its whole square
// from the texture.

@group(0) @binding(0) var src: texture_2d<f32>;
@group(0) @binding(1) var dst: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(2) var<uniform> radius: i32; /*! 0..8 = 4 */

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let size = vec2i(textureDimensions(src));
  let at = vec2i(id.xy);
  if any(at >= size) { return; }

  var sum = vec4f();
  for (var y = -radius; y <= radius; y++) {
    for (var x = -radius; x <= radius; x++) {
      sum += textureLoad(src, clamp(at + vec2i(x, y), vec2i(0), size - 1), 0);
    }
  }
  let side = f32(2 * radius + 1);
  textureStore(dst, at, sum / (side * side));
}
