// Elements of 3 bytes. A patch is 4 × 4 of them, so its rows and its runs are
// three words each. They are widened to four for the shuffle.
//
// Stores are fast if those of one turn lie together in memory. So a group lines
// its words up in the order in which they are stored, and each turn takes the
// next 64.

import package::detile::addresses::{ACROSS, DOWN, Thread, addressOf, params};
import package::detile::packing::swapBytes;
import package::detile::shuffle::{Patch, runStart, shuffle};

@group(2) @binding(7) var<storage> in_tiled__triples: array<u32>;
@group(2) @binding(8) var<storage> in_linear__triples: array<u32>;
@group(2) @binding(9) var<storage, read_write> out_linear__triples: array<u32>;
@group(2) @binding(10) var<storage, read_write> out_tiled__triples: array<u32>;

const THREADS = ACROSS * DOWN;
const NO_WORD = ~0u;

// Four pieces for each thread: the word at which each goes, and its three
// words.
var<workgroup> pieceStarts: array<u32, 4u * THREADS>;
var<workgroup> pieceWords: array<u32, 12u * THREADS>;

fn widen(words: vec3u) -> vec4u {
  return vec4u(
    words.x, (words.x >> 24u) | (words.y << 8u),
    (words.y >> 16u) | (words.z << 16u), words.z >> 8u,
  );
}

fn narrow(elements: vec4u) -> vec3u {
  let e = elements & vec4u(0xffffffu);
  return vec3u(
    e.x | (e.y << 24u), (e.y >> 8u) | (e.z << 16u), (e.z >> 16u) | (e.w << 8u),
  );
}

fn swapped(words: vec3u) -> vec3u {
  return swapBytes(words.xyzz).xyz;
}

// The words at which a patch's runs and rows start.
fn runWord(place: vec2u, run: u32) -> u32 {
  let start = runStart(run);
  return addressOf(16u * place.x + start.x, 4u * place.y + start.y) / 4u;
}

fn rowWord(place: vec2u, row: u32) -> u32 {
  return (4u * place.y + row) * (params.rowBytes / 4u) + 3u * place.x;
}

fn isInside(at: Thread) -> bool {
  return all(4u * at.id.xy < vec2u(params.columns, params.rows));
}

// Threads past the picture load the first patch, since their neighbours wait at
// a barrier, and store nothing.
fn placeToLoad(at: Thread) -> vec2u {
  return select(vec2u(), at.id.xy, isInside(at));
}

fn putPiece(at: Thread, piece: u32, start: u32, words: vec3u) {
  pieceStarts[piece] = select(NO_WORD, start, isInside(at));
  for (var i = 0u; i < 3u; i++) { pieceWords[3u * piece + i] = words[i]; }
}

fn detileTriplesOf(at: Thread, lane: u32) {
  let place = placeToLoad(at);
  var runs: Patch;
  for (var run = 0u; run < 4u; run++) {
    let word = runWord(place, run);
    runs[run] = widen(swapped(vec3u(
      in_tiled__triples[word],
      in_tiled__triples[word + 1u],
      in_tiled__triples[word + 2u],
    )));
  }
  let rows = shuffle(runs, true);
  for (var row = 0u; row < 4u; row++) {
    putPiece(
      at, (4u * at.local.y + row) * ACROSS + at.local.x, rowWord(place, row),
      narrow(rows[row]),
    );
  }
  workgroupBarrier();
  for (var turn = 0u; turn < 12u; turn++) {
    let i = turn * THREADS + lane;
    let start = pieceStarts[i / 3u];
    if start != NO_WORD { out_linear__triples[start + i % 3u] = pieceWords[i]; }
  }
}

fn tileTriplesOf(at: Thread, lane: u32) {
  let place = placeToLoad(at);
  var rows: Patch;
  for (var row = 0u; row < 4u; row++) {
    let word = rowWord(place, row);
    rows[row] = widen(vec3u(
      in_linear__triples[word],
      in_linear__triples[word + 1u],
      in_linear__triples[word + 2u],
    ));
  }
  let runs = shuffle(rows, false);
  // In Z order, squares of 2 × 2 patches lie together.
  let square = at.local.y / 2u * (ACROSS / 2u) + at.local.x / 2u;
  let order = 4u * square + 2u * (at.local.y % 2u) + at.local.x % 2u;
  for (var run = 0u; run < 4u; run++) {
    putPiece(
      at, 4u * order + run, runWord(place, run), swapped(narrow(runs[run])),
    );
  }
  workgroupBarrier();
  for (var turn = 0u; turn < 12u; turn++) {
    let i = turn * THREADS + lane;
    let start = pieceStarts[i / 3u];
    if start != NO_WORD { out_tiled__triples[start + i % 3u] = pieceWords[i]; }
  }
}
