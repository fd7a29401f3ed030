// Motion dilation with a halo around thin geometry.
//
// Every output pixel takes the motion of a source pixel: the nearest of the 3×3
// around its centre or, where the centre is sky, a nearer thin pixel within
// `radius`. The centre wins its ties; otherwise the first in reading order
// does.
//
// It is one pass, so depth comes from memory once. A workgroup takes a tile:
// thin.wgsl finds the thin pixels around it, halo.wgsl searches among those,
// and then each thread writes a strip of ROWS pixels in one column.

//! pass compose: tilesAcross, tilesDown
//! buffer thinColumns: u32[ceil(height / HIGH), width]
//! pass findThin: ceil(width / WIDE), ceil(height / HIGH) if want_thinMask
//! pass unpackMask: ceil(width * height / 4 / 256) if want_thinMask
//! pass findAxes: ceil(width * height / 4 / 256) if want_axes

import package::motion::frame::{params, in_depth, in_geometry, originalQuirks};
import package::motion::frame::{
  keyOf, plainKey, isSky, Candidate, nearer, NAN_KEY, NOT_PLAIN,
};
import package::motion::axes::axesAt;
import package::motion::halo::{halvesNearThin, hasHalo, searchFour, searchRows};
import package::motion::thin::{
  findThinAround, thin, HIGH, MARGIN, THREADS, WIDE,
};
import package::motion::vector::{cameraMotion, isMissing};

override want_source: bool;

// A tile's output pixels along one axis. Jitter shifts their centres, which all
// lie in the WIDE or HIGH pixels from `centre` on.
struct Span { first: i32, end: i32, centre: i32 }

// A row's centre after jitter, and how many rows from it on have centres that
// follow each other.
struct RowRun {
  centre: i32,
  count: i32,
}

@group(0) @binding(3) var<storage> in_centreX: array<i32>;
@group(0) @binding(4) var<storage> in_rowRuns: array<RowRun>;
@group(0) @binding(5) var<storage> in_tileColumns: array<Span>;
@group(0) @binding(6) var<storage> in_tileRows: array<Span>;
@group(0) @binding(7) var<storage, read_write> thinColumns: array<u32>;
@group(0) @binding(9) var<storage, read_write> out_motion: array<u32>;
@group(0) @binding(10) var<storage, read_write> out_source: array<vec2i>;
@group(0) @binding(11) var<storage, read_write> out_thinMask: array<u32>;
@group(0) @binding(12) var<storage, read_write> out_axes: array<u32>;

const ROWS = 8;

fn unpackPixel(pixel: i32) -> vec2i {
  return vec2i(pixel & 0xffff, pixel >> 16u);
}

// Row `i` of a strip, from -1 on, kept in the frame. Each can leave it on one
// side only.
fn rowOf(top: i32, i: i32) -> i32 {
  return select(min(top + i, params.height - 1), max(top - 1, 0), i < 0);
}

// The bits from which plainKey gives what keyOf would.
fn madePlain(bits: u32) -> u32 {
  return u32(plainKey(u32(keyOf(bits))));
}

