// Exact conversions between f32 and f16, on their bits. pack2x16float may round
// either way and is indeterminate on overflow, and unpack2x16float may flush
// subnormals, so these use integers.

// Rounds to nearest, ties to even. A NaN turns quiet and keeps the top of its
// payload.
fn toHalf(bits: u32) -> u32 {
  let sign = (bits >> 16u) & 0x8000u;
  let size = bits & 0x7fffffffu;
  if size > 0x7f800000u { return sign | 0x7e00u | ((size >> 13u) & 0x3ffu); }
  if size >= 0x477ff000u { return sign | 0x7c00u; } // 65520, half way to 2^16

  // A normal half drops 13 bits. Below 2^-14 (exponent field 113) each step
  // down drops one more.
  let exponent = size >> 23u;
  let normal = exponent >= 113u;
  let dropped = select(min(126u - exponent, 25u), 13u, normal);
  let wide =
    select((size & 0x7fffffu) | 0x800000u, size - (112u << 23u), normal);
  let justUnderHalf = (1u << (dropped - 1u)) - 1u;
  let odd = (wide >> dropped) & 1u;
  return sign | ((wide + justUnderHalf + odd) >> dropped);
}

// Takes the low 16 bits. A signalling NaN stays signalling.
fn fromHalf(half: u32) -> u32 {
  let sign = (half & 0x8000u) << 16u;
  let size = half & 0x7fffu;
  // 2^-24.
  if size < 0x400u {
    return sign | bitcast<u32>(f32(size) * 5.9604644775390625e-8);
  }
  return sign | ((size << 13u) + (select(112u, 224u, size >= 0x7c00u) << 23u));
}
