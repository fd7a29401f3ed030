// Moving one byte of the plain rows at a time. This is slow, but serves every
// layout, size and offset.

import package::detile::addresses::{addressOf, params};
import package::detile::packing::{highFirst, swapMask, unitBits};

@group(2) @binding(0) var<storage> in_tiled__words: array<u32>;
@group(2) @binding(1) var<storage> in_linear__words: array<u32>;
@group(2) @binding(2) var<storage, read_write> out_linear__words: array<u32>;
@group(2) @binding(3)
var<storage, read_write> out_tiled__bits: array<atomic<u32>>;
@group(2) @binding(4) var<storage, read_write> out_address__list: array<u32>;

// Where a plain byte is stored. For a 4-bit element, that is half of the byte.
struct Place {
  byte: u32,
  shift: u32, // in its word
  mask: u32,
}

fn placeOf(index: u32) -> Place {
  var inRow = index % params.rowBytes;
  // addressOf counts 4 bytes an element.
  if unitBits == 24u { inRow += inRow / 3u; }
  let address = addressOf(inRow, index / params.rowBytes);
  let unswapped = select(address, address / 2u, unitBits == 4u);
  let byte = params.byteOffset + ((unswapped - params.byteOffset) ^ swapMask);
  if unitBits != 4u { return Place(byte, 8u * (byte % 4u), 0xffu); }
  return Place(
    byte, 8u * (byte % 4u) + 4u * ((address % 2u) ^ u32(highFirst)), 0xfu,
  );
}

// A word of the plain rows. Past their end it is zeros.
fn plainWord(index: u32) -> u32 {
  var word = 0u;
  for (var i = 0u; i < 4u; i++) {
    let place = placeOf(min(4u * index + i, params.linearBytes - 1u));
    let byte = (in_tiled__words[place.byte / 4u] >> place.shift) & place.mask;
    word |= select(0u, byte, 4u * index + i < params.linearBytes) << (8u * i);
  }
  return word;
}

fn detileWord(index: u32) {
  if 4u * index < params.linearBytes {
    out_linear__words[index] = plainWord(index);
  }
}

// Other threads own the rest of the stored word, so each flips just the bits in
// which its part differs.
fn tileByte(index: u32) {
  if index >= params.linearBytes { return; }
  let place = placeOf(index);
  let value = in_linear__words[index / 4u] >> (8u * (index % 4u));
  let word = &out_tiled__bits[place.byte / 4u];
  atomicXor(
    word,
    (atomicLoad(word) ^ (value << place.shift)) & (place.mask << place.shift),
  );
}

// Notes where an element's first byte is in the file.
fn listAddress(id: vec3u) {
  if id.x >= params.columns || id.y >= params.rows { return; }
  let element = (id.z * params.rows + id.y) * params.columns + id.x;
  out_address__list[element] =
    placeOf(element * (params.rowBytes / params.columns)).byte;
}
