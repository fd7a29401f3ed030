// Moves one mip level between tiled order and plain rows.
//
// Every layout here is linear over GF(2), so an address splits into a part for the column and a
// part for the row, which the host lists:
//
//     address = row.start + (column ^ row.term)
//
// A thread moves a patch of 16 bytes by 4 rows: see shuffle.wgsl. What does not fit that goes a byte at a time.

//! let plainAligned = rowBytes % 16 == 0
//! let tiledAligned = tiledAlignment == 16
//! let across = ceil(rowBytes / 16 / ACROSS)
//! let down = ceil(rows / 4 / DOWN)
//! if direction == DETILE
//!   pass detileAligned: across, down, layers if alignment == 16
//!   pass detileShifted: across, down, layers if fitsPatches && plainAligned && !tiledAligned
//!   pass detileAnywhere: across, down, layers if fitsPatches && !plainAligned
//!   pass detileBytes: ceil(linearBytes / 256) if !fitsPatches
//! end
//! if direction == TILE
//!   clear out_tiled if !has_tiled && !coversOutput
//!   copy in_tiled to out_tiled if has_tiled && !coversOutput
//!   let patches = fitsPatches && tiledAlignment >= 4
//!   pass tileVectors: across, down, layers if patches && tiledAligned
//!   pass tileWords: across, down, layers if patches && !tiledAligned
//!   let wholeBytes = select(0, rowBytes - rowBytes % 16, patches)
//!   let wholeRows = rows - rows % 4
//!   let fringeBytes = rows * rowBytes - wholeRows * wholeBytes
//!   pass tileFringe: ceil(layers * fringeBytes / 256) if fringeBytes > 0
//! end
//! pass listAddresses: ceil(columns / 32), ceil(rows / 8), layers if want_address

import package::detile::bytes::{loadTiledByte, storeTiledByte};
import package::detile::shuffle::{Patch, runStart, shuffle};
import package::detile::unaligned::{in_linear__vectors, loadLinear, loadTiled, storeLinearPart};
import package::lib::dispatch::{Invocation, threadIndex};

const DETILE = 0;
const TILE = 1;

struct Params {
  columns: u32,
  rows: u32, // of one layer
  rowBytes: u32,
  linearBytes: u32,
  elementShift: u32, // log2 of the bytes in an element
  byteOffset: u32,
  plainAligned: u32,
  tiledAligned: u32,
  stackShift: u32, // log2 of the patches, one above the other, that lie together in memory
}

struct Fringe { wholeBytes: u32, wholeRows: u32, fringeBytes: u32, layers: u32 }

struct Row {
  start: u32, // of its row of blocks
  term: u32,  // from y, the layer and the pipe/bank scramble
}

// Whatever follows two underscores is ignored, so one field can be declared under two types.
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(3) var<storage> in_columnOffsets: array<u32>;
@group(0) @binding(4) var<storage> in_rowOffsets: array<Row>;
@group(0) @binding(5) var<uniform> fringe: Fringe;
@group(0) @binding(9) var<storage, read_write> out_linear__vectors: array<vec4u>;
@group(0) @binding(10) var<storage, read_write> out_tiled: array<u32>;
@group(0) @binding(11) var<storage, read_write> out_tiled__vectors: array<vec4u>;
@group(0) @binding(12) var<storage, read_write> out_address: array<u32>;

// Where byte `byte` of a row lies in the tiled file. Rows count on through the layers.
fn addressOf(byte: u32, rowIndex: u32) -> u32 {
  let row = in_rowOffsets[rowIndex];
  let inElement = byte & ((1u << params.elementShift) - 1u);
  return row.start + (in_columnOffsets[byte >> params.elementShift] ^ row.term) + inElement;
}

// A workgroup has ACROSS × DOWN threads: one for each patch, and as many as a row of them has words.
const ACROSS = 16u;
const DOWN = 4u;

struct Thread {
  @builtin(global_invocation_id) id: vec3u,
  @builtin(local_invocation_id) local: vec3u,
}

// Where one run of the patch at (x, y, layer) is stored.
fn runAddress(place: vec3u, run: u32) -> u32 {
  let start = runStart(run);
  return addressOf(16u * place.x + start.x, place.z * params.rows + min(4u * place.y + start.y, params.rows - 1u));
}

