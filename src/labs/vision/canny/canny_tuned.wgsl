// Canny edges.
//
// Gradients never reach memory: the first pass goes from pixels straight to
// bits, a word for each cell of 4×8 pixels. canny_cells.wgsl joins weak peaks
// to strong ones, and the last pass turns the bits into bytes.

//! let views = want_magnitude || want_phase || want_peaks || want_grades
//! let cellsWide = ceil(width / 4)
//! let cellsHigh = ceil(height / 8)
//! let narrow = aperture == 3 && !(originalQuirks && norm == 1)
//! let aligned = width % 4 == 0
//! buffer cells: u32[cellsHigh, cellsWide, 2]
//! buffer settled: u32[cellsHigh, cellsWide]
//! buffer parents: u32[cellsHigh * cellsWide + 1, 8]
//! pass findPeaks3: ceil(cellsWide / STRIPS), ceil(cellsHigh / CELLS) if narrow
//! pass findPeaksWide: ceil(width / TILE), ceil(height / TILE) if !narrow
//! pass link: ceil(cellsWide / WIDE), ceil(cellsHigh / HIGH)
//! pass writeCells: ceil(cellsWide / WIDE), ceil(cellsHigh / HIGH) if aligned
//! pass settle: ceil(cellsWide / WIDE), ceil(cellsHigh / HIGH) if !aligned
//! pass writeSettled: ceil(width * height / 16 / 256) if !aligned
//! pass showStages: ceil(width * height / 4 / 256) if want_magPhase || views

import package::lib::dispatch::{Invocation, threadIndex};
import package::lib::vision::hip_convert_U8_U1;
import package::vision::pixels::squareAt;
import package::vision::canny_cells::{
  grid, isCell, indexOf, storeCell, contactsOf, linkContact, edgesOf,
};
import package::vision::canny_stages::{
  params, in_image, inside, sobelTaps, strengthOf, stepAlong, isPeak, gradeOf,
  writeStages, L2, STRONG,
};

override aperture: i32;
override norm: u32;

@group(0) @binding(7) var<uniform> views: u32;
@group(0) @binding(12) var<storage, read_write> out_edges: array<u32>;

// ---- Aperture 3. A thread walks down a strip CELLS cells tall, with
// everything in registers. Every sum stays below 2^24, so floats are exact, and
// faster than integers.

const STRIPS = 64u;
const CELLS = 2u;

// Six columns: the strip's four, and the one on each side.
struct Six { own: vec4f, sides: vec2f }

fn leftOf(row: Six) -> vec4f { return vec4f(row.sides[0], row.own.xyz); }
fn rightOf(row: Six) -> vec4f { return vec4f(row.own.yzw, row.sides[1]); }

// A row of pixels after -1 0 1, and after 1 2 1.
struct Filtered { difference: Six, sum: Six }

fn filterRow(pixels: Six, outer: vec2f) -> Filtered {
  let beforeSides = vec2f(outer[0], pixels.own.w);
  let afterSides = vec2f(pixels.own.x, outer[1]);
  return Filtered(
    Six(rightOf(pixels) - leftOf(pixels), afterSides - beforeSides),
    Six(
      leftOf(pixels) + 2.0 * pixels.own + rightOf(pixels),
      beforeSides + 2.0 * pixels.sides + afterSides,
    ),
  );
}

fn twoRows(at: vec2f) -> array<Filtered, 2> {
  let a = vec4f(squareAt(in_image, at - vec2f(2, 0), params.texel));
  let b = vec4f(squareAt(in_image, at, params.texel));
  let c = vec4f(squareAt(in_image, at + vec2f(2, 0), params.texel));
  let d = vec4f(squareAt(in_image, at + vec2f(4, 0), params.texel));
  return array(
    filterRow(Six(vec4f(b.xy, c.xy), vec2f(a.y, d.x)), vec2f(a.x, d.y)),
    filterRow(Six(vec4f(b.zw, c.zw), vec2f(a.w, d.z)), vec2f(a.z, d.w)));
}

struct Gradients { x: vec4f, y: vec4f, strength: Six }

fn strengths(x: vec4f, y: vec4f) -> vec4f {
  if norm == L2 { return x * x + y * y; }
  return abs(x) + abs(y);
}

// `real` is 1 for a column inside the image, and 0 outside, where the strength
// is 0.
fn gradients(
  above: Filtered, row: Filtered, below: Filtered, real: Six, y: i32,
) -> Gradients {
  if u32(y) >= params.size.y { return Gradients(); }
  let gx =
    above.difference.own + 2.0 * row.difference.own + below.difference.own;
  let gy = below.sum.own - above.sum.own;
  let sideX = above.difference.sides + 2.0 * row.difference.sides +
    below.difference.sides;
  let sideY = below.sum.sides - above.sum.sides;
  let sides = strengths(sideX.xyxy, sideY.xyxy).xy;
  return Gradients(
    gx, gy, Six(strengths(gx, gy) * real.own, sides * real.sides),
  );
}

