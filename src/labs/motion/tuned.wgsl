// Motion dilation with a halo around thin geometry.
//
// Every output pixel takes the motion of a source pixel: the nearest of the 3×3
// around its centre or, where the centre is sky, a nearer thin pixel within
// `radius`. The centre wins its ties; otherwise the first in reading order
// does.
//
// The first pass works on bands: a word holds 32 rows of one column, lowest bit
// on top. So a thread builds its word alone, while its neighbours read the
// pixels beside its own.

// Bands are read in pairs, so nearThin has one to spare.
//! let bands = ceil(height / 32)
//! buffer thinBands: u32[bands, width]
//! buffer nearThin: u32[bands + 1, width]
//! buffer thinSteps: u32[ceil(height / 4), width]
//! pass findThin: ceil(width / OWNED), bands
//! pass compose: ceil(width / 32), ceil(height / (STRIPS * ROWS))
//! pass unpackMask: ceil(width * height / 4 / 256) if want_thinMask
//! pass findAxes: ceil(width * height / 4 / 256) if want_axes

import package::motion::frame::{
  params, in_depth, in_geometry, originalQuirks, reversedZ,
};
import package::motion::frame::{keyOf, plainKey, isSky, INFINITY, NAN_KEY};
import package::motion::axes::axesAt;
import package::motion::vector::{cameraMotion, isMissing};

override want_source: bool;

// A row's centre after jitter, and how many rows from it on have centres that
// follow each other.
struct RowRun {
  centre: i32,
  count: i32,
}

@group(0) @binding(3) var<storage> in_centreX: array<i32>;
@group(0) @binding(4) var<storage> in_rowRuns: array<RowRun>;
// In bands: the thin pixels, and the pixels that have one within `radius` in
// their own row. For the latter, thinSteps has a byte that says which of the
// 2 * radius + 1 is the nearest thin one. A word holds four rows of a column.
@group(0) @binding(13) var<storage, read_write> thinBands: array<u32>;
@group(0) @binding(5) var<storage, read_write> nearThin: array<u32>;
@group(0) @binding(6) var<storage, read_write> thinSteps: array<u32>;
@group(0) @binding(7) var<storage> nearThin__read: array<u32>;
@group(0) @binding(8) var<storage> thinSteps__read: array<u32>;
@group(0) @binding(9) var<storage, read_write> out_motion: array<u32>;
@group(0) @binding(10) var<storage, read_write> out_source: array<vec2i>;
@group(0) @binding(11) var<storage, read_write> out_thinMask: array<u32>;
@group(0) @binding(12) var<storage, read_write> out_axes: array<u32>;

// 32 bits that start `shift` bits (0 to 31) into a pair of words.
fn bitsFrom(low: u32, high: u32, shift: u32) -> u32 {
  return (low >> shift) | ((high << 1u) << (31u - shift));
}

// Some compilers expand firstTrailingBit into a long search; counting bits is
// one instruction.
fn lowestBit(bits: u32) -> i32 {
  return i32(countOneBits(~bits & (bits - 1u)));
}

// Where rows top to top + 3 start, for a `top` inside the image.
fn fourRows(top: i32) -> vec4i {
  return min(top + vec4i(0, 1, 2, 3), vec4i(params.height - 1)) * params.width;
}

// The keys of four thin pixels. These are never NaN, and with reversed Z never
// negative, which shortens keyOf.
fn thinKeys(at: vec4i) -> vec4i {
  let bits = vec4i(
    vec4u(in_depth[at.x], in_depth[at.y], in_depth[at.z], in_depth[at.w]));
  if reversedZ { return -bits; }
  return select(bits, -(bits & vec4i(0x7fffffff)), bits < vec4i());
}

// ---- Pass 1: a solid pixel is thin if its run is shorter than runLength along
// x or along y.