// Searches around centres (x, top + i), and writes the first `count` results
// from `index` down. `corner` is the pixel from which halo.wgsl counts places.
fn composeStrip(corner: vec2i, x: i32, top: i32, count: i32, index: i32) {
  // Load the strip with a border. Clamping repeats edge pixels, which changes
  // no winner.
  let columns = clamp(x + vec3i(-1, 0, 1), vec3i(), vec3i(params.width - 1));
  var depths: array<vec3u, ROWS + 2>;
  var anyBits = 0u;
  for (var i = 0; i < ROWS + 2; i++) {
    let at = rowOf(top, i - 1) * params.width + columns;
    depths[i] = vec3u(in_depth[at.x], in_depth[at.y], in_depth[at.z]);
    anyBits |= depths[i].x | depths[i].y | depths[i].z;
  }
  // Rare: something may be negative or NaN, which plainKey does not allow for.
  if anyBits >= NOT_PLAIN {
    for (var i = 0; i < ROWS + 2; i++) {
      let bits = depths[i];
      depths[i] =
        vec3u(madePlain(bits.x), madePlain(bits.y), madePlain(bits.z));
    }
  }
  var keys: array<vec3i, ROWS + 2>;
  for (var i = 0; i < ROWS + 2; i++) {
    let bits = depths[i];
    keys[i] = vec3i(plainKey(bits.x), plainKey(bits.y), plainKey(bits.z));
  }

  var inRow: array<Candidate, ROWS + 2>;
  for (var i = 0; i < ROWS + 2; i++) {
    let leftPair =
      nearer(Candidate(keys[i].x, columns.x), Candidate(keys[i].y, x));
    inRow[i] = nearer(leftPair, Candidate(keys[i].z, columns.z));
    inRow[i].pixel += rowOf(top, i - 1) << 16u;
  }
  var best: array<Candidate, ROWS>;
  for (var i = 0; i < ROWS; i++) {
    // Two centres share the middle pair of their four rows.
    let pair = nearer(inRow[i | 1], inRow[(i | 1) + 1]);
    var around = nearer(inRow[i], pair);
    if i % 2 == 1 { around = nearer(pair, inRow[i + 2]); }
    let centre = Candidate(keys[i + 1].y, (rowOf(top, i) << 16u) + x);
    best[i] = nearer(centre, around);
    if originalQuirks && centre.key == NAN_KEY { best[i] = centre; }
  }

  // The halo, for each half of the strip that has sky, and a thin pixel nearby.
  let place = vec2i(x, top) - corner;
  var sky = 0u;
  if hasHalo() {
    for (var i = 0; i < ROWS; i++) {
      sky |= select(0u, 1u << u32(i), isSky(keys[i + 1].y));
    }
    sky &= halvesNearThin(place);
  }
  let firstHalf = i32((sky & 0x0fu) == 0u);
  let endHalf = 1 + i32((sky & 0xf0u) != 0u);
  for (var half = firstHalf; half < endHalf; half++) {
    let first = place + vec2i(0, 4 * half);
    let found = searchFour(corner.y * params.width + corner.x, first, true);
    let offered = sky & (15u << u32(4 * half));
    for (var i = 0; i < ROWS; i++) {
      let other = found[i % 4];
      if ((offered & (1u << u32(i))) != 0u) & (other.key < best[i].key) {
        let pixel = other.pixel + (corner.y << 16u) + corner.x;
        best[i] = Candidate(other.key, pixel);
      }
    }
  }

  var geometry: array<u32, ROWS>;
  for (var i = 0; i < ROWS; i++) {
    let source = unpackPixel(best[i].pixel);
    geometry[i] = in_geometry[source.y * params.width + source.x];
  }
  // Rows past `count` are written too, over the last row and before it, which
  // saves a branch for each.
  for (var turn = 0; turn < ROWS; turn++) {
    let i = ROWS - 1 - turn;
    let source = unpackPixel(best[i].pixel);
    let at = index + min(i, count - 1) * params.width;
    out_motion[at] = select(
      geometry[i], cameraMotion(source, best[i].key), isMissing(geometry[i]),
    );
    if want_source { out_source[at] = source; }
  }
}

@compute @workgroup_size(THREADS)
fn compose(
  @builtin(workgroup_id) tile: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let columns = in_tileColumns[tile.x];
  let rows = in_tileRows[tile.y];
  let column = columns.first + i32(lane % WIDE);
  let x = in_centreX[min(column, params.width - 1)];
  var y = rows.first + i32(lane / WIDE) * ROWS;
  // Loaded ahead of the barriers, so that nothing waits for it after them.
  var run = in_rowRuns[min(y, params.height - 1)];
  let origin = vec2i(columns.centre, rows.centre);
  let corner = origin - MARGIN;
  findThinAround(origin, lane);
  searchRows(corner.y * params.width + corner.x, lane);

  let end = min(y + ROWS, rows.end);
  if column >= columns.end || y >= end { return; }
  // One turn, except where jitter makes centres repeat at an edge or skip a
  // row.
  for (var turn = 0; turn < ROWS; turn++) {
    let count = min(run.count, end - y);
    composeStrip(corner, x, run.centre, count, y * params.width + column);
    y += count;
    if y == end { break; }
    run = in_rowRuns[y];
  }
}

// ---- For the panels only.

// A word of thinColumns holds the 32 rows of one column of a tile.
@compute @workgroup_size(THREADS)
fn findThin(
  @builtin(workgroup_id) tile: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let origin = vec2i(tile.xy) * vec2i(WIDE, HIGH);
  findThinAround(origin, lane);
  let x = origin.x + i32(lane);
  if lane >= WIDE || x >= params.width { return; }
  let at = lane + MARGIN;
  thinColumns[i32(tile.y) * params.width + x] =
    (thin[0][at] >> 8u) | (thin[1][at] << 8u) | (thin[2][at] << 24u);
}

// WGSL has no byte stores, so a thread writes four pixels.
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
    let bits = thinColumns[(pixel.y >> 5u) * params.width + pixel.x];
    bytes |= ((bits >> u32(pixel.y & 31)) & 1u) << (8u * i);
  }
  out_thinMask[id.x] = bytes;
}

@compute @workgroup_size(256)
fn findAxes(@builtin(global_invocation_id) id: vec3u) {
  if 4 * i32(id.x) >= params.width * params.height { return; }
  var bytes = 0u;
  for (var i = 0u; i < 4u; i++) {
    bytes |= axesAt(pixelOf(id.x, i)) << (8u * i);
  }
  out_axes[id.x] = bytes;
}
