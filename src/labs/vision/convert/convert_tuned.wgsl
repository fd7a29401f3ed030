// Depth conversions.
//
// Unless a U1 row ends in spare bits, input and output are both one long stream
// and rows do not matter, so a thread moves 16 or 32 pixels with wide loads and
// stores. Rows with spare bits go eight pixels at a time.

//! let stream = conversion == S16_TO_U8 || width % 8 == 0
//! if conversion == U8_TO_U1
//!   pass bytesToBits: ceil(outBytes / 4 / 256) if stream
//!   pass bytesToPaddedBits: ceil(outBytes / 4 / 256) if !stream
//! end
//! if conversion == U1_TO_U8
//!   pass bitsToBytes: ceil(outBytes / 16 / 256) if stream
//!   pass paddedBitsToBytes: ceil(outBytes / 16 / 256) if !stream
//! end
//! pass shortsToBytes: ceil(outBytes / 16 / 256) if conversion == S16_TO_U8
//! pass showBits: ceil(width * height / 4 / 256) if want_bits

import package::lib::dispatch::{Invocation, threadIndex};
import package::lib::vision::{hip_convert_U8_U1, wordOf};
import package::vision::convert_bytes::{
  params, in_image, out_image, inputByte, toBits, narrow, writeBits,
};

const U8_TO_U1 = 0;
const U1_TO_U8 = 1;
const S16_TO_U8 = 2;

@group(0) @binding(4) var<storage> in_image__wide: array<vec4u>;
@group(0) @binding(5) var<storage, read_write> out_image__wide: array<vec4u>;

fn wideOrLast(index: u32) -> vec4u {
  return in_image__wide[min(index, arrayLength(&in_image__wide) - 1u)];
}

@compute @workgroup_size(256)
fn bytesToBits(at: Invocation) {
  let word = threadIndex(at, 256u);
  if 4u * word >= params.outBytes { return; }
  let first = in_image__wide[2u * word];
  let second = wideOrLast(2u * word + 1u);
  out_image[word] = wordOf(
    vec4u(
      toBits(first.xy), toBits(first.zw), toBits(second.xy), toBits(second.zw),
    ),
  );
}

@compute @workgroup_size(256)
fn bitsToBytes(at: Invocation) {
  let index = threadIndex(at, 256u);
  if 16u * index >= params.outBytes { return; }
  let bits = in_image[index / 2u] >> (16u * (index % 2u));
  out_image__wide[index] =
    vec4u(hip_convert_U8_U1(bits), hip_convert_U8_U1(bits >> 8u));
}

fn narrowFour(pairs: vec2u) -> u32 {
  return wordOf(
    vec4u(
      narrow(pairs.x),
      narrow(pairs.x >> 16u),
      narrow(pairs.y),
      narrow(pairs.y >> 16u),
    ),
  );
}

@compute @workgroup_size(256)
fn shortsToBytes(at: Invocation) {
  let index = threadIndex(at, 256u);
  if 16u * index >= params.outBytes { return; }
  let first = in_image__wide[2u * index];
  let second = wideOrLast(2u * index + 1u);
  out_image__wide[index] = vec4u(
    narrowFour(first.xy), narrowFour(first.zw),
    narrowFour(second.xy), narrowFour(second.zw),
  );
}

@compute @workgroup_size(256)
fn bytesToPaddedBits(at: Invocation) {
  let word = threadIndex(at, 256u);
  if 4u * word >= params.outBytes { return; }
  let rowBytes = (params.width + 7u) / 8u;
  let lastWord = (params.width * params.height - 1u) / 4u;
  var place = vec2u(4u * word % rowBytes * 8u, 4u * word / rowBytes);
  var bytes: vec4u;
  for (var i = 0u; i < 4u; i++) {
    // Eight pixels lie in three words.
    let first = place.y * params.width + place.x;
    let words = min(first / 4u + vec3u(0, 1, 2), vec3u(lastWord));
    let three = vec3u(in_image[words.x], in_image[words.y], in_image[words.z]);
    let shift = 8u * (first % 4u);
    let pixels = (three.xy >> vec2u(shift)) |
      ((three.yz << vec2u(1u)) << vec2u(31u - shift));
    bytes[i] = toBits(pixels) & ((1u << min(params.width - place.x, 8u)) - 1u);
    place = select(
      vec2u(0u, place.y + 1u),
      place + vec2u(8u, 0u),
      place.x + 8u < params.width,
    );
  }
  out_image[word] = wordOf(bytes);
}

@compute @workgroup_size(256)
fn paddedBitsToBytes(at: Invocation) {
  let index = threadIndex(at, 256u);
  if 16u * index >= params.outBytes { return; }
  let rowBytes = (params.width + 7u) / 8u;
  var place = vec2u(16u * index % params.width, 16u * index / params.width);
  var bits = 0u;
  for (var filled = 0u; filled < 16u && place.y < params.height;) {
    let count = min(8u - place.x % 8u, params.width - place.x);
    let byte = inputByte(place.y * rowBytes + place.x / 8u);
    bits |= ((byte >> (place.x % 8u)) & ((1u << count) - 1u)) << filled;
    filled += count;
    place = select(
      vec2u(0u, place.y + 1u),
      place + vec2u(count, 0u),
      place.x + count < params.width,
    );
  }
  out_image__wide[index] =
    vec4u(hip_convert_U8_U1(bits), hip_convert_U8_U1(bits >> 8u));
}

@compute @workgroup_size(256)
fn showBits(at: Invocation) {
  writeBits(threadIndex(at, 256u));
}
