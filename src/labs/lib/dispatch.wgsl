// One side of a dispatch holds 65,535 workgroups. The engine folds a longer
// one-dimensional pass into rows, and these functions unfold it. The last row
// can have groups to spare, so check the index against your count.

struct Invocation {
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
}

fn groupIndex(at: Invocation) -> u32 {
  return at.group.x + at.group.y * at.groups.x;
}

fn threadIndex(at: Invocation, groupSize: u32) -> u32 {
  return groupIndex(at) * groupSize + at.lane;
}
