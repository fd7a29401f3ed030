// Writing an 8-bit image a quad at a time: four pixels of one row, from a
// column divisible by 4.
//
// If the width is divisible by 4, a quad is a word. If not, rows start inside
// words, so a quad is merged into the two words that it may straddle.

@group(0) @binding(14) var<storage, read_write> out_image: array<atomic<u32>>;

// Other threads own the word's other bytes.
fn mergeInto(word: u32, bytes: u32, mask: u32) {
  if mask == ~0u {
    atomicStore(&out_image[word], bytes);
  } else if mask != 0u {
    atomicAnd(&out_image[word], ~mask);
    atomicOr(&out_image[word], bytes & mask);
  }
}

fn storeQuad(at: vec2u, width: u32, quad: u32) {
  let first = at.y * width + at.x;
  if width % 4u == 0u {
    atomicStore(&out_image[first >> 2u], quad);
    return;
  }
  let both = vec2u(quad, extractBits(~0u, 0u, 8u * (width - at.x)));
  let shift = 8u * (first & 3u);
  let start = both << vec2u(shift);
  let spill = (both >> vec2u(1u)) >> vec2u(31u - shift);
  mergeInto(first >> 2u, start[0], start[1]);
  mergeInto((first >> 2u) + 1u, spill[0], spill[1]);
}