// Where one row of it lies among the plain rows. Past the bottom, that is the last row.
fn rowAddress(place: vec3u, row: u32) -> u32 {
  return (place.z * params.rows + min(4u * place.y + row, params.rows - 1u)) * params.rowBytes + 16u * place.x;
}

fn touchesImage(place: vec3u) -> bool {
  return 16u * place.x < params.rowBytes && 4u * place.y < params.rows;
}

// ---- Tiled to plain

fn loadRows(place: vec3u, aligned: bool) -> Patch {
  var runs: Patch;
  for (var run = 0u; run < 4u; run++) { runs[run] = loadTiled(runAddress(place, run), aligned); }
  return shuffle(runs, true);
}

// Behind an `if` each load would wait for the store before it. So rows past the bottom are stored
// too, over the last row, and before it.
fn detilePatch(place: vec3u, aligned: bool) {
  if !touchesImage(place) { return; }
  let rows = loadRows(place, aligned);
  for (var i = 0u; i < 4u; i++) { out_linear__vectors[rowAddress(place, 3u - i) / 16u] = rows[3u - i]; }
}

@compute @workgroup_size(ACROSS, DOWN)
fn detileAligned(at: Thread) {
  detilePatch(at.id, true);
}

// For a surface behind a header of any length.
@compute @workgroup_size(ACROSS, DOWN)
fn detileShifted(at: Thread) {
  detilePatch(at.id, false);
}

// A row of the group's bytes, behind one spare word.
const LINE_WORDS = 4u * ACROSS + 1u;
var<workgroup> lines: array<u32, 4u * DOWN * LINE_WORDS + 1u>;

// Rows can start inside a word. The group lays its patches out as lines, and stores those word by word.
@compute @workgroup_size(ACROSS, DOWN)
fn detileAnywhere(at: Thread, @builtin(local_invocation_index) lane: u32) {
  if touchesImage(at.id) {
    var rows: Patch;
    if params.tiledAligned != 0u { rows = loadRows(at.id, true); } else { rows = loadRows(at.id, false); }
    for (var i = 0u; i < 16u; i++) {
      lines[(4u * at.local.y + i / 4u) * LINE_WORDS + 1u + 4u * at.local.x + i % 4u] = rows[i / 4u][i % 4u];
    }
  }
  workgroupBarrier();

  let corner = at.id - at.local;
  for (var line = 0u; line < 4u * DOWN; line++) { storeWordOfLine(corner, line, lane); }
  if lane < 4u * DOWN { storeWordOfLine(corner, lane, 4u * ACROSS); }
}

fn storeWordOfLine(corner: vec3u, line: u32, word: u32) {
  let start = rowAddress(corner, line);
  let shift = 8u * (start % 4u);
  let i = line * LINE_WORDS + word;
  let value = (lines[i + 1u] << shift) | ((lines[i] >> 1u) >> (31u - shift));
  // The line's first and last words are shared with its neighbours.
  let bitsLeft = i32(8u * min(16u * ACROSS, params.rowBytes - 16u * corner.x) + shift) - i32(32u * word);
  let mask = select(~0u, ~0u << shift, word == 0u) & (~0u >> u32(32 - min(bitsLeft, 32)));
  if bitsLeft > 0 && 4u * corner.y + line < params.rows { storeLinearPart(start / 4u + word, value, mask); }
}

// For a Morton block that is smaller than a patch.
@compute @workgroup_size(256)
fn detileBytes(at: Invocation) {
  let index = threadIndex(at, 256u);
  if index >= params.linearBytes { return; }
  let byte = loadTiledByte(addressOf(index % params.rowBytes, index / params.rowBytes));
  storeLinearPart(index / 4u, byte * 0x01010101u, 0xffu << (index % 4u * 8u));
}

// ---- Plain to tiled

// Stores are fast if those of one turn lie together in memory. So a group trades its runs, and each
// turn stores whole patches, in a block as tall as this layout likes. Spare places keep banks apart.
const ROW_ROOM = ACROSS + 1u;
var<workgroup> traded: array<array<vec4u, DOWN * ROW_ROOM + 6u>, 4>;

