// Moves one mip level between tiled order and plain rows, 16 bytes a thread.
//
// Every layout here is linear over GF(2), so an address splits into a part for the column and a
// part for the row, which the host lists:
//
//     address = row.start + (column ^ row.term)
//
// Most layouts keep 16 bytes of a row together, and then a thread is one load and one store.
// `runBytes` says how many stay together, and `alignment` what every row and block starts on.

//! let vectors = alignment == 16
//! if direction == DETILE
//!   pass detileVectors: ceil(rowBytes / 16 / ACROSS), ceil(rows / DOWN), layers if vectors
//!   pass detileRagged: ceil(linearBytes / 16 / 256) if !vectors
//! end
//! if direction == TILE
//!   let wholeRuns = vectors && runBytes == 16
//!   let words = !wholeRuns && alignment >= 4 && runBytes >= 4
//!   clear out_tiled if !has_tiled && !coversOutput
//!   copy in_tiled to out_tiled if has_tiled && !coversOutput
//!   pass tileVectors: ceil(rowBytes / 16 / ACROSS), ceil(rows / DOWN), layers if wholeRuns
//!   pass tileWords: ceil(rowBytes / 4 / 32), ceil(rows / 8), layers if words
//!   pass tileBytes: ceil(linearBytes / 256) if !wholeRuns && !words
//! end
//! pass listAddresses: ceil(columns / 32), ceil(rows / 8), layers if want_address

import package::detile::bytes::{in_tiled, loadTiledByte, storeTiledByte};
import package::lib::dispatch::{Invocation, threadIndex};

const DETILE = 0;
const TILE = 1;

// A workgroup covers a patch, not a line: neighbours in memory are often in the next row.
const ACROSS = 16;
const DOWN = 16;

struct Params {
  columns: u32,
  rows: u32, // of one layer
  rowBytes: u32,
  linearBytes: u32,
  elementShift: u32, // log2 of the bytes in an element
  runBytes: u32,
  alignment: u32,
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
@group(0) @binding(8) var<storage, read_write> out_linear: array<vec4u>;
@group(0) @binding(9) var<storage, read_write> out_tiled: array<u32>;
@group(0) @binding(10) var<storage, read_write> out_tiled__vectors: array<vec4u>;
@group(0) @binding(11) var<storage, read_write> out_address: array<u32>;

// Where byte `byte` of a row lies in the tiled file. Rows count on through the layers.
fn addressOf(byte: u32, rowIndex: u32) -> u32 {
  let row = in_rowOffsets[rowIndex];
  let inElement = byte & ((1u << params.elementShift) - 1u);
  return row.start + (in_columnOffsets[byte >> params.elementShift] ^ row.term) + inElement;
}

// A word of a row, where rows are aligned but runs may be shorter than a word.
fn gatherWord(byte: u32, row: u32) -> u32 {
  let first = addressOf(byte, row);
  if params.runBytes >= 4u { return in_tiled[first / 4u]; }
  let third = addressOf(byte + 2u, row);
  if params.runBytes == 2u {
    let low = extractBits(in_tiled[first / 4u], first % 4u * 8u, 16u);
    return low | ((in_tiled[third / 4u] >> (third % 4u * 8u)) << 16u);
  }
  return loadTiledByte(first) | (loadTiledByte(addressOf(byte + 1u, row)) << 8u) |
    (loadTiledByte(third) << 16u) | (loadTiledByte(addressOf(byte + 3u, row)) << 24u);
}

@compute @workgroup_size(ACROSS, DOWN)
fn detileVectors(@builtin(global_invocation_id) id: vec3u) {
  let byte = 16u * id.x;
  if byte >= params.rowBytes || id.y >= params.rows { return; }
  let row = id.z * params.rows + id.y;
  var moved: vec4u;
  if params.runBytes == 16u {
    moved = in_tiled__vectors[addressOf(byte, row) / 16u];
  } else {
    for (var i = 0u; i < 4u; i++) { moved[i] = gatherWord(byte + 4u * i, row); }
  }
  out_linear[(row * params.rowBytes + byte) / 16u] = moved;
}

// Rows of any length, at any offset. A thread's 16 bytes may run on into the next rows.
@compute @workgroup_size(256)
fn detileRagged(at: Invocation) {
  let index = threadIndex(at, 256u);
  if 16u * index >= params.linearBytes { return; }
  var row = 16u * index / params.rowBytes;
  var byte = 16u * index - row * params.rowBytes;
  var moved: vec4u;
  for (var i = 0u; i < 4u; i++) {
    if params.alignment == 4u {
      moved[i] = gatherWord(byte, row);
      byte += 4u;
      if byte == params.rowBytes { byte = 0u; row++; }
      continue;
    }
    for (var shift = 0u; shift < 32u; shift += 8u) {
      moved[i] |= loadTiledByte(addressOf(byte, row)) << shift;
      byte++;
      if byte == params.rowBytes { byte = 0u; row++; }
    }
  }
  out_linear[index] = moved;
}

@compute @workgroup_size(ACROSS, DOWN)
fn tileVectors(@builtin(global_invocation_id) id: vec3u) {
  let byte = 16u * id.x;
  if byte >= params.rowBytes || id.y >= params.rows { return; }
  let row = id.z * params.rows + id.y;
  out_tiled__vectors[addressOf(byte, row) / 16u] = in_linear__vectors[(row * params.rowBytes + byte) / 16u];
}

@compute @workgroup_size(32, 8)
fn tileWords(@builtin(global_invocation_id) id: vec3u) {
  let byte = 4u * id.x;
  if byte >= params.rowBytes || id.y >= params.rows { return; }
  let row = id.z * params.rows + id.y;
  out_tiled[addressOf(byte, row) / 4u] = in_linear[(row * params.rowBytes + byte) / 4u];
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
