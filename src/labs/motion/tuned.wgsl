// Motion dilation with a halo around thin geometry.
//
// Every output pixel takes the motion of a source pixel: the nearest of the 3×3 around its centre
// or, where the centre is sky, a nearer thin pixel within `radius`. The centre wins its ties;
// otherwise the first in reading order does.
//
// Masks are kept as bands: a word holds 32 rows of one column, lowest bit on top. So a thread can
// build a word alone while its neighbours read the pixels beside its own.

//! let bands = ceil(height / 32)
//! buffer solid: u32[bands, width]
//! buffer nearThin: u32[bands, width]
//! buffer thinRows: u32[height, ceil(width / 32)]
//! pass findSolid: ceil(width / 128), bands
//! pass findThin: ceil(width / OWNED), bands
//! pass compose: ceil(width / 32), ceil(height / (STRIPS * ROWS))
//! pass unpackMask: ceil(width * height / 4 / 256) if want_thinMask
//! pass findAxes: ceil(width * height / 4 / 256) if want_axes

import package::motion::frame::{params, in_depth, in_geometry, originalQuirks};
import package::motion::frame::{keyOf, plainKey, isSolid, isSky, INFINITY, NAN_KEY};
import package::motion::axes::axesAt;
import package::motion::vector::motionOf;

@group(0) @binding(3) var<storage> in_centreX: array<i32>;  // a column's centre, after jitter
@group(0) @binding(4) var<storage> in_firstRow: array<i32>; // the first row that has a centre row
@group(0) @binding(5) var<storage, read_write> solid: array<u32>;
@group(0) @binding(6) var<storage, read_write> nearThin: array<u32>; // thin within radius, along x
@group(0) @binding(7) var<storage, read_write> thinRows: array<u32>; // 32 columns of a row a word
@group(0) @binding(8) var<storage, read_write> out_motion: array<u32>;
@group(0) @binding(9) var<storage, read_write> out_source: array<vec2i>;
@group(0) @binding(10) var<storage, read_write> out_thinMask: array<u32>;
@group(0) @binding(11) var<storage, read_write> out_axes: array<u32>;

fn wordsPerRow() -> i32 {
  return (params.width + 31) >> 5u;
}

// 32 bits that start `shift` bits (0 to 31) into a pair of words.
fn bitsFrom(low: u32, high: u32, shift: u32) -> u32 {
  return (low >> shift) | ((high << 1u) << (31u - shift));
}

// ---- Pass 1: which pixels are solid, and not sky?

@compute @workgroup_size(128)
fn findSolid(@builtin(global_invocation_id) id: vec3u) {
  let x = i32(id.x);
  let top = i32(id.y) * 32;
  if x >= params.width { return; }
  var bits = 0u;
  for (var row = 0; row < 32; row++) {
    let depth = in_depth[min(top + row, params.height - 1) * params.width + x];
    bits |= u32(isSolid(keyOf(depth))) << u32(row);
  }
  solid[i32(id.y) * params.width + x] = extractBits(bits, 0u, u32(params.height - top));
}

// ---- Pass 2: a solid pixel is thin if its run is shorter than runLength along x or along y.

fn solidAt(x: i32, band: i32) -> u32 {
  let inside = x >= 0 && x < params.width && band >= 0 && band * 32 < params.height;
  return select(0u, solid[max(band * params.width + x, 0)], inside);
}

// A group covers 256 columns, of which those at each end are only there for their neighbours.
const APRON = 16;
const OWNED = 256 - 2 * APRON;
var<workgroup> solidColumns: array<u32, 256>;
var<workgroup> runStarts: array<u32, 256>;
var<workgroup> thinColumns: array<u32, 256>;

