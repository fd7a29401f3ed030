// Raw stores in list order, with no thread waiting for another.
//
// A byte ends up as the last store to it left it. So every store bids for its
// place with its turn (its position in the list, from 1), atomicMax keeps the
// latest, and then each word of the surface collects from its winners. Nothing
// is converted, so nothing is damaged: the original's faults are added at the
// end, by faults.wgsl.
//
// If every store is one whole word, bids are for words. Otherwise they are for
// bytes.

//! let isSnorm = dataType == SNORM_8 || dataType == SNORM_16
//! let faulty = originalQuirks && (isSnorm || dataType == HALF)
//! let words = ceil(height * rowBytes / 4)
//! buffer bids: u32[words * select(4, 1, wholeWords)]
//! let needsWitnesses = faulty && channelBytes == 2 && !wholeWords
//! buffer witnesses: u32[2 * words * needsWitnesses]
//! if wholeWords
//!   clear bids
//!   pass bidWords: ceil(storeCount / 256)
//!   pass collectWords: ceil(words / 4 / 256)
//!   pass damageWords: ceil(words / 256) if faulty
//! end
//! for batch < select(max(1, ceil(storeCount / BATCH)), 0, wholeWords)
//!   let batchStart = batch * BATCH
//!   let batchCount = min(BATCH, storeCount - batchStart)
//!   clear bids
//!   clear witnesses if needsWitnesses
//!   pass bidBytes: ceil(4 * batchCount / 256)
//!   pass testify: ceil(batchCount / 256) if needsWitnesses
//!   pass collectBytes: ceil(words / 256)
//! end
//! pass decode: ceil(width * height / 256) if want_rgba

import package::lib::dispatch::{Invocation, threadIndex};
import package::surface::faults::{bids__fours, damageWord, recordWitnesses};
import package::surface::pixel::{HALF, SNORM_8, SNORM_16};
import package::surface::pixel::{
  decodePixel, firstByte, landedBytes, loadStore, surface,
};

// A bid for a byte carries that byte below its turn, which leaves the turn 24
// bits.
const BATCH = 0xffffff;
// The low bit of a bid for a word: another store wanted it too.
const CONTESTED = 1u;

struct Params { words: u32, faulty: u32 }
struct Batch { batchStart: u32, batchCount: u32 }

// Whatever follows two underscores is ignored, so one field can be declared
// under two types.
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<uniform> batch: Batch;
@group(0) @binding(2) var<storage> in_surface: array<u32>;
@group(0) @binding(3) var<storage> in_surface__fours: array<vec4u>;
@group(0) @binding(4) var<storage, read_write> bids: array<atomic<u32>>;
@group(0) @binding(5) var<storage, read_write> out_bytes: array<u32>;
@group(0) @binding(6) var<storage, read_write> out_bytes__fours: array<vec4u>;

// Most words are stored once. The first to bid for one writes it on the spot,
// so that the list need not be read again unless a second comes.
@compute @workgroup_size(256)
fn bidWords(at: Invocation) {
  let index = threadIndex(at, 256u);
  if index >= surface.storeCount { return; }
  let store = loadStore(index);
  if landedBytes(store) == 0u { return; }
  let word = firstByte(store) / 4u;
  let bid = 2u * (index + 1u);
  let rival = atomicMax(&bids[word], bid);
  if rival == 0u {
    out_bytes[word] = store.value;
  } else if rival < bid || (rival & CONTESTED) == 0u {
    atomicMax(&bids[word], max(bid, rival) | CONTESTED);
  }
}

// Fills in the words that no store wanted, and those that several did.
@compute @workgroup_size(256)
fn collectWords(at: Invocation) {
  let index = threadIndex(at, 256u);
  if 4u * index >= params.words { return; }
  let won = bids__fours[index];
  let unwanted = won == vec4u(0u);
  let contested = (won & vec4u(CONTESTED)) != vec4u(0u);
  if !any(unwanted | contested) { return; }
  var four =
    select(out_bytes__fours[index], in_surface__fours[index], unwanted);
  for (var i = 0; i < 4; i++) {
    if contested[i] { four[i] = loadStore(won[i] / 2u - 1u).value; }
  }
  out_bytes__fours[index] = four;
}

// A channel is always written whole here, so its past does not matter.
@compute @workgroup_size(256)
fn damageWords(at: Invocation) {
  let index = threadIndex(at, 256u);
  if index >= params.words { return; }
  let word = out_bytes[index];
  let damaged = damageWord(word, word, 4u * index);
  if damaged != word { out_bytes[index] = damaged; }
}

// A thread for each byte of each store: neighbours then bid side by side in
// memory.
@compute @workgroup_size(256)
fn bidBytes(at: Invocation) {
  let index = threadIndex(at, 256u) / 4u;
  if index >= batch.batchCount { return; }
  let store = loadStore(batch.batchStart + index);
  let byte = at.lane % 4u;
  if byte < landedBytes(store) {
    atomicMax(
      &bids[firstByte(store) + byte],
      ((index + 1u) << 8u) | extractBits(store.value, 8u * byte, 8u),
    );
  }
}

@compute @workgroup_size(256)
fn testify(at: Invocation) {
  let index = threadIndex(at, 256u);
  if index < batch.batchCount {
    recordWitnesses(loadStore(batch.batchStart + index), index + 1u);
  }
}

@compute @workgroup_size(256)
fn collectBytes(at: Invocation) {
  let index = threadIndex(at, 256u);
  if index >= params.words { return; }
  var before = in_surface[index];
  if batch.batchStart > 0u { before = out_bytes[index]; }
  let won = bids__fours[index];
  let shifts = vec4u(0, 8, 16, 24);
  let latest = select(won, vec4u(before) >> shifts, won == vec4u(0u));
  let bytes = (latest & vec4u(0xffu)) << shifts;
  var word = bytes.x | bytes.y | bytes.z | bytes.w;
  if params.faulty != 0u { word = damageWord(word, before, 4u * index); }
  out_bytes[index] = word;
}

@compute @workgroup_size(256)
fn decode(at: Invocation) {
  decodePixel(threadIndex(at, 256u));
}
