// The raw store of d4r and ZLUDA, step for step. With only typed, whole-pixel
// accesses at hand, it loads the pixel, encodes it back into bytes, merges the
// new bytes, decodes, and stores.
//
// Two things are added. The original's threads race for a pixel; here its
// stores queue up, and one thread replays them in list order. And unless
// `originalQuirks` is set, the image is viewed as unsigned integers of the same
// size, which makes the same round trip lossless.

//! let pixels = width * height
//! buffer heads: u32[pixels]
//! buffer links: u32[min(4, 1 + ceil(3 / pixelBytes)) * storeCount]
//! clear heads
//! clear out_bytes if pixelBytes % 4 != 0
//! pass split: ceil(storeCount / 256)
//! pass replay: ceil(pixels / 256)
//! pass decodeSurface: ceil(pixels / 256) if want_rgba

import package::lib::dispatch::{Invocation, threadIndex};
import package::lib::half::{fromHalf, toHalf};
import package::surface::pixel::{
  HALF, SIGNED_8, SIGNED_16, SNORM_8, SNORM_16, UNORM_8, UNORM_16, UNSIGNED_32,
  decodePixel, firstByte, landedBytes, loadStore, surface,
};
import package::surface::queue::{enqueue, nextNode, sortedQueue};

struct Params { originalQuirks: u32 }

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> in_surface: array<u32>;
@group(0) @binding(2) var<storage, read_write> out_bytes: array<atomic<u32>>;

// Which of red, green, blue and alpha each channel in memory holds.
fn channelLanes() -> vec4u {
  switch surface.channelOrder {
    case 0u: { return vec4u(3, 0, 1, 2); }      // a
    case 5u: { return vec4u(0, 3, 1, 2); }      // ra
    case 9u, 15u: { return vec4u(2, 1, 0, 3); } // bgra, sbgra
    case 10u: { return vec4u(3, 0, 1, 2); }     // argb
    case 11u: { return vec4u(3, 2, 1, 0); }     // abgr
    default: { return vec4u(0, 1, 2, 3); }
  }
}

fn normalise(code: i32, low: i32, high: i32) -> u32 {
  return bitcast<u32>(f32(clamp(code, low, high)) / f32(high));
}

fn quantise(value: u32, low: i32, high: i32) -> u32 {
  return u32(
    clamp(i32(floor(bitcast<f32>(value) * f32(high) + 0.5)), low, high),
  );
}

// A channel's code to the bits of its float. Both snorm minima give -1.0: the
// first fault.
fn decode(code: u32, dataType: u32) -> u32 {
  switch dataType {
    case SNORM_8: {
      return normalise(extractBits(i32(code), 0u, 8u), -127, 127);
    }
    case SNORM_16: {
      return normalise(extractBits(i32(code), 0u, 16u), -32767, 32767);
    }
    case UNORM_8: { return normalise(i32(code & 0xffu), 0, 255); }
    case UNORM_16: { return normalise(i32(code & 0xffffu), 0, 65535); }
    case SIGNED_8: { return u32(extractBits(i32(code), 0u, 8u)); }
    case SIGNED_16: { return u32(extractBits(i32(code), 0u, 16u)); }
    case HALF: { return fromHalf(code); }
    default: { return code; }
  }
}

// The way back. toHalf makes every NaN quiet: the second fault.
fn encode(value: u32, dataType: u32) -> u32 {
  switch dataType {
    case SNORM_8: { return quantise(value, -127, 127) & 0xffu; }
    case SNORM_16: { return quantise(value, -32767, 32767) & 0xffffu; }
    case UNORM_8: { return quantise(value, 0, 255); }
    case UNORM_16: { return quantise(value, 0, 65535); }
    case HALF: { return toHalf(value); }
    default: { return value; }
  }
}

// An ideal image unit, which keeps a NaN's bits and applies no sRGB curve.
// `texel` is this thread's pixel as it lies in memory, a code for each channel.
var<private> texel: vec4u;