@compute @workgroup_size(256)
fn findThin(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let column = i32(thread);
  let left = i32(group.x) * OWNED;
  let x = left + column - APRON;
  let band = i32(group.y);
  let here = solidAt(x, band);
  // The band with 16 more rows above and below, as 64 bits.
  let tall = vec2u(bitsFrom(solidAt(x, band - 1), here, 16u), bitsFrom(here, solidAt(x, band + 1), 16u));
  solidColumns[column] = here;
  workgroupBarrier();

  // Erode to the pixels where a long run starts, then grow those back over their runs.
  var startsAcross = here;
  var startsDown = tall;
  for (var i = 1; i < params.runLength; i++) {
    startsAcross &= solidColumns[min(column + i, 255)];
    startsDown &= vec2u(bitsFrom(tall.x, tall.y, u32(i)), tall.y >> u32(i));
  }
  runStarts[column] = startsAcross;
  workgroupBarrier();
  var longAcross = 0u;
  var longDown = 0u;
  for (var i = 0; i < params.runLength; i++) {
    longAcross |= runStarts[max(column - i, 0)];
    longDown |= bitsFrom(startsDown.x, startsDown.y, u32(16 - i));
  }
  thinColumns[column] = here & ~(longAcross & longDown);
  workgroupBarrier();

  if column >= APRON && column < APRON + OWNED && x < params.width {
    var near = 0u;
    for (var dx = -params.radius; dx <= params.radius; dx++) { near |= thinColumns[column + dx]; }
    nearThin[band * params.width + x] = near;
  }

  // The halo search walks along rows, so it gets the mask transposed too.
  let word = (left + column) >> 5u;
  let row = column & 31;
  if column < OWNED && word < wordsPerRow() && band * 32 + row < params.height {
    var bits = 0u;
    for (var i = 0; i < 32; i++) {
      bits |= ((thinColumns[APRON + column - row + i] >> u32(row)) & 1u) << u32(i);
    }
    thinRows[(band * 32 + row) * wordsPerRow() + word] = bits;
  }
}

// ---- Pass 3: a thread owns a strip of ROWS centres in one column. Both searches are separable:
// it finds the nearest pixel of each row once, then offers that to every centre in reach.

const ROWS = 8;
const STRIPS = 4; // in a workgroup, one below the other

struct Candidate {
  key: i32,
  pixel: i32, // y << 16 | x
}

fn nearer(first: Candidate, second: Candidate) -> Candidate {
  return Candidate(min(first.key, second.key), select(first.pixel, second.pixel, second.key < first.key));
}

// Bit i is set if row top + i has a thin pixel within `radius` of column x.
fn rowsNearThin(x: i32, top: i32, count: i32) -> u32 {
  let at = (top >> 5u) * params.width + x;
  let rows = bitsFrom(nearThin[at], nearThin[at + params.width], u32(top & 31));
  return extractBits(rows, 0u, u32(min(count, params.height - top)));
}

fn nearestThinInRow(x: i32, y: i32) -> Candidate {
  let left = max(x - params.radius, 0);
  let count = min(x + params.radius, params.width - 1) - left + 1;
  let word = y * wordsPerRow() + (left >> 5u);
  var bits = bitsFrom(thinRows[word], thinRows[word + 1], u32(left & 31)) & ((1u << u32(count)) - 1u);
  var best = Candidate(NAN_KEY, 0);
  for (; bits != 0u; bits &= bits - 1u) {
    let column = left + i32(firstTrailingBit(bits));
    best = nearer(best, Candidate(keyOf(in_depth[y * params.width + column]), (y << 16u) | column));
  }
  return best;
}

