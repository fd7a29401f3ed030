// Storing plain rows that can start inside a word. A group lays its patches out as lines, and stores those word by word.

import package::detile::addresses::{ACROSS, DOWN, Thread, params, rowAddress};
import package::detile::shuffle::Patch;
import package::detile::unaligned::storeLinearPart;

// A row of the group's bytes, behind one spare word.
const LINE_WORDS = 4u * ACROSS + 1u;
var<workgroup> lines: array<u32, 4u * DOWN * LINE_WORDS + 1u>;

fn putRows(at: Thread, rows: Patch) {
  for (var i = 0u; i < 16u; i++) {
    lines[(4u * at.local.y + i / 4u) * LINE_WORDS + 1u + 4u * at.local.x + i % 4u] = rows[i / 4u][i % 4u];
  }
}

// A barrier must come between this and putRows.
fn storeLines(at: Thread, lane: u32) {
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