// Nearer than the sky and not NaN, straight from the bits.
fn isSolidDepth(bits: u32) -> bool {
  if reversedZ { return (bits > params.skyBits) & (bits <= INFINITY); }
  return (i32(bits) < i32(params.skyBits)) & (bits <= (0x80000000u | INFINITY));
}

// Bit i says whether row top + i of column x is solid. Rows outside the image
// give junk.
fn solidRows(x: i32, top: i32, count: u32) -> u32 {
  let first = u32(top * params.width + x);
  let last = u32(params.width * params.height - 1);
  var bits = 0u;
  for (var i = 0u; i < 32u; i++) {
    if i < count {
      let depth = in_depth[min(first + i * u32(params.width), last)];
      bits |= select(0u, 1u << i, isSolidDepth(depth));
    }
  }
  return bits;
}

// A column's solid bits for the band that starts at `top`, with 16 rows above
// and below: 64 bits. Only the runLength - 1 rows next to the band matter.
fn solidAround(x: i32, top: i32) -> vec2u {
  let band = solidRows(x, top, 32u);
  var bits = vec2u(band << 16u, band >> 16u);
  bits |=
    vec2u(solidRows(x, top - 4, 4u) << 12u, solidRows(x, top + 32, 4u) << 16u);
  if params.runLength > 5 {
    bits |=
      vec2u(solidRows(x, top - 8, 4u) << 8u, solidRows(x, top + 36, 4u) << 20u);
  }
  // The image's border ends a run.
  let below = params.height - top;
  bits.x = extractBits(bits.x, 0u, u32(below + 16)) &
    select(~0u, 0xffff0000u, top == 0);
  bits.y = extractBits(bits.y, 0u, u32(max(below - 16, 0)));
  return select(vec2u(), bits, u32(x) < u32(params.width));
}

// Of a group's 256 columns, those at each end are only there for their
// neighbours.
const APRON = 16;
const OWNED = 256 - 2 * APRON;
var<workgroup> solidColumns: array<u32, 256>;
var<workgroup> runStarts: array<u32, 256>;
var<workgroup> thinColumns: array<u32, 256>;
// A bit for each 8 columns that hold a thin pixel.
var<workgroup> thinEights: atomic<u32>;

// Words of thinSteps that are needed, each as row << 8 | column.
var<workgroup> queue: array<u32, 8 * OWNED>;
var<workgroup> queueLength: atomic<u32>;

// Searches four rows of the band at once, from `row` down. The first wins ties.
fn findSteps(x: i32, top: i32, column: i32, row: u32) {
  let rowStarts = fourRows(top + i32(row));
  var nearest = vec4i(NAN_KEY);
  var steps = vec4i(params.radius);
  for (var i = 0; i < 17; i++) {
    if i > 2 * params.radius { break; }
    let bits = (thinColumns[column - params.radius + i] >> row) & 15u;
    if bits == 0u { continue; }
    let keys = thinKeys(rowStarts + x - params.radius + i);
    let wins =
      ((vec4u(bits) & vec4u(1, 2, 4, 8)) != vec4u()) & (keys < nearest);
    nearest = select(nearest, keys, wins);
    steps = select(steps, vec4i(i), wins);
  }
  let word = ((top + i32(row)) >> 2u) * params.width + x;
  thinSteps[word] = u32(dot(steps, vec4i(1, 1 << 8, 1 << 16, 1 << 24)));
}

