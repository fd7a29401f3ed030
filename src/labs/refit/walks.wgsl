// Two ways through the tree to a ray's first triangle, both nearest box first.

import package::refit::ray::{FAR, Ray, entry, stillAxes, testTriangle};
import package::refit::scene::{SLOTS, UNUSED, in_links};

// ---- For a tree of any depth: go back up by parent links, and there pick the
// child after the one just left.

fn walkByParents(ray: ptr<function, Ray>) {
  var node = (*ray).root;
  // The child that the walk has just come up from, or -1 on the way down.
  var left = -1;
  while node >= 0 {
    if left < 0 {
      (*ray).steps++;
      for (var slot = 0u; slot < SLOTS; slot++) {
        let child = in_links[node].slots[slot];
        if child < UNUSED { testTriangle(ray, -2 - child); }
      }
    }

    // Children are ordered by entry, then by slot. The one just left keeps its
    // place, however near the hit has come.
    var entries: array<f32, SLOTS>;
    var leftEntry = -FAR;
    var leftSlot = 0u;
    for (var slot = 0u; slot < SLOTS; slot++) {
      let child = in_links[node].slots[slot];
      entries[slot] = FAR;
      if child < 0 { continue; }
      var probe = *ray;
      if child == left { probe.tMax = FAR; }
      entries[slot] = entry(probe, stillAxes(probe), child);
      if child == left {
        leftEntry = entries[slot];
        leftSlot = slot;
      }
    }
    var next = -1;
    var nextEntry = FAR;
    for (var slot = 0u; slot < SLOTS; slot++) {
      let comesLater = entries[slot] > leftEntry ||
        (entries[slot] == leftEntry && slot > leftSlot);
      if comesLater && entries[slot] < nextEntry {
        next = in_links[node].slots[slot];
        nextEntry = entries[slot];
      }
    }
    left = select(-1, node, next < 0);
    node = select(next, in_links[node].parent, next < 0);
  }
}

// ---- With a stack, each box is tested once and no node is seen twice.

const DEPTH = 32u;

struct Waiting { node: i32, entry: f32 }

// False if the stack ran out, or the ray is square to an axis. It must then
// start again some other way.
fn walkWithStack(ray: ptr<function, Ray>) -> bool {
  if any(stillAxes(*ray)) { return false; }
  var stack: array<Waiting, DEPTH>;
  var count = 0u;
  var node = (*ray).root;
  while node >= 0 {
    if count + SLOTS > DEPTH { return false; }
    (*ray).steps++;
    let slots = in_links[node].slots;
    var triangles = 0u;
    var highest = UNUSED;
    for (var slot = 0u; slot < SLOTS; slot++) {
      triangles |= select(0u, 1u << slot, slots[slot] < UNUSED);
      highest = max(highest, slots[slot]);
    }

    // The nearest child goes next, and the others wait.
    var next = Waiting(-1, FAR);
    if highest >= 0 {
      for (var slot = 0u; slot < SLOTS; slot++) {
        // A slot with no node loads the root's box and drops it, so that all
        // the loads are in flight at once.
        let child = slots[slot];
        let found =
          select(FAR, entry(*ray, vec3(false), max(child, 0)), child >= 0);
        let nearer = found < next.entry;
        let later =
          Waiting(select(child, next.node, nearer), max(found, next.entry));
        next =
          Waiting(select(next.node, child, nearer), min(found, next.entry));
        if later.entry < FAR { stack[count] = later; }
        count += u32(later.entry < FAR);
      }
    }

    for (; triangles != 0u; triangles &= triangles - 1u) {
      let slot = countOneBits(~triangles & (triangles - 1u));
      testTriangle(ray, -2 - in_links[node].slots[slot]);
    }

    // A box that starts beyond the nearest hit is dropped.
    while (next.node < 0 || next.entry > (*ray).tMax) && count > 0u {
      count--;
      next = stack[count];
    }
    node = select(next.node, -1, next.entry > (*ray).tMax);
  }
  return true;
}