fn imageLoad(dataType: u32) -> vec4u {
  var colour: vec4u;
  for (var channel = 0; channel < 4; channel++) {
    colour[channelLanes()[channel]] = decode(texel[channel], dataType);
  }
  return colour;
}

fn imageStore(colour: vec4u, dataType: u32) {
  for (var channel = 0; channel < 4; channel++) {
    let value = colour[channelLanes()[channel]];
    let signalling = dataType == HALF && (value & 0x7fc00000u) == 0x7f800000u;
    texel[channel] = encode(value, dataType) & ~select(0u, 0x200u, signalling);
  }
}

// Puts into one channel's code whichever bytes of `data` fall in it.
fn merge(code: u32, channel: u32, data: u32, offset: u32, count: u32) -> u32 {
  var merged = code;
  for (var byte = 0u; byte < 4u; byte++) {
    let source = channel * surface.channelBytes + byte - offset;
    if byte < surface.channelBytes && source < count {
      merged = insertBits(merged, data >> (8u * source), 8u * byte, 8u);
    }
  }
  return merged;
}

// `count` bytes of `data`, starting `offset` bytes into the pixel.
fn storePiece(data: u32, offset: u32, count: u32) {
  let dataType =
    select(UNSIGNED_32, surface.dataType, params.originalQuirks != 0u);
  let lanes = channelLanes();
  var codes: vec4u;
  if count < surface.pixelBytes {
    let loaded = imageLoad(dataType);
    for (var channel = 0; channel < 4; channel++) {
      codes[channel] = encode(loaded[lanes[channel]], dataType);
    }
  }
  var colour: vec4u;
  for (var channel = 0u; channel < 4u; channel++) {
    colour[lanes[channel]] =
      decode(merge(codes[channel], channel, data, offset, count), dataType);
  }
  imageStore(colour, dataType);
}

// A thread for each store, which joins the queue of every pixel that it
// reaches.
@compute @workgroup_size(256)
fn split(at: Invocation) {
  let index = threadIndex(at, 256u);
  if index >= surface.storeCount { return; }
  let store = loadStore(index);
  if landedBytes(store) == 0u { return; }
  let first = firstByte(store) / surface.pixelBytes;
  let last = (firstByte(store) + landedBytes(store) - 1u) / surface.pixelBytes;
  for (var part = 0u; first + part <= last; part++) {
    enqueue(first + part, 4u * index + part + 1u);
  }
}

// A thread for each pixel.
@compute @workgroup_size(256)
fn replay(at: Invocation) {
  let pixel = threadIndex(at, 256u);
  if pixel >= surface.width * surface.height { return; }
  let start = pixel * surface.pixelBytes;
  let end = start + surface.pixelBytes;
  let bits = 8u * surface.channelBytes;
  for (var channel = 0u; channel < 4u; channel++) {
    let byte = start + channel * surface.channelBytes;
    if byte < end {
      texel[channel] = extractBits(in_surface[byte / 4u], byte % 4u * 8u, bits);
    }
  }

  for (var node = sortedQueue(pixel); node != 0u; node = nextNode(node)) {
    let store = loadStore((node - 1u) / 4u);
    let first = max(firstByte(store), start);
    let consumed = first - firstByte(store);
    storePiece(
      store.value >> (8u * consumed),
      first - start,
      min(store.count - consumed, end - first),
    );
  }

  // Pixels that share a word must add their bytes to it, and not replace it.
  var word = 0u;
  for (var channel = 0u; channel < 4u; channel++) {
    let byte = start + channel * surface.channelBytes;
    if byte >= end { break; }
    word = insertBits(word, texel[channel], byte % 4u * 8u, bits);
    let next = byte + surface.channelBytes;
    if next % 4u != 0u && next != end { continue; }
    if surface.pixelBytes % 4u == 0u {
      atomicStore(&out_bytes[byte / 4u], word);
    } else {
      atomicOr(&out_bytes[byte / 4u], word);
    }
    word = 0u;
  }
}

@compute @workgroup_size(256)
fn decodeSurface(at: Invocation) {
  decodePixel(threadIndex(at, 256u));
}
