// Motion dilation, laid out as d4r's two kernels are.
//
// `prepare` finds thin silhouettes in tiles of 32×32 pixels, and `compose`
// picks a source pixel for one output pixel a thread. Where d4r gathers bits
// with a wave's ballot, this uses atomicOr.

//! let wordsPerRow = ceil(width / 32)
//! buffer thinBits: u32[height, wordsPerRow]
//! clear out_axes if want_axes
//! pass prepare: wordsPerRow, ceil(height / 32)
//! pass compose: ceil(width / 16), ceil(height / 16)
//! pass unpackMask: ceil(width * height / 4 / 256) if want_thinMask

import package::motion::frame::{
  params, in_geometry, keyAt, isSolid, isSky, NAN_KEY, clampToImage, inImage,
};
import package::motion::axes::axesAt;
import package::motion::vector::motionOf;

// A column's centre, after jitter.
@group(0) @binding(3) var<storage> in_centreX: array<i32>;
@group(0) @binding(4) var<storage> in_centreY: array<i32>;
// Lowest bit leftmost.
@group(0) @binding(5) var<storage, read_write> thinBits: array<u32>;
@group(0) @binding(6) var<storage, read_write> out_motion: array<u32>;
@group(0) @binding(7) var<storage, read_write> out_source: array<vec2i>;
@group(0) @binding(8) var<storage, read_write> out_thinMask: array<u32>;
@group(0) @binding(9) var<storage, read_write> out_axes: array<atomic<u32>>;

fn wordsPerRow() -> i32 {
  return (params.width + 31) / 32;
}

// 32 bits that start `shift` bits into a pair of words. A shift by 32 would act
// as one by 0.
fn bitsFrom(low: u32, high: u32, shift: u32) -> u32 {
  return select((low >> shift) | (high << (32u - shift)), low, shift == 0u);
}

// The tile and its apron, as one 64-bit mask of solid pixels for each row and
// for each column.
const MAX_SIDE = 32 + 2 * 8;
var<workgroup> solidRows: array<array<atomic<u32>, 2>, MAX_SIDE>;
var<workgroup> solidColumns: array<array<atomic<u32>, 2>, MAX_SIDE>;
var<workgroup> thinRows: array<atomic<u32>, 32>;

// Is any run of runLength bits, among those that cover the window's middle, all
// solid?
fn hasLongRun(window: u32) -> bool {
  var starts = window & ((1u << u32(params.runLength)) - 1u);
  for (var i = 1; i < params.runLength; i++) { starts &= window >> u32(i); }
  return starts != 0u;
}

@compute @workgroup_size(256)
fn prepare(
  @builtin(workgroup_id) group: vec3u,
  @builtin(local_invocation_index) thread: u32,
) {
  let corner = vec2i(group.xy) * 32;
  let apron = params.runLength - 1;
  let side = 32 + 2 * apron;
  for (var i = i32(thread); i < side * side; i += 256) {
    let at = vec2i(i % side, i / side);
    let pixel = corner + at - apron;
    if inImage(pixel) && isSolid(keyAt(pixel)) {
      atomicOr(&solidRows[at.y][at.x / 32], 1u << u32(at.x % 32));
      atomicOr(&solidColumns[at.x][at.y / 32], 1u << u32(at.y % 32));
    }
  }
  workgroupBarrier();

  let x = i32(thread % 32u);
  for (var y = i32(thread / 32u); y < 32; y += 8) {
    let row = &solidRows[y + apron];
    let column = &solidColumns[x + apron];
    let across =
      bitsFrom(atomicLoad(&(*row)[0]), atomicLoad(&(*row)[1]), u32(x));
    let down =
      bitsFrom(atomicLoad(&(*column)[0]), atomicLoad(&(*column)[1]), u32(y));
    if ((across >> u32(apron)) & 1u) == 0u { continue; }
    if !hasLongRun(across) || !hasLongRun(down) {
      atomicOr(&thinRows[y], 1u << u32(x));
    }
    if params.want_axes != 0u {
      let pixel = corner + vec2i(x, y);
      let index = u32(pixel.y * params.width + pixel.x);
      atomicOr(&out_axes[index / 4u], axesAt(pixel) << (index % 4u * 8u));
    }
  }
  workgroupBarrier();

  let y = corner.y + i32(thread);
  if thread < 32u && y < params.height {
    thinBits[y * wordsPerRow() + i32(group.x)] = atomicLoad(&thinRows[thread]);
  }
}

