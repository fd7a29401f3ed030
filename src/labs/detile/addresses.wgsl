// Where bytes, runs and rows lie, on the tiled side and on the plain one.
//
// In every layout here an address splits into a part for the column and a part
// for the row, which the host lists:
//
//     address = row.start + (column ^ row.term)

import package::detile::packing::unitBits;
import package::detile::shuffle::runStart;

// On the Xbox 360, a row of small elements can start in the middle of a block.
override blocksWrap: bool;

struct Params {
  columns: u32,
  rows: u32, // of one layer
  rowBytes: u32,
  // The level as it is moved: with its padding, if tiling fills that too.
  movedRowBytes: u32,
  movedRows: u32,
  linearBytes: u32,
  elementShift: u32, // log2 of the bytes in an element, where 3 count as 4
  // From an element's first two bytes to its next two: 2, but 32 on the
  // GameCube.
  pairStride: u32,
  byteOffset: u32,
  plainAligned: u32,
  // Log2 of the patches, one above the other, that lie together in memory.
  stackShift: u32,
}

struct Row {
  start: u32, // of its row of blocks
  term: u32,  // from y, the layer and the pipe/bank scramble
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(3) var<storage> in_columnOffsets: array<u32>;
@group(0) @binding(4) var<storage> in_rowOffsets: array<Row>;
@group(3) @binding(0) var<storage> in_rowShifts: array<u32>;

// Where byte `byte` of a row lies in the tiled file, before any byte swap. Rows
// count on through the layers. For 4-bit elements the answer counts half bytes.
fn addressOf(byte: u32, rowIndex: u32) -> u32 {
  let row = in_rowOffsets[rowIndex];
  var column = byte >> params.elementShift;
  if blocksWrap { column += in_rowShifts[rowIndex]; }
  let units = in_columnOffsets[column] ^ row.term;
  if unitBits == 4u { return 2u * row.start + units; }
  let inElement = byte & ((1u << params.elementShift) - 1u);
  return row.start + units * (unitBits / 8u) + inElement % 2u +
    inElement / 2u * params.pairStride;
}

// A workgroup has ACROSS × DOWN threads: one for each patch, and as many as a
// row of them has words.
const ACROSS = 16u;
const DOWN = 4u;

struct Thread {
  @builtin(global_invocation_id) id: vec3u,
  @builtin(local_invocation_id) local: vec3u,
}

// Where one run of the patch at (x, y, layer) is stored.
fn runAddress(place: vec3u, run: u32) -> u32 {
  let start = runStart(run);
  // A run that starts past the right or the bottom holds nothing, so any
  // address will do.
  let byte = min(16u * place.x + start.x, params.movedRowBytes - 1u);
  let y = min(4u * place.y + start.y, params.movedRows - 1u);
  return addressOf(byte, place.z * params.rows + y);
}

// Where one row of it lies among the plain rows. Past the bottom, that is the
// last row.
fn rowAddress(place: vec3u, row: u32) -> u32 {
  let y = min(4u * place.y + row, params.rows - 1u);
  return (place.z * params.rows + y) * params.rowBytes + 16u * place.x;
}

fn touchesImage(place: vec3u) -> bool {
  return 16u * place.x < params.rowBytes && 4u * place.y < params.rows;
}