fn nibbleOf(lanes: vec4<bool>) -> u32 {
  let bits = select(vec4u(), vec4u(1, 2, 4, 8), lanes);
  return bits.x | bits.y | bits.z | bits.w;
}

// (candidates, strong peaks) of one row, a nibble each.
fn peaksOf(above: Six, row: Gradients, below: Six, bars: vec2f) -> vec2u {
  let strength = row.strength.own;
  if !any(strength > vec4f(bars[0])) { return vec2u(); }
  // What the strength must exceed. Strengths are whole, so "at least n" is
  // "above n - 1".
  let across = max(leftOf(row.strength), rightOf(row.strength) - 1.0);
  let down = max(above.own, below.own - 1.0);
  let falling = max(leftOf(above), rightOf(below));
  let rising = max(leftOf(below), rightOf(above));
  let diagonal = select(falling, rising, row.x * row.y < vec4f());
  let shallow = abs(row.y) <= abs(row.x) * 0.41421356237f;
  let steep = abs(row.y) >= abs(row.x) * 2.41421356237f;
  let rival = select(select(diagonal, across, shallow), down, steep);
  let peaks = nibbleOf(strength > max(rival, vec4f(bars[0])));
  return vec2u(peaks, peaks & nibbleOf(strength > vec4f(bars[1])));
}

@compute @workgroup_size(STRIPS)
fn findPeaks3(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= grid.cellsWide { return; }
  let x = 4u * id.x;
  let top = i32(id.y * 8u * CELLS);
  let width = params.size.x;
  let real = Six(
    vec4f(x + vec4u(0, 1, 2, 3) < vec4u(width)),
    vec2f(vec2u(x - 1u, x + 4u) < vec2u(width)),
  );
  let bars = vec2f(vec2u(params.lowBar.x, params.highBar.x)) +
    0x1p32f * vec2f(vec2u(params.lowBar.y, params.highBar.y));

  let start = twoRows(vec2f(f32(x), f32(top - 2)));
  var upper = twoRows(vec2f(f32(x), f32(top)));
  var above = gradients(start[0], start[1], upper[0], real, top - 1).strength;
  var row = gradients(start[1], upper[0], upper[1], real, top);
  for (var cell = 0u; cell < CELLS; cell++) {
    var bits = vec2u();
    for (var pair = 0u; pair < 4u; pair++) {
      let i = 2u * pair;
      let y = top + i32(8u * cell + i);
      let lower = twoRows(vec2f(f32(x), f32(y + 2)));
      let second = gradients(upper[0], upper[1], lower[0], real, y + 1);
      let third = gradients(upper[1], lower[0], lower[1], real, y + 2);
      bits |= peaksOf(above, row, second.strength, bars) << vec2u(4u * i);
      bits |= peaksOf(row.strength, second, third.strength, bars) <<
        vec2u(4u * i + 4u);
      upper = lower;
      above = second.strength;
      row = third;
    }
    storeCell(vec2u(id.x, id.y * CELLS + cell), bits[0], bits[1]);
  }
}

// ---- Apertures 5 and 7. A group filters a tile along rows, then down columns,
// in workgroup memory.

const TILE = 32;
const SPAN = TILE + 2; // peaks look one pixel past the tile
// Derivative << 16 | smoothed.
var<workgroup> alongRows: array<i32, SPAN * (SPAN + 6)>;
var<workgroup> tileGradients: array<vec2i, SPAN * SPAN>;
var<workgroup> tileBits: array<array<atomic<u32>, 2>, TILE * TILE / 32>;

