// What this GPU's own conversions give, for the panels to show beside the exact
// answers. WGSL lets pack2x16float round either way and give anything on
// overflow, and lets both flush subnormals.

@group(1) @binding(0) var<storage> in_values__words: array<u32>;
@group(1) @binding(1) var<storage, read_write> out_builtin: array<u32>;

fn packPair(pair: u32) {
  let second = min(2u * pair + 1u, arrayLength(&in_values__words) - 1u);
  let bits = vec2u(in_values__words[2u * pair], in_values__words[second]);
  out_builtin[pair] = pack2x16float(bitcast<vec2f>(bits));
}

fn unpackPair(pair: u32) {
  let bits = bitcast<vec2u>(unpack2x16float(in_values__words[pair]));
  out_builtin[2u * pair] = bits.x;
  if 2u * pair + 1u < arrayLength(&out_builtin) {
    out_builtin[2u * pair + 1u] = bits.y;
  }
}
