// From plain rows to runs that are ready to store.
//
// Stores are fast if those of one turn lie together in memory. So a group
// trades its runs, and each turn stores whole patches, in a block as tall as
// this layout likes.

import package::detile::addresses::{
  ACROSS, DOWN, Thread, params, rowAddress, runAddress, touchesImage,
};
import package::detile::shuffle::{Patch, shuffle};
import package::detile::unaligned::loadLinear;

// The spare places keep neighbouring threads in different banks.
const ROW_ROOM = ACROSS + 1u;
var<workgroup> traded: array<array<vec4u, DOWN * ROW_ROOM + 6u>, 4>;

// The run that a thread stores in a turn: its patch in the group, and which of
// the four.
fn runOfTurn(lane: u32, turn: u32) -> vec3u {
  let order = (turn * ACROSS * DOWN + lane) / 4u;
  let inBlock = order & ((1u << params.stackShift) - 1u);
  let block = order >> params.stackShift;
  return vec3u(
    block % ACROSS, ((block / ACROSS) << params.stackShift) + inBlock,
    lane % 4u,
  );
}

struct Stores { addresses: array<u32, 4>, runs: Patch }
const NOWHERE = ~0u;

fn loadPlainRows(place: vec3u, aligned: bool) -> Patch {
  var rows: Patch;
  for (var row = 0u; row < 4u; row++) {
    rows[row] = loadLinear(rowAddress(place, row), aligned);
  }
  return rows;
}

// Zeros in place of the bytes that lie past the right or the bottom.
fn cropped(rows: Patch, place: vec3u) -> Patch {
  let bytes =
    vec4i(i32(params.rowBytes) - 16 * i32(place.x)) - vec4i(0, 4, 8, 12);
  let kept = vec4u(clamp(bytes, vec4i(), vec4i(4)));
  let mask =
    select(~(vec4u(~0u) << (8u * kept)), vec4u(~0u), kept == vec4u(4u));
  var result: Patch;
  for (var row = 0u; row < 4u; row++) {
    result[row] =
      select(vec4u(), rows[row] & mask, 4u * place.y + row < params.rows);
  }
  return result;
}

// The runs of one patch. Threads past the image load its first patch, since
// their neighbours wait at a barrier.
fn runsOf(place: vec3u) -> Patch {
  let own = vec3u(select(vec2u(), place.xy, touchesImage(place)), place.z);
  var rows: Patch;
  if params.plainAligned != 0u {
    rows = loadPlainRows(own, true);
  } else {
    rows = loadPlainRows(own, false);
  }
  if 16u * place.x + 16u > params.rowBytes || 4u * place.y + 4u > params.rows {
    rows = cropped(rows, place);
  }
  return shuffle(rows, false);
}

// Only whole patches are stored.
fn storeAddress(place: vec3u, run: u32) -> u32 {
  let wholePatches = vec2u(params.movedRowBytes / 16u, params.movedRows / 4u);
  return select(NOWHERE, runAddress(place, run), all(place.xy < wholePatches));
}

fn runsToStore(at: Thread) -> Stores {
  var stores: Stores;
  let lane = at.local.y * ACROSS + at.local.x;
  for (var turn = 0u; turn < 4u; turn++) {
    let run = runOfTurn(lane, turn);
    stores.addresses[turn] =
      storeAddress(at.id - at.local + vec3u(run.xy, 0u), run.z);
  }
  let runs = runsOf(at.id);
  for (var i = 0u; i < 4u; i++) {
    traded[i][at.local.y * ROW_ROOM + at.local.x] = runs[i];
  }
  workgroupBarrier();
  for (var turn = 0u; turn < 4u; turn++) {
    let run = runOfTurn(lane, turn);
    stores.runs[turn] = traded[run.z][run.y * ROW_ROOM + run.x];
  }
  return stores;
}
