// From plain rows to runs that are ready to store.
//
// Stores are fast if those of one turn lie together in memory. So a group trades its runs, and each
// turn stores whole patches, in a block as tall as this layout likes.

import package::detile::addresses::{ACROSS, DOWN, Thread, params, rowAddress, runAddress};
import package::detile::shuffle::{Patch, shuffle};
import package::detile::unaligned::loadLinear;

// The spare places keep neighbouring threads in different banks.
const ROW_ROOM = ACROSS + 1u;
var<workgroup> traded: array<array<vec4u, DOWN * ROW_ROOM + 6u>, 4>;

// The run that a thread stores in a turn: its patch in the group, and which of the four.
fn runOfTurn(lane: u32, turn: u32) -> vec3u {
  let order = (turn * ACROSS * DOWN + lane) / 4u;
  let inBlock = order & ((1u << params.stackShift) - 1u);
  let block = order >> params.stackShift;
  return vec3u(block % ACROSS, ((block / ACROSS) << params.stackShift) + inBlock, lane % 4u);
}

struct Stores { addresses: array<u32, 4>, runs: Patch }
const NOWHERE = ~0u;

fn loadPlainRows(place: vec3u, aligned: bool) -> Patch {
  var rows: Patch;
  for (var row = 0u; row < 4u; row++) { rows[row] = loadLinear(rowAddress(place, row), aligned); }
  return rows;
}

// Threads past the whole patches load the first, since their neighbours wait at a barrier, and store nothing.
fn runsToStore(at: Thread) -> Stores {
  let wholePatches = vec2u(params.rowBytes / 16u, params.rows / 4u);
  let own = vec3u(select(vec2u(), at.id.xy, at.id.xy < wholePatches), at.id.z);
  var stores: Stores;
  let lane = at.local.y * ACROSS + at.local.x;
  for (var turn = 0u; turn < 4u; turn++) {
    let run = runOfTurn(lane, turn);
    let place = at.id - at.local + vec3u(run.xy, 0u);
    stores.addresses[turn] = select(NOWHERE, runAddress(place, run.z), all(place.xy < wholePatches));
  }
  var rows: Patch;
  if params.plainAligned != 0u { rows = loadPlainRows(own, true); } else { rows = loadPlainRows(own, false); }
  let runs = shuffle(rows, false);
  for (var i = 0u; i < 4u; i++) { traded[i][at.local.y * ROW_ROOM + at.local.x] = runs[i]; }
  workgroupBarrier();
  for (var turn = 0u; turn < 4u; turn++) {
    let run = runOfTurn(lane, turn);
    stores.runs[turn] = traded[run.z][run.y * ROW_ROOM + run.x];
  }
  return stores;
}
