// Boxes are kept as integer keys. Float min and max may flush subnormals and
// pick either zero, and atomics take only integers. A key orders as its float
// does, with -0 below +0.

struct Box { lo: vec3i, mask: u32, hi: vec3i }

// The key of -x is ~key(x). These are the keys of infinity and of 2^60.
const INFINITE = 0x7f800000;
const TOO_LARGE = 0x5d800000;

const EMPTY = Box(vec3(INFINITE), 0u, vec3(~INFINITE));

// Turns a float's bits into its key, and back.
fn flip(bits: vec3i) -> vec3i {
  return bits ^ ((bits >> vec3(31u)) & vec3(0x7fffffff));
}

fn keyOf(value: vec3f) -> vec3i { return flip(bitcast<vec3i>(value)); }
fn floatOf(key: vec3i) -> vec3f { return bitcast<vec3f>(flip(key)); }

// Usable numbers are under 2^60 in size, which rules out NaN and infinity.
fn usable(bits: vec4i) -> bool {
  return all((bits & vec4(0x7fffffff)) < vec4(TOO_LARGE));
}

fn isEmpty(box: Box) -> bool { return box.lo.x == INFINITE; }

// A NaN's key lies beyond an infinity's, so the extremes tell whether anything
// between them is unusable.
fn isBounded(box: Box) -> bool {
  return min(min(box.lo.x, box.lo.y), box.lo.z) > ~TOO_LARGE
    && max(max(box.hi.x, box.hi.y), box.hi.z) < TOO_LARGE;
}

fn isValid(box: Box) -> bool { return isBounded(box) && all(box.lo <= box.hi); }

fn choose(first: bool, a: Box, b: Box) -> Box {
  return Box(
    select(b.lo, a.lo, first),
    select(b.mask, a.mask, first),
    select(b.hi, a.hi, first),
  );
}

fn emptyUnless(keep: bool, box: Box) -> Box { return choose(keep, box, EMPTY); }

fn merge(a: Box, b: Box) -> Box {
  return Box(min(a.lo, b.lo), a.mask | b.mask, max(a.hi, b.hi));
}

// Half the surface, which is all that a ratio of surfaces needs.
fn area(box: Box) -> f32 {
  let sides = floatOf(box.hi) - floatOf(box.lo);
  return select(dot(sides, sides.yzx), 0.0, isEmpty(box));
}
