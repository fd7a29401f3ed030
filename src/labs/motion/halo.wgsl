// Finds the nearest thin pixel within `radius` of each pixel of a tile.
//
// The search is separable: first along each row, then down each column over
// the rows' winners. Both take the first of equals, so that ties go in reading
// order. Places count from the corner of `thin`, MARGIN outside the tile.

import package::motion::frame::{
  params, in_depth, reversedZ, Candidate, nearer, NAN_KEY,
};
import package::motion::thin::{
  thin, hasThin, nearThin, BAND, BANDS, MARGIN, THREADS, WIDE,
};

// For each pixel, a byte: 1 + the column of the winner in its row, or 0 for
// none. A strip can hang over the tile's bottom, so there are rows to spare.
var<workgroup> rowWinners: array<array<u32, WIDE / 4>, BANDS * BAND + MARGIN>;

// At radius 1 the 3×3 search has seen every pixel in reach.
fn hasHalo() -> bool {
  return atomicLoad(&hasThin) != 0u && params.radius > 1;
}

// A thin pixel is never NaN, and with reversed Z never negative, which shortens
// keyOf. `corner` is where place (0, 0) would lie in in_depth.
fn thinKey(corner: i32, place: vec2i, isThin: bool) -> i32 {
  let at = corner + place.y * params.width + place.x;
  let bits = i32(in_depth[select(0, at, isThin)]);
  let key = select(bits, -(bits & 0x7fffffff), reversedZ || bits < 0);
  return select(NAN_KEY, key, isThin);
}

// What lies `step` pixels along a row or down a column. Along a row, the
// candidate's `pixel` is its byte of rowWinners.
fn candidateAt(corner: i32, start: vec2i, step: i32, down: bool) -> Candidate {
  if down {
    let y = start.y + step;
    let word = rowWinners[y][(start.x - MARGIN) >> 2u];
    let x = i32((word >> u32(8 * (start.x & 3))) & 255u) - 1;
    return Candidate(thinKey(corner, vec2i(x, y), x >= 0), (y << 16u) + x);
  }
  let x = start.x + step;
  let isThin = (thin[start.y >> 4u][x] & (1u << u32(start.y & 15))) != 0u;
  let key = thinKey(corner, vec2i(x, start.y), isThin);
  return Candidate(key, select(0, x + 1, isThin));
}

// The winners for four pixels in a line, from `first` on. Their windows share
// all but three pixels at each end, so the middle is searched once. That needs
// a radius of at least 2.
fn searchFour(corner: i32, first: vec2i, down: bool) -> array<Candidate, 4> {
  let radius = params.radius;
  let start = first - select(vec2i(radius, 0), vec2i(0, radius), down);
  var before: array<Candidate, 3>;
  var after: array<Candidate, 3>;
  for (var i = 0; i < 3; i++) {
    before[i] = candidateAt(corner, start, i, down);
    after[i] = candidateAt(corner, start, 2 * radius + 1 + i, down);
  }
  var middle = Candidate(NAN_KEY, 0);
  for (var i = 1; i < radius; i++) {
    middle = nearer(middle, nearer(
      candidateAt(corner, start, 2 * i + 1, down),
      candidateAt(corner, start, 2 * i + 2, down),
    ));
  }
  let left = nearer(before[1], nearer(before[2], middle));
  let right = nearer(nearer(middle, after[0]), after[1]);
  return array(
    nearer(before[0], left),
    nearer(left, after[0]),
    nearer(before[2], right),
    nearer(right, after[2]),
  );
}

// A pole gives a few columns all the work, and a wire a few rows. So the fours
// that need a search go through a queue, and fill whole waves of threads.
const FOURS = BANDS * BAND * WIDE / 4;
var<workgroup> queue: array<u32, FOURS>;
var<workgroup> queueLength: atomic<u32>;

// Fills rowWinners. The whole workgroup must call it.
fn searchRows(corner: i32, lane: u32) {
  if hasHalo() {
    for (var turn = 0u; turn < FOURS / THREADS; turn++) {
      let task = turn * THREADS + lane;
      let y = task / (WIDE / 4);
      let rows = atomicLoad(&nearThin[y / BAND][task % (WIDE / 4)]);
      if (rows & (1u << (y % BAND))) == 0u { continue; }
      queue[atomicAdd(&queueLength, 1u)] = task;
    }
  }
  workgroupBarrier();
  let count = atomicLoad(&queueLength);
  for (var turn = 0u; turn * THREADS + lane < count; turn++) {
    let four = queue[turn * THREADS + lane] % (WIDE / 4);
    let y = queue[turn * THREADS + lane] / (WIDE / 4);
    let found = searchFour(corner, vec2i(vec2u(4u * four + MARGIN, y)), false);
    rowWinners[y][four] = u32(found[0].pixel | (found[1].pixel << 8u) |
      (found[2].pixel << 16u) | (found[3].pixel << 24u));
  }
  workgroupBarrier();
}

// Bit i is set if searchRows found anything around this column, i rows below
// the top of the window of `first`.
fn rowsNearThin(first: vec2i) -> u32 {
  let four = (first.x - MARGIN) >> 2u;
  let top = first.y - params.radius;
  var bands = vec3u();
  for (var i = 0; i < 3; i++) {
    bands[i] = atomicLoad(&nearThin[min((top >> 4u) + i, BANDS - 1)][four]);
  }
  let shift = u32(top & 15);
  return ((bands[0] | (bands[1] << 16u)) >> shift) |
    ((bands[2] << 16u) << (16u - shift));
}

// For the eight rows from `first` down: 0x0f if a search from the upper four
// can find anything, and 0xf0 if one from the lower four can.
fn halvesNearThin(first: vec2i) -> u32 {
  let rows = rowsNearThin(first);
  let windows = (16u << u32(2 * params.radius)) - 1u;
  return select(0u, 0x0fu, (rows & windows) != 0u) |
    select(0u, 0xf0u, ((rows >> 4u) & windows) != 0u);
}
