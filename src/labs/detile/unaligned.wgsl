// Vectors that do not start where WGSL wants them to.

@group(1) @binding(0) var<storage> in_tiled__vectors: array<vec4u>;
@group(1) @binding(1) var<storage> in_linear__vectors: array<vec4u>;

// In each lane, the word that starts `shift` bytes (0 to 3) into `low`, and
// runs on into `high`.
fn straddle(low: vec4u, high: vec4u, shift: u32) -> vec4u {
  return (low >> vec4u(8u * shift)) |
    ((high << vec4u(1u)) << vec4u(31u - 8u * shift));
}

// The 16 bytes that start `shift` bytes (0 to 15) into `low`, and run on into
// `high`.
fn bytesFrom(low: vec4u, high: vec4u, shift: u32) -> vec4u {
  let far = shift >= 8u;
  let first = select(low, vec4u(low.zw, high.xy), far);
  let rest = select(high.xy, high.zw, far);
  let odd = (shift & 4u) != 0u;
  let words = select(first, vec4u(first.yzw, rest.x), odd);
  return straddle(
    words, vec4u(words.yzw, select(rest.x, rest.y, odd)), shift % 4u,
  );
}

fn loadTiled(address: u32, aligned: bool) -> vec4u {
  let low = in_tiled__vectors[address / 16u];
  if aligned { return low; }
  let next = min((address + 15u) / 16u, arrayLength(&in_tiled__vectors) - 1u);
  return bytesFrom(low, in_tiled__vectors[next], address % 16u);
}

fn loadLinear(address: u32, aligned: bool) -> vec4u {
  let low = in_linear__vectors[address / 16u];
  if aligned { return low; }
  let next = min((address + 15u) / 16u, arrayLength(&in_linear__vectors) - 1u);
  return bytesFrom(low, in_linear__vectors[next], address % 16u);
}