@compute @workgroup_size(256)
fn findThin(
  @builtin(workgroup_id) group: vec3u,
  @builtin(local_invocation_index) thread: u32,
) {
  let column = i32(thread);
  let left = i32(group.x) * OWNED;
  let x = left + column - APRON;
  let band = i32(group.y);
  let tall = solidAround(x, band * 32);
  let solid = bitsFrom(tall.x, tall.y, 16u);
  solidColumns[column] = solid;
  workgroupBarrier();

  // Erode to the pixels where a long run starts, then grow those back over
  // their runs.
  var startsAcross = solid;
  var startsDown = tall;
  if solid != 0u {
    for (var i = 1; i < params.runLength; i++) {
      startsAcross &= solidColumns[(column + i) & 255];
      startsDown &= vec2u(bitsFrom(tall.x, tall.y, u32(i)), tall.y >> u32(i));
    }
  }
  runStarts[column] = startsAcross;
  workgroupBarrier();
  var longAcross = startsAcross;
  var longDown = bitsFrom(startsDown.x, startsDown.y, 16u);
  if (solid & ~(longAcross & longDown)) != 0u {
    for (var i = 1; i < params.runLength; i++) {
      longAcross |= runStarts[(column - i) & 255];
      longDown |= bitsFrom(startsDown.x, startsDown.y, u32(16 - i));
    }
  }
  let thin = solid & ~(longAcross & longDown);
  thinColumns[column] = thin;
  if thin != 0u { atomicOr(&thinEights, 1u << (thread / 8u)); }
  workgroupBarrier();

  let eights = atomicLoad(&thinEights);
  if column >= APRON && column < APRON + OWNED && x < params.width {
    var near = thin;
    if ((eights >> (thread / 8u - 1u)) & 7u) != 0u {
      for (var i = 0; i < params.radius; i++) {
        near |= thinColumns[column - i - 1] | thinColumns[column + i + 1];
      }
    }
    thinBands[band * params.width + x] = thin;
    nearThin[band * params.width + x] = near;
    if near != 0u {
      for (var i = 0u; i < 8u; i++) {
        if ((near >> (4u * i)) & 15u) == 0u { continue; }
        queue[atomicAdd(&queueLength, 1u)] = (i << 10u) | thread;
      }
    }
  }
  workgroupBarrier();

  // A pole gives a few columns all the work, so the whole group shares it.
  let count = atomicLoad(&queueLength);
  for (var at = thread; at < count; at += 256u) {
    let owner = i32(queue[at] & 255u);
    findSteps(left + owner - APRON, band * 32, owner, queue[at] >> 8u);
  }
}

// ---- Pass 2: a thread owns a strip of ROWS pixels in one column. Both
// searches are separable: it finds the nearest pixel of each row once, then
// offers that to every centre in reach.

const ROWS = 8;
const STRIPS = 4; // in a workgroup, one below the other

struct Candidate {
  key: i32,
  pixel: i32, // y << 16 | x
}

fn unpackPixel(pixel: i32) -> vec2i {
  return vec2i(pixel & 0xffff, pixel >> 16u);
}

fn nearer(first: Candidate, second: Candidate) -> Candidate {
  let pixel = select(first.pixel, second.pixel, second.key < first.key);
  return Candidate(min(first.key, second.key), pixel);
}

// Bit i is set if row top + i has a thin pixel within `radius` of column x.
fn rowsNearThin(x: i32, top: i32, count: i32) -> u32 {
  let at = (top >> 5u) * params.width + x;
  let rows = bitsFrom(
    nearThin__read[at], nearThin__read[at + params.width], u32(top & 31),
  );
  return rows & ((1u << u32(min(count, params.height - top))) - 1u);
}

