// WGSL lets pack2x16float round either way and flush subnormals, but most GPUs do neither.

// Whether it rounds ties to even and keeps subnormals on this one. If so, it is exact for any number
// under 65520 in size. `one` is 1.0, from a uniform, so that the GPU answers and not the compiler.
fn packsExactly(one: f32) -> bool {
  let ties = pack2x16float(one * vec2f(0x1.002p0f, 0x1.006p0f));
  let extremes = pack2x16float(one * vec2f(0x3p-25f, 65519.0));
  return (ties == 0x3c023c00u) & (extremes == 0x7bff0002u);
}
