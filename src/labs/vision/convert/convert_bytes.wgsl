// What both conversion programs share: the output, worked out a byte at a time.
// A U1 image keeps pixel x in bit x & 7 of byte x >> 3, and pads each row to
// whole bytes.

import package::lib::vision::{
  hip_bfe, hip_clamp_i32, hip_convert_U1_U8, hip_convert_U8_U1, wordOf,
};
import package::vision::pixels::placeInWord;

const U8_TO_U1 = 0u;
const U1_TO_U8 = 1u;
const S16_TO_U8 = 2u;
override conversion: u32;

const SATURATE = 0u;

struct Params {
  width: u32,
  height: u32,
  outBytes: u32,
  shift: u32,
  policy: u32,
  originalQuirks: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> in_image: array<u32>;
@group(0) @binding(2) var<storage, read_write> out_image: array<u32>;
@group(0) @binding(3) var<storage, read_write> out_bits: array<u32>;

fn inputByte(index: u32) -> u32 {
  return hip_bfe(in_image[index / 4u], 8u * index, 8u);
}

// Eight pixels to eight bits. The helper takes each byte's low bit, so a byte
// that is not 0 first gets that bit set: adding 0x7f to its low seven bits
// carries into the eighth if any is set.
fn toBits(pixels: vec2u) -> u32 {
  const LOW_SEVEN = vec2u(0x7f7f7f7f);
  let nonZero = (((pixels & LOW_SEVEN) + LOW_SEVEN) | pixels) >> vec2u(7);
  return hip_convert_U1_U8(
    select(nonZero, pixels, params.originalQuirks != 0u),
  );
}

// The low 16 bits of `value`, as a signed number, shifted and brought into a
// byte.
fn narrow(value: u32) -> u32 {
  let shifted = i32(value << 16u) >> (16u + params.shift);
  return u32(
    select(shifted, hip_clamp_i32(shifted, 0, 255), params.policy == SATURATE),
  ) & 0xffu;
}

fn outputByte(index: u32) -> u32 {
  if conversion == S16_TO_U8 {
    return narrow(in_image[index / 2u] >> (16u * (index % 2u)));
  }
  let rowBytes = (params.width + 7u) / 8u;
  if conversion == U1_TO_U8 {
    let x = index % params.width;
    let bytes =
      hip_convert_U8_U1(inputByte(index / params.width * rowBytes + x / 8u));
    return hip_bfe(bytes[x % 8u / 4u], 8u * x, 8u);
  }
  let left = index % rowBytes * 8u;
  var pixels = vec2u();
  for (var i = 0u; i < min(8u, params.width - left); i++) {
    pixels[i / 4u] |=
      inputByte(index / rowBytes * params.width + left + i) << (8u * (i % 4u));
  }
  return toBits(pixels);
}

fn writeWord(word: u32) {
  if 4u * word >= params.outBytes { return; }
  var bytes: vec4u;
  for (var lane = 0u; lane < 4u; lane++) {
    if 4u * word + lane < params.outBytes {
      bytes[lane] = outputByte(4u * word + lane);
    }
  }
  out_image[word] = wordOf(bytes);
}

// Four pixels of a U1 output, a byte each, for the page to show.
fn writeBits(word: u32) {
  if 4u * word >= params.width * params.height { return; }
  var bits: vec4u;
  for (var lane = 0u; lane < 4u; lane++) {
    let at = vec2u(placeInWord(word, lane, params.width));
    let bit = at.y * ((params.width + 7u) & ~7u) + at.x;
    bits[lane] = hip_bfe(out_image[bit / 32u], bit, 1u);
  }
  out_bits[word] = wordOf(bits);
}
