// What both store programs share: the list of stores, and the decoding of the
// finished surface.
//
// WGSL has no bytes, so the surface is an array of words, and a row can start
// anywhere in one. Values travel as u32 bits: a shader may flush a subnormal
// f32 or alter a NaN.

import package::lib::half::fromHalf;

// HSA's codes for `dataType`.
const SNORM_8 = 0u;
const SNORM_16 = 1u;
const UNORM_8 = 2u;
const UNORM_16 = 3u;
const SIGNED_8 = 8u;
const SIGNED_16 = 9u;
const SIGNED_32 = 10u;
const UNSIGNED_8 = 11u;
const UNSIGNED_16 = 12u;
const UNSIGNED_32 = 13u;
const HALF = 14u;
const FLOAT = 15u;

struct Surface {
  // For red, green, blue and alpha: a channel, or 4 for 0.0 and 5 for 1.0.
  laneSources: vec4u,
  width: u32,
  height: u32,
  rowBytes: u32,
  pixelBytes: u32,
  channelBytes: u32,
  channelOrder: u32,
  dataType: u32,
  srgb: u32,
  storeCount: u32,
  wholeWords: u32, // every store is one aligned word
}

struct Store {
  x: i32, // in bytes, whatever the format
  y: i32,
  value: u32, // lowest byte first
  count: u32, // of bytes, 1 to 4
}

@group(1) @binding(0) var<uniform> surface: Surface;
@group(1) @binding(1) var<storage> in_stores: array<vec4u>;
@group(1) @binding(2) var<storage> in_codeValues: array<u32>;
@group(1) @binding(3) var<storage> in_srgbValues: array<u32>;
@group(1) @binding(4) var<storage, read_write> out_bytes__done: array<u32>;
@group(1) @binding(5) var<storage, read_write> out_rgba: array<vec4u>;

fn loadStore(index: u32) -> Store {
  let row = in_stores[index];
  return Store(i32(row.x), i32(row.y), row.z, row.w);
}

// The edges differ: a store that starts left of the row is dropped whole,
// and one that runs off its right end loses only the bytes that do.
fn landedBytes(store: Store) -> u32 {
  if u32(store.x) >= surface.rowBytes || u32(store.y) >= surface.height {
    return 0u;
  }
  return min(store.count, surface.rowBytes - u32(store.x));
}

fn firstByte(store: Store) -> u32 {
  return u32(store.y) * surface.rowBytes + u32(store.x);
}

// f32(size) may round either way above 2^24, so round to even first.
fn integerBits(size: u32) -> u32 {
  if size < 0x1000000u { return bitcast<u32>(f32(size)); }
  let dropped = firstLeadingBit(size) - 23u;
  let kept = size >> dropped;
  let rest = size - (kept << dropped);
  let carry = (rest + (1u << (dropped - 1u)) - 1u + (kept & 1u)) >> dropped;
  return bitcast<u32>(f32(kept + carry)) + (dropped << 23u);
}

// Division is good to 2.5 ULP only, so the host lists the values of snorm and
// unorm codes.
fn codeValue(code: u32) -> u32 {
  switch surface.dataType {
    case SNORM_8, SNORM_16, UNORM_8, UNORM_16: { return in_codeValues[code]; }
    case SIGNED_8, SIGNED_16, SIGNED_32: {
      let value = extractBits(i32(code), 0u, 8u * surface.channelBytes);
      return integerBits(select(u32(value), 0u - u32(value), value < 0)) |
        (u32(value) & 0x80000000u);
    }
    case HALF: { return fromHalf(code); }
    case FLOAT: { return code; }
    default: { return integerBits(code); }
  }
}

fn laneValue(pixel: u32, channel: u32, curved: bool) -> u32 {
  if channel >= 4u { return bitcast<u32>(f32(channel - 4u)); }
  let byte = pixel * surface.pixelBytes + channel * surface.channelBytes;
  let code = (out_bytes__done[byte / 4u] >> (byte % 4u * 8u)) &
    (~0u >> (32u - 8u * surface.channelBytes));
  if curved { return in_srgbValues[code]; }
  return codeValue(code);
}

fn decodePixel(pixel: u32) {
  if pixel >= surface.width * surface.height { return; }
  let sources = surface.laneSources;
  let curved = surface.srgb != 0u;
  out_rgba[pixel] = vec4u(
    laneValue(pixel, sources.r, curved),
    laneValue(pixel, sources.g, curved),
    laneValue(pixel, sources.b, curved),
    laneValue(pixel, sources.a, false),
  );
}