@compute @workgroup_size(32, STRIPS)
fn compose(@builtin(global_invocation_id) id: vec3u) {
  let top = i32(id.y) * ROWS;
  if i32(id.x) >= params.width || top >= params.height { return; }
  let x = in_centreX[id.x];
  let reachTop = max(top - params.radius, 0);
  var thinNearby = rowsNearThin(x, reachTop, top + ROWS + params.radius - reachTop);

  // Load the strip with a border. Clamping repeats edge pixels, which changes no winner.
  let columns = clamp(x + vec3i(-1, 0, 1), vec3i(), vec3i(params.width - 1));
  var keys: array<vec3i, ROWS + 2>;
  var largest = 0u;
  for (var i = 0; i < ROWS + 2; i++) {
    let at = clamp(top + i - 1, 0, params.height - 1) * params.width + columns;
    let bits = vec3u(in_depth[at.x], in_depth[at.y], in_depth[at.z]);
    largest = max(max(largest, bits.x), max(bits.y, bits.z));
    keys[i] = vec3i(plainKey(bits.x), plainKey(bits.y), plainKey(bits.z));
  }
  if largest > INFINITY { // rare: something is negative or NaN
    for (var i = 0; i < ROWS + 2; i++) {
      let bits = vec3i(plainKey(u32(keys[i].x)), plainKey(u32(keys[i].y)), plainKey(u32(keys[i].z)));
      keys[i] = vec3i(keyOf(u32(bits.x)), keyOf(u32(bits.y)), keyOf(u32(bits.z)));
    }
  }

  var inRow: array<Candidate, ROWS + 2>;
  for (var i = 0; i < ROWS + 2; i++) {
    let leftPair = nearer(Candidate(keys[i].x, columns.x), Candidate(keys[i].y, columns.y));
    inRow[i] = nearer(leftPair, Candidate(keys[i].z, columns.z));
    inRow[i].pixel += clamp(top + i - 1, 0, params.height - 1) << 16u;
  }
  var best: array<Candidate, ROWS>;
  var sky = 0u;
  for (var i = 0; i < ROWS; i++) {
    let centre = Candidate(keys[i + 1].y, (min(top + i, params.height - 1) << 16u) + x);
    best[i] = nearer(centre, nearer(nearer(inRow[i], inRow[i + 1]), inRow[i + 2]));
    if originalQuirks && centre.key == NAN_KEY { best[i] = centre; }
    sky |= u32(isSky(centre.key)) << u32(i);
  }

  for (; thinNearby != 0u && sky != 0u; thinNearby &= thinNearby - 1u) {
    let y = reachTop + i32(firstTrailingBit(thinNearby));
    let square = (2u << u32(2 * params.radius)) - 1u;
    let inReach = sky & ((square << u32(y - top + params.radius)) >> u32(2 * params.radius));
    if inReach == 0u { continue; }
    let thin = nearestThinInRow(x, y);
    for (var i = 0; i < ROWS; i++) {
      if (inReach & (1u << u32(i))) != 0u { best[i] = nearer(best[i], thin); }
    }
  }

  var geometry: array<u32, ROWS>;
  for (var i = 0; i < ROWS; i++) {
    geometry[i] = in_geometry[(best[i].pixel >> 16u) * params.width + (best[i].pixel & 0xffff)];
  }
  for (var i = 0; i < ROWS; i++) {
    let source = vec2i(best[i].pixel & 0xffff, best[i].pixel >> 16u);
    let motion = motionOf(geometry[i], source, best[i].key);
    // A centre row serves one output row, except at the edge that jitter pushes against.
    let end = in_firstRow[min(top + i + 1, params.height)];
    for (var y = in_firstRow[min(top + i, params.height)]; y < end; y++) {
      out_motion[y * params.width + i32(id.x)] = motion;
      if params.want_source != 0u { out_source[y * params.width + i32(id.x)] = source; }
    }
  }
}

// ---- For the panels only. WGSL has no byte stores, so a thread writes four pixels.

fn pixelOf(word: u32, byte: u32) -> vec2i {
  let index = min(i32(4u * word + byte), params.width * params.height - 1);
  return vec2i(index % params.width, index / params.width);
}

@compute @workgroup_size(256)
fn unpackMask(@builtin(global_invocation_id) id: vec3u) {
  if 4 * i32(id.x) >= params.width * params.height { return; }
  var bytes = 0u;
  for (var i = 0u; i < 4u; i++) {
    let pixel = pixelOf(id.x, i);
    let bits = thinRows[pixel.y * wordsPerRow() + (pixel.x >> 5u)];
    bytes |= ((bits >> u32(pixel.x & 31)) & 1u) << (8u * i);
  }
  out_thinMask[id.x] = bytes;
}

@compute @workgroup_size(256)
fn findAxes(@builtin(global_invocation_id) id: vec3u) {
  if 4 * i32(id.x) >= params.width * params.height { return; }
  var bytes = 0u;
  for (var i = 0u; i < 4u; i++) { bytes |= axesAt(pixelOf(id.x, i)) << (8u * i); }
  out_axes[id.x] = bytes;
}
