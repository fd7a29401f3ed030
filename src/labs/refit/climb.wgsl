// The atomic strategy. Min, max and or give the same result in any order, so no
// thread waits for another, and none reads a node's box until a later dispatch.
//
// GRL has children count up a counter, and the last to arrive read its
// siblings' boxes. That needs a device-wide fence, which WGSL lacks: the
// counter may be seen before the boxes are.

import package::refit::box::{Box, isEmpty};
import package::refit::scene::in_links;

struct SharedBox {
  lo: array<atomic<i32>, 3>,
  mask: atomic<u32>,
  hi: array<atomic<i32>, 3>,
  groupArea: f32,
}

@group(0) @binding(5) var<storage, read_write> stored__atomic: array<SharedBox>;

// For a primitive's box, which an earlier dispatch wrote.
fn loadSettled(index: u32) -> Box {
  var box = Box(vec3(), atomicLoad(&stored__atomic[index].mask), vec3());
  for (var axis = 0; axis < 3; axis++) {
    box.lo[axis] = atomicLoad(&stored__atomic[index].lo[axis]);
    box.hi[axis] = atomicLoad(&stored__atomic[index].hi[axis]);
  }
  return box;
}

// Where a box changes nothing it can stop: whoever wrote the wider values is
// carrying them up.
fn climb(start: u32, box: Box) {
  var changed = !isEmpty(box);
  var node = i32(start);
  for (; node >= 0 && changed; node = in_links[node].parent) {
    changed =
      (box.mask & ~atomicOr(&stored__atomic[node].mask, box.mask)) != 0u;
    for (var axis = 0; axis < 3; axis++) {
      changed |=
        atomicMin(&stored__atomic[node].lo[axis], box.lo[axis]) > box.lo[axis];
      changed |=
        atomicMax(&stored__atomic[node].hi[axis], box.hi[axis]) < box.hi[axis];
    }
  }
}