fn thinWord(word: i32, y: i32) -> u32 {
  if word < 0 || word >= wordsPerRow() || y < 0 || y >= params.height {
    return 0u;
  }
  return thinBits[y * wordsPerRow() + word];
}

// The thin bits of 32 pixels, from `left` rightwards. Those outside the image
// are 0.
fn thinBitsFrom(left: i32, y: i32) -> u32 {
  return bitsFrom(
    thinWord(left >> 5u, y), thinWord((left >> 5u) + 1, y), u32(left & 31),
  );
}

// The thin bits around this group's 16×16 pixels, so that most searches stay in
// workgroup memory.
var<workgroup> cachedRows: array<u32, 32>;
var<workgroup> anyThin: atomic<u32>;

@compute @workgroup_size(16, 16)
fn compose(
  @builtin(workgroup_id) group: vec3u,
  @builtin(global_invocation_id) id: vec3u,
  @builtin(local_invocation_index) thread: u32,
) {
  let cacheCorner =
    vec2i(in_centreX[group.x * 16u], in_centreY[group.y * 16u]) - 8;
  if thread < 32u {
    cachedRows[thread] =
      thinBitsFrom(cacheCorner.x, cacheCorner.y + i32(thread));
    if cachedRows[thread] != 0u { atomicOr(&anyThin, 1u); }
  }
  workgroupBarrier();
  if !inImage(vec2i(id.xy)) { return; }

  // The nearest of the 3×3. The centre wins its ties, and otherwise the first
  // visited does.
  let centre = vec2i(in_centreX[id.x], in_centreY[id.y]);
  let centreKey = keyAt(centre);
  var best = centreKey;
  var source = centre;
  for (var dy = -1; dy <= 1; dy++) {
    for (var dx = -1; dx <= 1; dx++) {
      let pixel = clampToImage(centre + vec2i(dx, dy));
      let key = keyAt(pixel);
      if key < best && centreKey != NAN_KEY { best = key; source = pixel; }
    }
  }

  // The halo: sky also looks at the thin pixels of a wider square.
  let radius = params.radius;
  let first = centre - radius - cacheCorner;
  let cached = all(first >= vec2i()) && all(first + 2 * radius < vec2i(32));
  if isSky(centreKey) && (atomicLoad(&anyThin) != 0u || !cached) {
    for (var dy = -radius; dy <= radius; dy++) {
      var bits: u32;
      if cached {
        bits = cachedRows[first.y + radius + dy] >> u32(first.x);
      } else {
        bits = thinBitsFrom(centre.x - radius, centre.y + dy);
      }
      bits &= (2u << u32(2 * radius)) - 1u;
      if abs(dy) <= 1 { bits &= ~(7u << u32(radius - 1)); } // seen above
      for (; bits != 0u; bits &= bits - 1u) {
        let pixel = centre + vec2i(i32(firstTrailingBit(bits)) - radius, dy);
        let key = keyAt(pixel);
        if key < best { best = key; source = pixel; }
      }
    }
  }

  let index = i32(id.y) * params.width + i32(id.x);
  out_motion[index] =
    motionOf(in_geometry[source.y * params.width + source.x], source, best);
  if params.want_source != 0u { out_source[index] = source; }
}

// For the panel: one byte a pixel. WGSL has no byte stores, so a thread writes
// four.
@compute @workgroup_size(256)
fn unpackMask(@builtin(global_invocation_id) id: vec3u) {
  let first = 4 * i32(id.x);
  if first >= params.width * params.height { return; }
  var bytes = 0u;
  for (var i = 0; i < 4; i++) {
    let bit =
      thinBitsFrom((first + i) % params.width, (first + i) / params.width) & 1u;
    bytes |= bit << u32(8 * i);
  }
  out_thinMask[id.x] = bytes;
}
