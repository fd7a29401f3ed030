// Storing runs that start anywhere, as they do behind a header.
//
// A group lines its patches up in the order in which trade.wgsl stores them.
// Each turn then stores the next 64 words, which are four patches.

import package::detile::addresses::{ACROSS, DOWN, Thread, params};
import package::detile::packing::swapBytes;
import package::detile::trade::{NOWHERE, runsOf, storeAddress};

@group(2) @binding(12)
var<storage, read_write> out_tiled__anywhere: array<atomic<u32>>;
@group(2) @binding(13) var<storage, read_write> out_tiled__plain: array<u32>;

struct Lined { words: array<u32, 16>, starts: array<u32, 4> }

const PATCHES = ACROSS * DOWN;
var<workgroup> lined: array<Lined, PATCHES>;

// Gives the thread's number in its group.
fn lineUp(at: Thread) -> u32 {
  let stack = (at.local.y >> params.stackShift) * ACROSS + at.local.x;
  let inStack = at.local.y & ((1u << params.stackShift) - 1u);
  let order = (stack << params.stackShift) + inStack;
  var starts: array<u32, 4>;
  for (var run = 0u; run < 4u; run++) {
    starts[run] = storeAddress(at.id, run);
  }
  let runs = runsOf(at.id);
  for (var run = 0u; run < 4u; run++) {
    let words = swapBytes(runs[run]);
    for (var i = 0u; i < 4u; i++) {
      lined[order].words[4u * run + i] = words[i];
    }
  }
  lined[order].starts = starts;
  workgroupBarrier();
  return at.local.y * ACROSS + at.local.x;
}

fn storeRunsInWords(at: Thread) {
  let lane = lineUp(at);
  for (var turn = 0u; turn < PATCHES / 4u; turn++) {
    let order = 4u * turn + lane / 16u % 4u;
    let start = lined[order].starts[lane / 4u % 4u];
    let word = lined[order].words[lane % 16u];
    if start != NOWHERE { out_tiled__plain[start / 4u + lane % 4u] = word; }
  }
}

// ---- Runs that start inside a word. Where a run does not follow on from the
// one before it, another thread owns the rest of that word.

// Runs and words count through the whole line.
fn startOf(run: u32) -> u32 {
  let start = lined[run / 4u % PATCHES].starts[run % 4u];
  return select(NOWHERE, start, run < 4u * PATCHES);
}

fn wordOf(word: u32) -> u32 {
  return lined[word / 16u % PATCHES].words[word % 16u];
}

fn follows(run: u32) -> bool {
  let before = startOf(run - 1u);
  return before != NOWHERE && before + 16u == startOf(run);
}

fn storePart(index: u32, value: u32, mask: u32) {
  atomicAnd(&out_tiled__anywhere[index], ~mask);
  atomicOr(&out_tiled__anywhere[index], value & mask);
}

fn storeRunsAnywhere(at: Thread) {
  let lane = lineUp(at);
  for (var turn = 0u; turn < PATCHES / 4u; turn++) {
    let word = turn * PATCHES + lane;
    let start = startOf(word / 4u);
    let shift = 8u * (start % 4u);
    let value =
      (wordOf(word) << shift) | ((wordOf(word - 1u) >> 1u) >> (31u - shift));
    let isWhole = (word % 4u > 0u) | (shift == 0u) | follows(word / 4u);
    if start != NOWHERE && isWhole {
      atomicStore(&out_tiled__anywhere[start / 4u + word % 4u], value);
    }
  }
  for (var turn = 0u; turn < 4u; turn++) {
    let run = turn * PATCHES + lane;
    let start = startOf(run);
    let shift = 8u * (start % 4u);
    if start == NOWHERE || shift == 0u { continue; }
    if !follows(run) {
      storePart(start / 4u, wordOf(4u * run) << shift, ~0u << shift);
    }
    if !follows(run + 1u) {
      let end = wordOf(4u * run + 3u) >> (32u - shift);
      storePart(start / 4u + 4u, end, ~(~0u << shift));
    }
  }
}
