// Writing an 8-bit image a quad at a time: four pixels of one row, from a column divisible by 4.
//
// If the width is divisible by 4, a quad is a word. If not, rows start inside words, so a quad is
// merged into the two words that it may straddle, and the program must clear the image first.

@group(0) @binding(14) var<storage, read_write> out_image: array<atomic<u32>>;

fn storeQuad(at: vec2u, width: u32, quad: u32) {
  let first = at.y * width + at.x;
  if width % 4u == 0u {
    atomicStore(&out_image[first >> 2u], quad);
    return;
  }
  let inRow = extractBits(quad, 0u, 8u * (width - at.x));
  let shift = 8u * (first & 3u);
  let spill = (inRow >> 1u) >> (31u - shift);
  atomicOr(&out_image[first >> 2u], inRow << shift);
  if spill != 0u { atomicOr(&out_image[(first >> 2u) + 1u], spill); }
}
