// Finds a ray's first triangle, nearest box first. A stack of any fixed size would lose hits in a deep tree,
// so the walk goes back up by parent links, and there picks the child that comes after the one it left.

import package::refit::box::{INFINITE, TOO_LARGE, usable};
import package::refit::scene::{SLOTS, UNUSED, cornersOf, in_links, params, poseBits};

struct Rays { rayCount: u32, want_steps: u32 }

@group(1) @binding(30) var<uniform> batch: Rays;
// Origin and tMin, then direction and tMax.
@group(1) @binding(31) var<storage> in_rays: array<array<vec4i, 2>>;
@group(1) @binding(32) var<storage> out_nodeBounds__read: array<vec2i>;
@group(1) @binding(33) var<storage, read_write> out_hitT: array<f32>;
@group(1) @binding(34) var<storage, read_write> out_hitPrim: array<i32>;
// The nodes that a ray entered plus the triangles that it tested.
@group(1) @binding(35) var<storage, read_write> out_steps: array<u32>;

const RAY_GROUP = 64u;
const FAR = 0x1.fffffep127f;
const WIDEN = 0x1p-20f;

// tMax shrinks to the nearest hit so far.
struct Ray { origin: vec3f, tMin: f32, direction: vec3f, tMax: f32, primitive: i32 }

// Where the ray enters a node's box, or FAR if it does not. A box that ties with the nearest hit is entered.
fn entry(ray: Ray, node: i32) -> f32 {
  let at = 3 * node;
  let words = array(out_nodeBounds__read[at], out_nodeBounds__read[at + 1], out_nodeBounds__read[at + 2]);
  if words[0].x == INFINITE { return FAR; }
  let lo = bitcast<vec3f>(vec3(words[0], words[1].x)) - ray.origin;
  let hi = bitcast<vec3f>(vec3(words[1].y, words[2])) - ray.origin;
  // Along an axis that the ray does not move on, it is inside always or never.
  let still = abs(ray.direction) < vec3(0x1p-126f);
  if any(still & ((lo > vec3(0.0)) | (hi < vec3(0.0)))) { return FAR; }
  let speed = select(ray.direction, vec3(1.0), still);
  let nears = select(min(lo / speed, hi / speed), vec3(-FAR), still);
  let fars = select(max(lo / speed, hi / speed), vec3(FAR), still);
  var near = max(max(nears.x, nears.y), nears.z);
  var far = min(min(fars.x, fars.y), fars.z);
  near *= 1.0 - sign(near) * WIDEN;
  far *= 1.0 + sign(far) * WIDEN;
  near = max(near, ray.tMin);
  return select(FAR, near, near <= min(far, ray.tMax));
}

// Which side of the edge from p to q the ray passes. Only the sign matters, so nothing is divided.
fn side(ray: Ray, p: vec3f, q: vec3f) -> f32 {
  return dot(cross(p - ray.origin, q - p), ray.direction);
}

fn testTriangle(ray: ptr<function, Ray>, triangle: i32) {
  let corners = params.firstVertex + cornersOf(u32(triangle));
  let bits = array(poseBits(corners.x), poseBits(corners.y), poseBits(corners.z));
  if !(usable(bits[0].xyzz) && usable(bits[1].xyzz) && usable(bits[2].xyzz)) { return; }
  let a = bitcast<vec3f>(bits[0]);
  let b = bitcast<vec3f>(bits[1]);
  let c = bitcast<vec3f>(bits[2]);
  // Where products are fused, the cross product of an edge with itself is not quite zero.
  if all(b == c) { return; }
  let normal = cross(b - a, c - a);
  let facing = dot(normal, (*ray).direction);
  let sides = vec3(side(*ray, a, b), side(*ray, b, c), side(*ray, c, a));
  if facing == 0.0 || !(all(sides >= vec3(0.0)) || all(sides <= vec3(0.0))) { return; }
  let t = dot(normal, a - (*ray).origin) / facing;
  // As unsigned, the -1 of "no hit yet" loses every tie.
  if t >= (*ray).tMin && (t < (*ray).tMax || (t == (*ray).tMax && u32(triangle) < u32((*ray).primitive))) {
    (*ray).tMax = t;
    (*ray).primitive = triangle;
  }
}

fn traceRay(index: u32) {
  if index >= batch.rayCount { return; }
  let start = in_rays[index][0];
  var heading = in_rays[index][1];
  // tMax may be as large as infinity.
  if heading.w >= TOO_LARGE && heading.w <= INFINITE { heading.w = bitcast<i32>(FAR); }
  let sound = usable(start) && usable(heading.xyzz) && (usable(heading.wwww) || heading.w == bitcast<i32>(FAR));
  let numbers = array(bitcast<vec4f>(start), bitcast<vec4f>(heading));
  var ray = Ray(numbers[0].xyz, numbers[0].w, numbers[1].xyz, numbers[1].w, -1);

  var steps = 0u;
  var node = select(-1, 0, sound && any(ray.direction != vec3(0.0)));
  // The child that the walk has just come up from, or -1 on the way down.
  var left = -1;
  while node >= 0 {
    if left < 0 {
      steps++;
      for (var slot = 0u; slot < SLOTS; slot++) {
        let child = in_links[node].slots[slot];
        if child < UNUSED {
          steps++;
          testTriangle(&ray, -2 - child);
        }
      }
    }

    // Children are ordered by entry, then by slot. The one just left keeps its place, however near the hit has come.
    var entries: array<f32, SLOTS>;
    var leftEntry = -FAR;
    var leftSlot = 0u;
    for (var slot = 0u; slot < SLOTS; slot++) {
      let child = in_links[node].slots[slot];
      entries[slot] = FAR;
      if child < 0 { continue; }
      var probe = ray;
      if child == left { probe.tMax = FAR; }
      entries[slot] = entry(probe, child);
      if child == left {
        leftEntry = entries[slot];
        leftSlot = slot;
      }
    }
    var next = -1;
    var nextEntry = FAR;
    for (var slot = 0u; slot < SLOTS; slot++) {
      let comesLater = entries[slot] > leftEntry || (entries[slot] == leftEntry && slot > leftSlot);
      if comesLater && entries[slot] < nextEntry {
        next = in_links[node].slots[slot];
        nextEntry = entries[slot];
      }
    }
    left = select(-1, node, next < 0);
    node = select(next, in_links[node].parent, next < 0);
  }

  out_hitT[index] = select(ray.tMax, -1.0, ray.primitive < 0);
  out_hitPrim[index] = ray.primitive;
  if batch.want_steps != 0u { out_steps[index] = steps; }
}