// Searches around centres (x, top + i), and writes the first `count` results
// from `index` down.
fn composeStrip(x: i32, top: i32, count: i32, index: i32) {
  let reachTop = max(top - params.radius, 0);
  var thinNearby =
    rowsNearThin(x, reachTop, top + ROWS + params.radius - reachTop);

  // Load the strip with a border. Clamping repeats edge pixels, which changes
  // no winner.
  let columns = clamp(x + vec3i(-1, 0, 1), vec3i(), vec3i(params.width - 1));
  var keys: array<vec3i, ROWS + 2>;
  var anyBits = 0u;
  for (var i = 0; i < ROWS + 2; i++) {
    let at = clamp(top + i - 1, 0, params.height - 1) * params.width + columns;
    let bits = vec3u(in_depth[at.x], in_depth[at.y], in_depth[at.z]);
    anyBits |= bits.x | bits.y | bits.z;
    keys[i] = vec3i(plainKey(bits.x), plainKey(bits.y), plainKey(bits.z));
  }
  // Rare: something is outside 0..2, maybe negative or NaN, so the keys are
  // made again.
  if anyBits >= 0x40000000u {
    for (var i = 0; i < ROWS + 2; i++) {
      let bits = vec3u(select(keys[i], -keys[i], reversedZ));
      keys[i] = vec3i(keyOf(bits.x), keyOf(bits.y), keyOf(bits.z));
    }
  }

  var inRow: array<Candidate, ROWS + 2>;
  for (var i = 0; i < ROWS + 2; i++) {
    let leftPair =
      nearer(Candidate(keys[i].x, columns.x), Candidate(keys[i].y, x));
    inRow[i] = nearer(leftPair, Candidate(keys[i].z, columns.z));
    inRow[i].pixel += clamp(top + i - 1, 0, params.height - 1) << 16u;
  }
  var best: array<Candidate, ROWS>;
  for (var i = 0; i < ROWS; i++) {
    // Two centres share the middle pair of their four rows.
    let pair = nearer(inRow[i | 1], inRow[(i | 1) + 1]);
    var around = nearer(inRow[i], pair);
    if i % 2 == 1 { around = nearer(pair, inRow[i + 2]); }
    let centre = Candidate(
      keys[i + 1].y, (clamp(top + i, 0, params.height - 1) << 16u) + x,
    );
    best[i] = nearer(centre, around);
    if originalQuirks && centre.key == NAN_KEY { best[i] = centre; }
  }
  var sky = 0u;
  if thinNearby != 0u {
    for (var i = 0; i < ROWS; i++) {
      sky |= select(0u, 1u << u32(i), isSky(keys[i + 1].y));
    }
  }

  // The halo. Most strips have no thin pixel nearby, and skip it.
  thinNearby <<= u32(reachTop & 3);
  while thinNearby != 0u && sky != 0u {
    let skipped = lowestBit(thinNearby) & ~3;
    let rows = thinNearby >> u32(skipped);
    thinNearby &= ~(15u << u32(skipped));
    let first = (reachTop & ~3) + skipped;
    let steps = thinSteps__read[(first >> 2u) * params.width + x];
    let thinX = x - params.radius +
      vec4i((vec4u(steps) >> vec4u(0, 8, 16, 24)) & vec4u(255));
    let thinKey = thinKeys(fourRows(first) + thinX);
    for (var row = 0; row < 4; row++) {
      if (rows & (1u << u32(row))) == 0u { continue; }
      let y = first + row;
      let thin = Candidate(thinKey[row], (y << 16u) + thinX[row]);
      let square = (2u << u32(2 * params.radius)) - 1u;
      let inReach = sky &
        ((square << u32(y - top + params.radius)) >> u32(2 * params.radius));
      for (var i = 0; i < ROWS; i++) {
        if ((inReach & (1u << u32(i))) != 0u) & (thin.key < best[i].key) {
          best[i] = thin;
        }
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

@compute @workgroup_size(32, STRIPS)
fn compose(@builtin(global_invocation_id) id: vec3u) {
  if i32(id.x) >= params.width { return; }
  let x = in_centreX[id.x];
  let end = min(i32(id.y + 1u) * ROWS, params.height);
  var y = i32(id.y) * ROWS;
  // One turn, except where jitter makes centres repeat at an edge or skip a
  // row.
  for (var turn = 0; turn < ROWS; turn++) {
    if y >= end { break; }
    let run = in_rowRuns[y];
    let count = min(run.count, end - y);
    composeStrip(x, run.centre, count, y * params.width + i32(id.x));
    y += count;
  }
}

// ---- For the panels only. WGSL has no byte stores, so a thread writes four
// pixels.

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
    let bits = thinBands[(pixel.y >> 5u) * params.width + pixel.x];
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