@compute @workgroup_size(256)
fn findPeaksWide(
  @builtin(workgroup_id) group: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let origin = vec2i(group.xy) * TILE - 1;
  for (var i = i32(lane); i < SPAN * (SPAN + aperture - 1); i += 256) {
    let first = origin + vec2i(i % SPAN, i / SPAN) - aperture / 2;
    var sums = vec2i();
    for (var step = 0; step < 4; step++) {
      let tap = 2 * step;
      if tap >= aperture { break; }
      let pair =
        vec4i(squareAt(in_image, vec2f(first + vec2i(tap, 0)), params.texel));
      sums += pair.x * sobelTaps(tap) + pair.y * sobelTaps(tap + 1);
    }
    alongRows[i] = (sums[0] << 16u) | sums[1];
  }
  workgroupBarrier();

  for (var i = i32(lane); i < SPAN * SPAN; i += 256) {
    var gradient = vec2i();
    for (var tap = 0; tap < aperture; tap++) {
      let sums = alongRows[i + tap * SPAN];
      gradient += vec2i(sums >> 16u, sums & 0xffff) * sobelTaps(tap).yx;
    }
    tileGradients[i] =
      select(vec2i(), gradient, inside(origin + vec2i(i % SPAN, i / SPAN)));
  }
  workgroupBarrier();

  for (var pixel = lane; pixel < TILE * TILE; pixel += 256u) {
    let at = vec2u(pixel % TILE, pixel / TILE);
    let i = i32((at.y + 1u) * SPAN + at.x + 1u);
    let strength = strengthOf(tileGradients[i]);
    let grade = gradeOf(strength);
    if grade == 0u { continue; }
    let along = stepAlong(tileGradients[i]);
    let offset = along.y * SPAN + along.x;
    let behind = strengthOf(tileGradients[i - offset]);
    let ahead = strengthOf(tileGradients[i + offset]);
    if !isPeak(strength, behind, ahead, along) { continue; }
    let cell = at.y / 8u * (TILE / 4) + at.x / 4u;
    let bit = 1u << (at.y % 8u * 4u + at.x % 4u);
    atomicOr(&tileBits[cell][0], bit);
    if grade == STRONG { atomicOr(&tileBits[cell][1], bit); }
  }
  workgroupBarrier();

  if lane < TILE * TILE / 32 {
    let cell = group.xy * vec2u(TILE / 4, TILE / 8) +
      vec2u(lane % (TILE / 4), lane / (TILE / 4));
    storeCell(
      cell, atomicLoad(&tileBits[lane][0]), atomicLoad(&tileBits[lane][1]),
    );
  }
}

// ---- Hysteresis. A thread looks at one cell, and finds from none to five
// contacts. They go through a queue, so that the group shares the work evenly.

const WIDE = 32u;
const HIGH = 4u;

struct Contact { lane: u32, pixels: u32 } // lane << 3 | the neighbour's number

var<workgroup> queue: array<Contact, 5 * WIDE * HIGH>;
var<workgroup> queueLength: atomic<u32>;

fn cellOf(group: vec3u, lane: u32) -> vec2u {
  return group.xy * vec2u(WIDE, HIGH) + vec2u(lane % WIDE, lane / WIDE);
}

@compute @workgroup_size(WIDE * HIGH)
fn link(
  @builtin(workgroup_id) group: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let contacts = contactsOf(cellOf(group, lane));
  for (var i = 0u; i < 5u; i++) {
    if contacts[i] == 0u { continue; }
    queue[atomicAdd(&queueLength, 1u)] = Contact((lane << 3u) | i, contacts[i]);
  }
  workgroupBarrier();
  let count = atomicLoad(&queueLength);
  for (var at = lane; at < count; at += WIDE * HIGH) {
    let owner = queue[at].lane;
    linkContact(cellOf(group, owner >> 3u), owner & 7u, queue[at].pixels);
  }
}

// ---- Bits to bytes. If the width is divisible by 4, each row of a cell is a
// word of the output.

@compute @workgroup_size(WIDE, HIGH)
fn writeCells(@builtin(global_invocation_id) id: vec3u) {
  if !isCell(id.xy) { return; }
  let edges = edgesOf(id.xy);
  for (var row = 0u; row < 8u; row++) {
    let y = 8u * id.y + row;
    let bytes = hip_convert_U8_U1(edges >> (4u * row)).x;
    if y < params.size.y { out_edges[y * grid.cellsWide + id.x] = bytes; }
  }
}

// Otherwise words straddle cells. So the bits are stored first, and then a
// thread gathers 16 pixels.

@group(0) @binding(13) var<storage, read_write> settled: array<u32>;
@group(0) @binding(14) var<storage, read_write> out_edges__wide: array<vec4u>;

@compute @workgroup_size(WIDE, HIGH)
fn settle(@builtin(global_invocation_id) id: vec3u) {
  if isCell(id.xy) { settled[indexOf(id.xy)] = edgesOf(id.xy); }
}

@compute @workgroup_size(256)
fn writeSettled(at: Invocation) {
  let index = threadIndex(at, 256u);
  let width = params.size.x;
  var x = 16u * index % width;
  var y = 16u * index / width;
  if y >= params.size.y { return; }
  var bits = 0u;
  for (var filled = 0u; filled < 16u && y < params.size.y;) {
    let row = settled[indexOf(vec2u(x / 4u, y / 8u))] >> (y % 8u * 4u);
    bits |= ((row & 0xfu) >> (x % 4u)) << filled;
    let count = min(4u - x % 4u, width - x);
    filled += count;
    x += count;
    if x == width { x = 0u; y++; }
  }
  out_edges__wide[index] =
    vec4u(hip_convert_U8_U1(bits), hip_convert_U8_U1(bits >> 8u));
}

@compute @workgroup_size(256)
fn showStages(at: Invocation) {
  writeStages(threadIndex(at, 256u), views != 0u);
}
