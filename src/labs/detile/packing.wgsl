// How stored bytes differ from plain ones, apart from where they lie.

// 4 or 24 for elements of that many bits, and otherwise 8.
override unitBits: u32;
// XORed into each byte's offset in the surface: 1 swaps the bytes of each half
// word, and 2 the halves.
override swapMask: u32;
// The even-numbered 4-bit element is the high half of its byte.
override highFirst: bool;

// Exchanges the bits of `mask` with those `distance` above them.
fn exchange(words: vec4u, mask: u32, distance: u32) -> vec4u {
  return ((words & vec4u(mask)) << vec4u(distance)) |
    ((words >> vec4u(distance)) & vec4u(mask));
}

// Applies the swaps to four stored words, or takes them off.
fn swapBytes(stored: vec4u) -> vec4u {
  var words = stored;
  if unitBits == 4u && highFirst { words = exchange(words, 0x0f0f0f0fu, 4u); }
  if (swapMask & 1u) != 0u { words = exchange(words, 0x00ff00ffu, 8u); }
  if (swapMask & 2u) != 0u { words = exchange(words, 0x0000ffffu, 16u); }
  return words;
}
