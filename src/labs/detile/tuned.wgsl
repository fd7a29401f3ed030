// Moves one mip level between tiled order and plain rows.
//
// Every layout here is linear over GF(2), so an address splits into a part for the column and a
// part for the row, which the host lists:
//
//     address = row.start + (column ^ row.term)
//
// `alignment` says what all rows and blocks start on. With 16 a thread moves whole vectors (see
// patches.wgsl), with 4 words, and otherwise single bytes.

//! let vectors = alignment == 16 && (direction == DETILE || runBytes == 16 || rows % 4 == 0)
//! let words = !vectors && alignment >= 4 && runBytes >= 4
//! let across = ceil(rowBytes / 16 / ACROSS / EACH)
//! if direction == DETILE
//!   pass detileVectors: across, ceil(rows / DOWN), layers if vectors
//!   pass detileWords: ceil(rowBytes / 4 / 128), ceil(rows / ROWS), layers if words
//!   pass detileBytes: ceil(linearBytes / 4 / 256) if !vectors && !words
//! end
//! if direction == TILE
//!   clear out_tiled if !has_tiled && !coversOutput
//!   copy in_tiled to out_tiled if has_tiled && !coversOutput
//!   pass tileVectors: across, ceil(rows / DOWN), layers if vectors
//!   pass tileWords: ceil(rowBytes / 4 / 16), ceil(rows / ROWS / 8), layers if words
//!   pass tileBytes: ceil(linearBytes / 256) if !vectors && !words
//! end
//! pass listAddresses: ceil(columns / 32), ceil(rows / 8), layers if want_address

import package::detile::bytes::{in_tiled, loadTiledByte, storeTiledByte};
import package::detile::patches::{ACROSS, DOWN, EACH, runStart, trade};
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
}

struct Row {
  start: u32, // of its row of blocks
  term: u32,  // from y, the layer and the pipe/bank scramble
}

// Whatever follows two underscores is ignored, so one field can be declared under two types.
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(3) var<storage> in_columnOffsets: array<u32>;
@group(0) @binding(4) var<storage> in_rowOffsets: array<Row>;
@group(0) @binding(5) var<storage> in_tiled__vectors: array<vec4u>;
@group(0) @binding(6) var<storage> in_linear: array<u32>;
@group(0) @binding(7) var<storage> in_linear__vectors: array<vec4u>;
@group(0) @binding(8) var<storage, read_write> out_linear: array<u32>;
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

fn inside(byte: u32, y: u32) -> bool {
  return byte < params.rowBytes && y < params.rows;
}

// ---- Vectors. A thread has one row of its patch on the plain side, and one run on the tiled side.

struct Vectors {
  @builtin(workgroup_id) group: vec3u,
  @builtin(local_invocation_id) thread: vec3u,
}

struct Place {
  inside: bool,
  plain: u32, // both count vectors
  stored: u32,
}

fn placeOf(at: Vectors, i: u32) -> Place {
  let byte = 16u * ((at.group.x * EACH + i) * ACROSS + at.thread.x);
  let y = at.group.y * DOWN + at.thread.y;
  let row = at.group.z * params.rows + y;
  let start = runStart(y % 4u);
  let stored = addressOf(byte + start.x, row - y % 4u + start.y);
  return Place(inside(byte, y), (row * params.rowBytes + byte) / 16u, stored / 16u);
}

// Threads past the edge load from wherever, since their neighbours wait at a barrier, and store nothing.
@compute @workgroup_size(ACROSS, DOWN)
fn detileVectors(at: Vectors) {
  var runs: array<vec4u, EACH>;
  for (var i = 0u; i < EACH; i++) { runs[i] = in_tiled__vectors[placeOf(at, i).stored]; }
  let rows = trade(runs, at.thread.xy, true);
  for (var i = 0u; i < EACH; i++) {
    let place = placeOf(at, i);
    if place.inside { out_linear__vectors[place.plain] = rows[i]; }
  }
}

@compute @workgroup_size(ACROSS, DOWN)
fn tileVectors(at: Vectors) {
  var places: array<Place, EACH>;
  var rows: array<vec4u, EACH>;
  for (var i = 0u; i < EACH; i++) {
    places[i] = placeOf(at, i);
    rows[i] = in_linear__vectors[places[i].plain];
  }
  let runs = trade(rows, at.thread.xy, false);
  for (var i = 0u; i < EACH; i++) {
    if places[i].inside { out_tiled__vectors[places[i].stored] = runs[i]; }
  }
}

// ---- Words. A thread moves one from each of several rows, and loads them all before it stores any.

const ROWS = 8u;

@compute @workgroup_size(128)
fn detileWords(@builtin(global_invocation_id) id: vec3u) {
  let byte = 4u * id.x;
  let top = id.z * params.rows + id.y * ROWS;
  var words: array<u32, ROWS>;
  for (var i = 0u; i < ROWS; i++) { words[i] = in_tiled[addressOf(byte, top + i) / 4u]; }
  for (var i = 0u; i < ROWS; i++) {
    if inside(byte, id.y * ROWS + i) { out_linear[((top + i) * params.rowBytes + byte) / 4u] = words[i]; }
  }
}

// Neighbours in memory are often in the next row, so here a thread's rows are 8 apart.
@compute @workgroup_size(16, 8)
fn tileWords(@builtin(global_invocation_id) id: vec3u) {
  let byte = 4u * id.x;
  let y = (id.y & ~7u) * ROWS + id.y % 8u;
  var words: array<u32, ROWS>;
  var addresses: array<u32, ROWS>;
  for (var i = 0u; i < ROWS; i++) {
    let row = id.z * params.rows + y + 8u * i;
    words[i] = in_linear[(row * params.rowBytes + byte) / 4u];
    addresses[i] = addressOf(byte, row);
  }
  for (var i = 0u; i < ROWS; i++) {
    if inside(byte, y + 8u * i) { out_tiled[addresses[i] / 4u] = words[i]; }
  }
}

// ---- Bytes: rows of any length, at any offset.

// A thread's word may run on into the next rows.
@compute @workgroup_size(256)
fn detileBytes(at: Invocation) {
  let index = threadIndex(at, 256u);
  if 4u * index >= params.linearBytes { return; }
  var row = 4u * index / params.rowBytes;
  var byte = 4u * index - row * params.rowBytes;
  var word = 0u;
  for (var i = 0u; i < 4u; i++) {
    word |= loadTiledByte(addressOf(byte, row)) << (8u * i);
    byte++;
    if byte == params.rowBytes { byte = 0u; row++; }
  }
  out_linear[index] = word;
}

@compute @workgroup_size(256)
fn tileBytes(at: Invocation) {
  let index = threadIndex(at, 256u);
  if index >= params.linearBytes { return; }
  let byte = (in_linear[index / 4u] >> (index % 4u * 8u)) & 0xffu;
  storeTiledByte(addressOf(index % params.rowBytes, index / params.rowBytes), byte);
}

// For the Memory order panel only.
@compute @workgroup_size(32, 8)
fn listAddresses(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= params.columns || id.y >= params.rows { return; }
  let row = id.z * params.rows + id.y;
  out_address[row * params.columns + id.x] = addressOf(id.x << params.elementShift, row) - params.byteOffset;
}
