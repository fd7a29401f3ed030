// A ray, and where it meets a box or a triangle.

import package::refit::box::{INFINITE, TOO_LARGE, usable};
import package::refit::scene::{cornersOf, params, poseBits};

struct Rays { rayCount: u32, want_steps: u32 }

@group(1) @binding(30) var<uniform> batch: Rays;
// Origin and tMin, then direction and tMax.
@group(1) @binding(31) var<storage> in_rays: array<array<vec4i, 2>>;
@group(1) @binding(32) var<storage> out_nodeBounds__read: array<vec2i>;
@group(1) @binding(33) var<storage, read_write> out_hitT: array<f32>;
@group(1) @binding(34) var<storage, read_write> out_hitPrim: array<i32>;
// The nodes that a ray entered plus the triangles that it tested.
@group(1) @binding(35) var<storage, read_write> out_steps: array<u32>;

const FAR = 0x1.fffffep127f;
const WIDEN = 0x1p-20f;

// tMax shrinks to the nearest hit so far. `root` is -1 for a ray that cannot
// hit.
struct Ray {
  origin: vec3f,
  tMin: f32,
  direction: vec3f,
  tMax: f32,
  primitive: i32,
  root: i32,
  steps: u32,
}

// Along an axis that the ray does not move on, it is inside a box always or
// never.
fn stillAxes(ray: Ray) -> vec3<bool> {
  return abs(ray.direction) < vec3(0x1p-126f);
}

// Where the ray enters a node's box, or FAR if it does not. A box that ties
// with the nearest hit is entered.
fn entry(ray: Ray, still: vec3<bool>, node: i32) -> f32 {
  let at = 3 * node;
  let words = array(
    out_nodeBounds__read[at],
    out_nodeBounds__read[at + 1],
    out_nodeBounds__read[at + 2],
  );
  let lo = bitcast<vec3f>(vec3(words[0], words[1].x)) - ray.origin;
  let hi = bitcast<vec3f>(vec3(words[1].y, words[2])) - ray.origin;
  let missed = (words[0].x == INFINITE) |
    any(still & ((lo > vec3(0.0)) | (hi < vec3(0.0))));
  let speed = select(ray.direction, vec3(1.0), still);
  let nears = select(min(lo / speed, hi / speed), vec3(-FAR), still);
  let fars = select(max(lo / speed, hi / speed), vec3(FAR), still);
  var near = max(max(nears.x, nears.y), nears.z);
  var far = min(min(fars.x, fars.y), fars.z);
  near *= select(1.0 - WIDEN, 1.0 + WIDEN, near < 0.0);
  far *= select(1.0 + WIDEN, 1.0 - WIDEN, far < 0.0);
  near = max(near, ray.tMin);
  return select(FAR, near, !missed & (near <= min(far, ray.tMax)));
}

// Which side of the edge from p to q the ray passes. Only the sign matters, so
// nothing is divided.
fn side(ray: Ray, p: vec3f, q: vec3f) -> f32 {
  return dot(cross(p - ray.origin, q - p), ray.direction);
}

fn testTriangle(ray: ptr<function, Ray>, triangle: i32) {
  (*ray).steps++;
  let corners = params.firstVertex + cornersOf(u32(triangle));
  let bits =
    array(poseBits(corners.x), poseBits(corners.y), poseBits(corners.z));
  let a = bitcast<vec3f>(bits[0]);
  let b = bitcast<vec3f>(bits[1]);
  let c = bitcast<vec3f>(bits[2]);
  // Most triangles fail this test, so it comes first, even on numbers that turn
  // out unusable.
  let sides = vec3(side(*ray, a, b), side(*ray, b, c), side(*ray, c, a));
  if !(all(sides >= vec3(0.0)) || all(sides <= vec3(0.0))) { return; }
  if !(usable(bits[0].xyzz) && usable(bits[1].xyzz) && usable(bits[2].xyzz)) {
    return;
  }
  let normal = cross(b - a, c - a);
  let facing = dot(normal, (*ray).direction);
  // Where products are fused, the cross product of an edge with itself is not
  // quite zero.
  if facing == 0.0 || all(b == c) { return; }
  let t = dot(normal, a - (*ray).origin) / facing;
  // As unsigned, the -1 of "no hit yet" loses every tie.
  let winsTie = t == (*ray).tMax && u32(triangle) < u32((*ray).primitive);
  if t >= (*ray).tMin && (t < (*ray).tMax || winsTie) {
    (*ray).tMax = t;
    (*ray).primitive = triangle;
  }
}

fn loadRay(index: u32) -> Ray {
  let start = in_rays[index][0];
  var heading = in_rays[index][1];
  // tMax may be as large as infinity.
  if heading.w >= TOO_LARGE && heading.w <= INFINITE {
    heading.w = bitcast<i32>(FAR);
  }
  let sound = usable(start) && usable(heading.xyzz) &&
    (usable(heading.wwww) || heading.w == bitcast<i32>(FAR));
  let numbers = array(bitcast<vec4f>(start), bitcast<vec4f>(heading));
  let root = select(-1, 0, sound && any(numbers[1].xyz != vec3(0.0)));
  return Ray(
    numbers[0].xyz, numbers[0].w, numbers[1].xyz, numbers[1].w, -1, root, 0u,
  );
}

fn writeHit(index: u32, ray: Ray) {
  out_hitT[index] = select(ray.tMax, -1.0, ray.primitive < 0);
  out_hitPrim[index] = ray.primitive;
  if batch.want_steps != 0u { out_steps[index] = ray.steps; }
}
