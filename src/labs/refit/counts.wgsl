// Group counts for indirect dispatches, worked out from sizes that lie in
// memory.

import package::refit::instances::INSTANCE_GROUP;

struct Folding { maxGroupsX: u32, rowGroups: u32 }
struct Sizes { primitives: u32, nodes: u32 }

@group(1) @binding(20) var<uniform> folding: Folding;
@group(1) @binding(21) var<storage> in_sizes: Sizes;
@group(1) @binding(22) var<storage, read_write> out_dispatch: array<u32, 3>;
// Rows: primitives; nodes, a thread each; nodes, a group each; then one for
// each round.
@group(1) @binding(23)
var<storage, read_write> out_groupCounts: array<array<u32, 3>>;

// One side holds 65,535 groups, and an indirect dispatch of more silently does
// nothing: fold it into rows. All three counts are written, so that none is
// left over from an earlier run.
fn folded(items: u32, groupSize: u32, rowGroups: u32) -> array<u32, 3> {
  let groups = (items + groupSize - 1u) / groupSize;
  return array(
    min(groups, rowGroups), max(1u, (groups + rowGroups - 1u) / rowGroups), 1u,
  );
}

fn writeCounts(row: u32, items: u32, groupSize: u32) {
  out_groupCounts[row] = folded(items, groupSize, folding.rowGroups);
}

fn writeInstanceCounts() {
  out_dispatch =
    folded(in_sizes.primitives, INSTANCE_GROUP, folding.maxGroupsX);
  writeCounts(0u, in_sizes.primitives, INSTANCE_GROUP);
}
