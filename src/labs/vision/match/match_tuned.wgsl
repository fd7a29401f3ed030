// Block matching.
//
// A thread tries nine offsets side by side, so each 2×2 square that it fetches
// is used nine times from registers. The sums stay below 2^24, so they are kept
// as floats: a difference and its absolute value then cost two instructions a
// pixel. SHARES threads split a block's offsets.

//! budget 1048576
//! pass search: ceil(blocks[0] * blocks[1] / BLOCKS)

import package::lib::dispatch::{Invocation, groupIndex};
import package::vision::pixels::{squareAt, SQUARE_X, SQUARE_Y};
import package::vision::match_frames::{
  params, in_previous, in_next, blockSize, cornerOf, Match, matchAt, better,
  storeMatch, NO_MATCH,
};

const BLOCKS = 28u;
const SHARES = 9u;

var<workgroup> bests: array<Match, BLOCKS * SHARES>;

fn nextAt(topLeft: vec2f) -> vec4f {
  return vec4f(squareAt(in_next, topLeft, params.texel));
}

// The square that straddles two neighbours.
fn between(left: vec4f, right: vec4f) -> vec4f {
  return vec4f(left.y, right.x, left.w, right.z);
}

// `real` is 0 for a pixel of a partial block that lies outside the image.
fn addGaps(sum: f32, a: vec4f, b: vec4f, real: vec4f) -> f32 {
  let gaps = abs(a - b);
  return fma(
    gaps.x,
    real.x,
    fma(gaps.y, real.y, fma(gaps.z, real.z, fma(gaps.w, real.w, sum))),
  );
}

// The best of the nine offsets that start at `first` and run to the right.
fn bestOfNine(corner: vec2i, first: vec2i) -> Match {
  let room = params.size - corner;
  var sums: array<f32, 9>;
  for (var down = 0; down < blockSize / 2; down++) {
    let y = 2 * down;
    let own = vec2f(corner + vec2i(0, y));
    let other = own + vec2f(first);
    var a = nextAt(other);
    var b = nextAt(other + vec2f(2, 0));
    var c = nextAt(other + vec2f(4, 0));
    var d = nextAt(other + vec2f(6, 0));
    for (var across = 0; across < blockSize / 2; across++) {
      let x = 2 * across;
      let e = nextAt(other + vec2f(f32(x + 8), 0));
      let square =
        vec4f(squareAt(in_previous, own + vec2f(f32(x), 0), params.texel));
      let real =
        vec4f((x + SQUARE_X < vec4i(room.x)) & (y + SQUARE_Y < vec4i(room.y)));
      let shifted = array(
        a, between(a, b), b, between(b, c), c, between(c, d), d, between(d, e),
        e,
      );
      for (var i = 0; i < 9; i++) {
        sums[i] = addGaps(sums[i], square, shifted[i], real);
      }
      a = b;
      b = c;
      c = d;
      d = e;
    }
  }
  var best = NO_MATCH;
  for (var i = 0; i < 9; i++) {
    if first.x + i <= params.searchRadius {
      best = better(best, matchAt(first + vec2i(i, 0), u32(sums[i])));
    }
  }
  return best;
}

@compute @workgroup_size(BLOCKS * SHARES)
fn search(at: Invocation) {
  let block = groupIndex(at) * BLOCKS + at.lane % BLOCKS;
  let exists = block < params.blocks.x * params.blocks.y;
  let side = 2 * params.searchRadius + 1;
  let tasks = select(0, side * ((side + 8) / 9), exists);
  var best = NO_MATCH;
  for (var task = i32(at.lane / BLOCKS); task < tasks; task += i32(SHARES)) {
    let first = vec2i(task / side * 9, task % side) - params.searchRadius;
    best = better(best, bestOfNine(cornerOf(block), first));
  }
  bests[at.lane] = best;
  workgroupBarrier();

  if at.lane >= BLOCKS || !exists { return; }
  for (var share = 1u; share < SHARES; share++) {
    best = better(best, bests[share * BLOCKS + at.lane]);
  }
  storeMatch(block, best);
}
