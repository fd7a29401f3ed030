// WGSL loads and stores whole words. These reach single bytes of the tiled
// side.

@group(0) @binding(1) var<storage> in_tiled: array<u32>;
@group(0) @binding(2)
var<storage, read_write> out_tiled__shared: array<atomic<u32>>;

fn loadTiledByte(address: u32) -> u32 {
  return (in_tiled[address / 4u] >> (address % 4u * 8u)) & 0xffu;
}

// Other threads own the word's other bytes, so each flips just the bits in
// which its byte differs.
fn storeTiledByte(address: u32, byte: u32) {
  let word = &out_tiled__shared[address / 4u];
  let shift = address % 4u * 8u;
  atomicXor(word, (atomicLoad(word) ^ (byte << shift)) & (0xffu << shift));
}
