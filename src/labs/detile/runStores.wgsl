// Storing runs that start anywhere, as they do behind a header.
//
// A group lines its runs up, and each turn stores the next 64 words. Where a run does not
// follow on from the one before it, another group owns the rest of the word.

import package::detile::addresses::{ACROSS, DOWN};
import package::detile::packing::swapBytes;
import package::detile::trade::{NOWHERE, Stores};

@group(2) @binding(12) var<storage, read_write> out_tiled__anywhere: array<atomic<u32>>;

const RUNS = 4u * ACROSS * DOWN;
// Both have a spare run at each end.
var<workgroup> runStarts: array<u32, RUNS + 2u>;
var<workgroup> runWords: array<vec4u, RUNS + 2u>;

fn storePart(index: u32, value: u32, mask: u32) {
  atomicAnd(&out_tiled__anywhere[index], ~mask);
  atomicOr(&out_tiled__anywhere[index], value & mask);
}

fn storeWordOfRun(run: u32, word: u32) {
  let start = runStarts[run];
  if start == NOWHERE { return; }
  let shift = 8u * (start % 4u);
  let own = runWords[run][word];
  let before = runWords[run - u32(word == 0u)][(word + 3u) % 4u];
  let value = (own << shift) | ((before >> 1u) >> (31u - shift));
  let follows = runStarts[run - 1u] != NOWHERE && runStarts[run - 1u] + 16u == start;
  if word > 0u || shift == 0u || follows {
    atomicStore(&out_tiled__anywhere[start / 4u + word], value);
  } else {
    storePart(start / 4u, value, ~0u << shift);
  }
  if word == 3u && shift > 0u && runStarts[run + 1u] != start + 16u {
    storePart(start / 4u + 4u, own >> (32u - shift), ~(~0u << shift));
  }
}

fn storeRunsAnywhere(stores: Stores, lane: u32) {
  for (var turn = 0u; turn < 4u; turn++) {
    runStarts[1u + turn * ACROSS * DOWN + lane] = stores.addresses[turn];
    runWords[1u + turn * ACROSS * DOWN + lane] = swapBytes(stores.runs[turn]);
  }
  if lane < 2u { runStarts[lane * (RUNS + 1u)] = NOWHERE; }
  workgroupBarrier();
  for (var turn = 0u; turn < 16u; turn++) { storeWordOfRun(1u + (turn * ACROSS * DOWN + lane) / 4u, lane % 4u); }
}
