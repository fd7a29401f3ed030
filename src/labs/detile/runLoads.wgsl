// Loading runs that start anywhere, as they do behind a header.
//
// Such a run takes two loads. Those are cheap if the loads of one turn lie
// together in memory, so a group loads its runs in that order, and then trades
// them.

import package::detile::addresses::{ACROSS, DOWN, runAddress};
import package::detile::packing::swapBytes;
import package::detile::shuffle::{Patch, shuffle};
import package::detile::trade::runOfTurn;
import package::detile::unaligned::loadTiled;

// The spare places keep neighbouring threads in different banks.
const LOADED_ROW = ACROSS + 1u;
var<workgroup> loaded: array<array<vec4u, DOWN * LOADED_ROW + 6u>, 4>;

// The rows of this thread's patch. `corner` is the group's first patch.
fn loadRowsAnywhere(corner: vec3u, local: vec3u) -> Patch {
  let lane = local.y * ACROSS + local.x;
  var runs: Patch;
  for (var turn = 0u; turn < 4u; turn++) {
    let run = runOfTurn(lane, turn);
    runs[turn] =
      loadTiled(runAddress(corner + vec3u(run.xy, 0u), run.z), false);
  }
  for (var turn = 0u; turn < 4u; turn++) {
    let run = runOfTurn(lane, turn);
    loaded[run.z][run.y * LOADED_ROW + run.x] = swapBytes(runs[turn]);
  }
  workgroupBarrier();
  for (var i = 0u; i < 4u; i++) {
    runs[i] = loaded[i][local.y * LOADED_ROW + local.x];
  }
  return shuffle(runs, true);
}