// The run that a thread stores in a turn: its patch in the group, and which of the four.
fn runOfTurn(lane: u32, turn: u32) -> vec3u {
  let order = (turn * ACROSS * DOWN + lane) / 4u;
  let inBlock = order & ((1u << params.stackShift) - 1u);
  let block = order >> params.stackShift;
  return vec3u(block % ACROSS, ((block / ACROSS) << params.stackShift) + inBlock, lane % 4u);
}

struct Stores { addresses: array<u32, 4>, runs: Patch }
const NOWHERE = ~0u;

fn loadPlainRows(place: vec3u, aligned: bool) -> Patch {
  var rows: Patch;
  for (var row = 0u; row < 4u; row++) { rows[row] = loadLinear(rowAddress(place, row), aligned); }
  return rows;
}

// Threads past the whole patches load the first, since their neighbours wait at a barrier, and store nothing.
fn runsToStore(at: Thread) -> Stores {
  let wholePatches = vec2u(params.rowBytes / 16u, params.rows / 4u);
  let own = vec3u(select(vec2u(), at.id.xy, at.id.xy < wholePatches), at.id.z);
  var stores: Stores;
  let lane = at.local.y * ACROSS + at.local.x;
  for (var turn = 0u; turn < 4u; turn++) {
    let run = runOfTurn(lane, turn);
    let place = at.id - at.local + vec3u(run.xy, 0u);
    stores.addresses[turn] = select(NOWHERE, runAddress(place, run.z), all(place.xy < wholePatches));
  }
  var rows: Patch;
  if params.plainAligned != 0u { rows = loadPlainRows(own, true); } else { rows = loadPlainRows(own, false); }
  let runs = shuffle(rows, false);
  for (var i = 0u; i < 4u; i++) { traded[i][at.local.y * ROW_ROOM + at.local.x] = runs[i]; }
  workgroupBarrier();
  for (var turn = 0u; turn < 4u; turn++) {
    let run = runOfTurn(lane, turn);
    stores.runs[turn] = traded[run.z][run.y * ROW_ROOM + run.x];
  }
  return stores;
}

@compute @workgroup_size(ACROSS, DOWN)
fn tileVectors(at: Thread) {
  let stores = runsToStore(at);
  for (var i = 0u; i < 4u; i++) {
    if stores.addresses[i] != NOWHERE { out_tiled__vectors[stores.addresses[i] / 16u] = stores.runs[i]; }
  }
}

@compute @workgroup_size(ACROSS, DOWN)
fn tileWords(at: Thread) {
  let stores = runsToStore(at);
  for (var i = 0u; i < 16u; i++) {
    let address = stores.addresses[i / 4u];
    if address != NOWHERE { out_tiled[address / 4u + i % 4u] = stores.runs[i / 4u][i % 4u]; }
  }
}

// The bytes outside whole patches: those to their right, and then the rows below them.
@compute @workgroup_size(256)
fn tileFringe(at: Invocation) {
  let layer = threadIndex(at, 256u) / fringe.fringeBytes;
  let index = threadIndex(at, 256u) % fringe.fringeBytes;
  if layer >= fringe.layers { return; }
  let right = params.rowBytes - fringe.wholeBytes;
  var place = vec2u(fringe.wholeBytes + index % right, index / right);
  if index >= right * fringe.wholeRows {
    let below = index - right * fringe.wholeRows;
    place = vec2u(below % params.rowBytes, fringe.wholeRows + below / params.rowBytes);
  }
  let row = layer * params.rows + place.y;
  let source = row * params.rowBytes + place.x;
  let word = in_linear__vectors[source / 16u][source / 4u % 4u];
  storeTiledByte(addressOf(place.x, row), (word >> (source % 4u * 8u)) & 0xffu);
}

// For the Memory order panel only.
@compute @workgroup_size(32, 8)
fn listAddresses(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= params.columns || id.y >= params.rows { return; }
  let row = id.z * params.rows + id.y;
  out_address[row * params.columns + id.x] = addressOf(id.x << params.elementShift, row) - params.byteOffset;
}
