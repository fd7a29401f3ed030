// Moves one mip level between tiled order and plain rows.
//
// A thread moves a patch of 16 bytes by 4 rows, with whole vectors on both
// sides: addresses.wgsl says where they lie, and shuffle.wgsl how their bytes
// change places. What fills no patch goes a byte at a time.

//! let across = ceil(movedColumns / patchColumns / ACROSS)
//! let down = ceil(movedRows / 4 / DOWN)
//! let bytePatches = fitsPatches && unitBits == 8
//! let nibblePatches = fitsPatches && unitBits == 4
//! let triplePatches = fitsPatches && unitBits == 24
//! if direction == DETILE && bytePatches && plainAligned
//!   pass detileAligned: across, down, layers if tiledAligned
//!   pass detileShifted: across, down, layers if !tiledAligned
//! end
//! if direction == DETILE && bytePatches && !plainAligned
//!   let overlapping = 1 + ceil(rowBytes / 16 / (ACROSS - 1))
//!   pass detileOddRows: overlapping, down, layers if tiledAligned
//!   pass detileAnywhere: overlapping, down, layers if !tiledAligned
//! end
//! if direction == DETILE
//!   pass detileNibbles: across, down if nibblePatches
//!   pass detileTriples: across, down if triplePatches
//!   pass detileBytes: ceil(linearBytes / 4 / 256) if !fitsPatches
//! end
//! if direction == TILE
//!   clear out_tiled if !has_tiled && !coversOutput && !fillsPadding
//!   copy in_tiled to out_tiled if has_tiled && !coversOutput
//!   let headerWords = select(0, ceil(byteOffset / 4), fillsPadding)
//!   pass clearHeader: ceil(headerWords / 256) if headerWords > 0
//!   if bytePatches
//!     pass tileVectors: across, down, layers if tiledAlignment == 16
//!     pass tileWords: across, down, layers if tiledAlignment == 4
//!     pass tileAnywhere: across, down, layers if tiledAlignment == 1
//!   end
//!   pass tileNibbles: across, down if nibblePatches && !pairedRuns
//!   pass tilePairedNibbles: across, down if nibblePatches && pairedRuns
//!   pass tileTriples: across, down if triplePatches
//! end
//! if direction == TILE && !triplePatches && !fillsPadding
//!   let wholeBytes = select(0, rowBytes - rowBytes % 16, fitsPatches)
//!   let wholeRows = rows - rows % 4
//!   let fringeBytes = rows * rowBytes - wholeRows * wholeBytes
//!   pass tileFringe: ceil(layers * fringeBytes / 256) if fringeBytes > 0
//! end
//! if want_address
//!   pass listAddresses: ceil(columns / 32), ceil(rows / 8), layers
//! end

import package::detile::addresses::{
  ACROSS, DOWN, Thread, params, rowAddress, runAddress, touchesImage,
};
import package::detile::elements::{detileWord, listAddress, tileByte};
import package::detile::nibbles::{
  loadNibbles, storeNibbles, storePairedNibbles,
};
import package::detile::packing::swapBytes;
import package::detile::rowStores::{storeRowEnd, storeRowsAnywhere};
import package::detile::runLoads::loadRowsAnywhere;
import package::detile::runStores::{
  out_tiled__plain, storeRunsAnywhere, storeRunsInWords,
};
import package::detile::shuffle::{Patch, shuffle};
import package::detile::trade::{NOWHERE, runsToStore};
import package::detile::triples::{detileTriplesOf, tileTriplesOf};
import package::detile::unaligned::loadTiled;
import package::lib::dispatch::{Invocation, threadIndex};

const DETILE = 0;
const TILE = 1;

struct Fringe { wholeBytes: u32, wholeRows: u32, fringeBytes: u32, layers: u32 }

// Whatever follows two underscores is ignored, so one field can be declared
// under two types.
@group(0) @binding(5) var<uniform> fringe: Fringe;
@group(0) @binding(9)
var<storage, read_write> out_linear__vectors: array<vec4u>;
@group(0) @binding(11)
var<storage, read_write> out_tiled__vectors: array<vec4u>;

// ---- Tiled to plain

fn loadRows(place: vec3u, aligned: bool) -> Patch {
  var runs: Patch;
  for (var run = 0u; run < 4u; run++) {
    runs[run] = swapBytes(loadTiled(runAddress(place, run), aligned));
  }
  return shuffle(runs, true);
}

// Behind an `if` each load would wait for the store before it. So rows past the
// bottom are stored too, over the last row, and before it.
fn storeRows(place: vec3u, rows: Patch) {
  for (var i = 0u; i < 4u; i++) {
    out_linear__vectors[rowAddress(place, 3u - i) / 16u] = rows[3u - i];
  }
}

