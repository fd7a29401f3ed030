// Detiling as SharpEmu's kernel does it: a thread moves one word, and finds it
// with divisions and one of two kinds of table. Tables count elements, not
// bytes.
//
// The original stops at whole words and level 0. The layer term, the mip tail,
// the byte-sized paths and the way back are added here. The older consoles'
// layouts that its formula cannot describe go an element at a time, through
// elements.wgsl.

//! let wordwise = bytesPerElement >= 4 && levelStart % 4 == 0
//! let wordsPerElement = bytesPerElement / 4
//! let across = ceil(columns / 32)
//! let wordsAcross = ceil(columns * wordsPerElement / 32)
//! let down = ceil(rows / 8)
//! if direction == TILE
//!   clear out_tiled if !has_tiled
//!   copy in_tiled to out_tiled if has_tiled
//! end
//! if !plainBlocks
//!   pass detileByTable: ceil(linearBytes / 4 / 256) if direction == DETILE
//!   pass tileByTable: ceil(linearBytes / 256) if direction == TILE
//!   pass listByTable: across, down, layers if want_address
//! end
//! if plainBlocks && direction == DETILE
//!   pass detileWords: wordsAcross, down, layers if wordwise
//!   pass detileBytes: ceil(linearBytes / 4 / 256) if !wordwise
//! end
//! if plainBlocks && direction == TILE
//!   pass tileWords: wordsAcross, down, layers if wordwise
//!   pass tileBytes: ceil(linearBytes / 256) if !wordwise
//! end
//! pass listAddresses: across, down, layers if plainBlocks && want_address

import package::detile::bytes::{in_tiled, loadTiledByte, storeTiledByte};
import package::detile::elements::{detileWord, listAddress, tileByte};
import package::lib::dispatch::{Invocation, threadIndex};

const DETILE = 0;
const TILE = 1;

struct Params {
  columns: u32,
  rows: u32,
  bytesPerElement: u32,
  linearBytes: u32,
  blockWidth: u32,
  blockHeight: u32,
  blockElements: u32,
  blocksPerRow: u32,
  xMask: u32, // a term repeats after mask + 1 coordinates
  yMask: u32,
  tailX: u32,
  tailY: u32,
  layerBytes: u32,
  levelStart: u32,
  useBlockTable: u32,
}

@group(0) @binding(10) var<uniform> params: Params;
@group(0) @binding(13) var<storage> in_xTerms: array<u32>;
@group(0) @binding(14) var<storage> in_yTerms: array<u32>;
@group(0) @binding(15) var<storage> in_layerTerms: array<u32>;
@group(0) @binding(16) var<storage> in_blockTable: array<u32>;
@group(0) @binding(17) var<storage> in_linear: array<u32>;
@group(0) @binding(18) var<storage, read_write> out_linear: array<u32>;
@group(0) @binding(19) var<storage, read_write> out_tiled: array<u32>;
@group(0) @binding(20) var<storage, read_write> out_address: array<u32>;

// The byte at which an element starts in the tiled file.
fn addressOf(x: u32, y: u32, layer: u32) -> u32 {
  let at = vec2u(x + params.tailX, y + params.tailY);
  let block =
    at.y / params.blockHeight * params.blocksPerRow + at.x / params.blockWidth;
  var inBlock: u32;
  if params.useBlockTable != 0u {
    // BlockTable: the equation multiplied out. Right only if no mask reaches
    // past the block.
    let row = at.y % params.blockHeight;
    inBlock = in_blockTable[row * params.blockWidth + at.x % params.blockWidth];
  } else {
    // ExactXor: the equation is linear over GF(2), so each coordinate has a
    // term of its own.
    inBlock = in_xTerms[at.x & params.xMask] ^ in_yTerms[at.y & params.yMask];
  }
  let element = block * params.blockElements + (inBlock ^ in_layerTerms[layer]);
  return params.levelStart + layer * params.layerBytes +
    element * params.bytesPerElement;
}

struct Word {
  inside: bool,
  linear: u32,
  tiled: u32,
}

// The grid is as wide as a row has words.
fn wordOf(id: vec3u) -> Word {
  let wordsPerElement = params.bytesPerElement / 4u;
  let x = id.x / wordsPerElement;
  let word = id.x - x * wordsPerElement;
  let element = (id.z * params.rows + id.y) * params.columns + x;
  let inside = x < params.columns && id.y < params.rows;
  return Word(
    inside, element * wordsPerElement + word,
    addressOf(x, id.y, id.z) / 4u + word,
  );
}

@compute @workgroup_size(32, 8)
fn detileWords(@builtin(global_invocation_id) id: vec3u) {
  let word = wordOf(id);
  if word.inside { out_linear[word.linear] = in_tiled[word.tiled]; }
}

@compute @workgroup_size(32, 8)
fn tileWords(@builtin(global_invocation_id) id: vec3u) {
  let word = wordOf(id);
  if word.inside { out_tiled[word.tiled] = in_linear[word.linear]; }
}

// Where a byte of the plain rows lies in the tiled file.
fn addressOfByte(index: u32) -> u32 {
  let element = index / params.bytesPerElement;
  let row = element / params.columns;
  let start =
    addressOf(element % params.columns, row % params.rows, row / params.rows);
  return start + index % params.bytesPerElement;
}

@compute @workgroup_size(256)
fn detileBytes(at: Invocation) {
  let first = 4u * threadIndex(at, 256u);
  if first >= params.linearBytes { return; }
  var word = 0u;
  for (var i = 0u; i < min(4u, params.linearBytes - first); i++) {
    word |= loadTiledByte(addressOfByte(first + i)) << (8u * i);
  }
  out_linear[first / 4u] = word;
}

@compute @workgroup_size(256)
fn tileBytes(at: Invocation) {
  let index = threadIndex(at, 256u);
  if index >= params.linearBytes { return; }
  storeTiledByte(
    addressOfByte(index), (in_linear[index / 4u] >> (index % 4u * 8u)) & 0xffu,
  );
}

// For the Memory order panel only.
@compute @workgroup_size(32, 8)
fn listAddresses(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= params.columns || id.y >= params.rows { return; }
  let element = (id.z * params.rows + id.y) * params.columns + id.x;
  out_address[element] = addressOf(id.x, id.y, id.z);
}

@compute @workgroup_size(256)
fn detileByTable(at: Invocation) { detileWord(threadIndex(at, 256u)); }

@compute @workgroup_size(256)
fn tileByTable(at: Invocation) { tileByte(threadIndex(at, 256u)); }

@compute @workgroup_size(32, 8)
fn listByTable(@builtin(global_invocation_id) id: vec3u) { listAddress(id); }