@compute @workgroup_size(ACROSS, DOWN)
fn detileAligned(at: Thread) {
  if touchesImage(at.id) { storeRows(at.id, loadRows(at.id, true)); }
}

// For a surface behind a header of any length.
@compute @workgroup_size(ACROSS, DOWN)
fn detileShifted(at: Thread) {
  let rows = loadRowsAnywhere(at.id - at.local, at.local);
  if touchesImage(at.id) { storeRows(at.id, rows); }
}

// For rows of any length. The first column of groups stores the ends of the
// rows.
fn detileRows(group: vec3u, local: vec3u, tiledAligned: bool) {
  if group.x == 0u {
    if local.y == 0u { storeRowEnd(group.z, 4u * DOWN * group.y + local.x); }
    return;
  }
  let corner = vec3u((group.x - 1u) * (ACROSS - 1u), group.y * DOWN, group.z);
  storeRowsAnywhere(corner, local, loadRows(corner + local, tiledAligned));
}

@compute @workgroup_size(ACROSS, DOWN)
fn detileOddRows(
  @builtin(workgroup_id) group: vec3u,
  @builtin(local_invocation_id) local: vec3u,
) {
  detileRows(group, local, true);
}

// For such rows behind a header.
@compute @workgroup_size(ACROSS, DOWN)
fn detileAnywhere(
  @builtin(workgroup_id) group: vec3u,
  @builtin(local_invocation_id) local: vec3u,
) {
  detileRows(group, local, false);
}

@compute @workgroup_size(ACROSS, DOWN)
fn detileNibbles(at: Thread) {
  if !touchesImage(at.id) { return; }
  var runs: Patch;
  for (var run = 0u; run < 4u; run++) {
    runs[run] = loadNibbles(runAddress(at.id, run));
  }
  storeRows(at.id, shuffle(runs, true));
}

@compute @workgroup_size(ACROSS, DOWN)
fn detileTriples(at: Thread, @builtin(local_invocation_index) lane: u32) {
  detileTriplesOf(at, lane);
}

// For what fits no patch, such as a Morton block that is smaller than one.
@compute @workgroup_size(256)
fn detileBytes(at: Invocation) {
  detileWord(threadIndex(at, 256u));
}

// ---- Plain to tiled

@compute @workgroup_size(ACROSS, DOWN)
fn tileVectors(at: Thread) {
  let stores = runsToStore(at);
  for (var i = 0u; i < 4u; i++) {
    if stores.addresses[i] != NOWHERE {
      out_tiled__vectors[stores.addresses[i] / 16u] = swapBytes(stores.runs[i]);
    }
  }
}

// For a surface behind a header of whole words.
@compute @workgroup_size(ACROSS, DOWN)
fn tileWords(at: Thread) {
  storeRunsInWords(at);
}

// For a surface behind a header of any length.
@compute @workgroup_size(ACROSS, DOWN)
fn tileAnywhere(at: Thread) {
  storeRunsAnywhere(at);
}

@compute @workgroup_size(256)
fn clearHeader(at: Invocation) {
  let word = threadIndex(at, 256u);
  if 4u * word < params.byteOffset { out_tiled__plain[word] = 0u; }
}

@compute @workgroup_size(ACROSS, DOWN)
fn tileNibbles(at: Thread) {
  let stores = runsToStore(at);
  for (var i = 0u; i < 4u; i++) {
    if stores.addresses[i] != NOWHERE {
      storeNibbles(stores.addresses[i], stores.runs[i]);
    }
  }
}

@compute @workgroup_size(ACROSS, DOWN)
fn tilePairedNibbles(at: Thread) {
  if touchesImage(at.id) { storePairedNibbles(at.id); }
}

@compute @workgroup_size(ACROSS, DOWN)
fn tileTriples(at: Thread, @builtin(local_invocation_index) lane: u32) {
  tileTriplesOf(at, lane);
}

// The bytes outside whole patches: those to their right, and then the rows
// below them.
@compute @workgroup_size(256)
fn tileFringe(at: Invocation) {
  let layer = threadIndex(at, 256u) / fringe.fringeBytes;
  let index = threadIndex(at, 256u) % fringe.fringeBytes;
  if layer >= fringe.layers { return; }
  let right = params.rowBytes - fringe.wholeBytes;
  var place = vec2u(fringe.wholeBytes + index % right, index / right);
  if index >= right * fringe.wholeRows {
    let below = index - right * fringe.wholeRows;
    place = vec2u(
      below % params.rowBytes, fringe.wholeRows + below / params.rowBytes,
    );
  }
  tileByte((layer * params.rows + place.y) * params.rowBytes + place.x);
}

// For the Memory order panel only.
@compute @workgroup_size(32, 8)
fn listAddresses(@builtin(global_invocation_id) id: vec3u) {
  listAddress(id);
}
