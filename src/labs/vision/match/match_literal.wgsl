// Block matching, built plainly from MIVisionX's helpers.
// A thread owns a block and tries every offset, four pixels at a time.

//! budget 8388608
//! pass search: ceil(blocks[0] * blocks[1] / 64)

import package::lib::dispatch::{Invocation, threadIndex};
import package::lib::vision::hip_sad;
import package::vision::pixels::pixelAt;
import package::vision::match_frames::{
  params, in_previous, in_next, blockSize, cornerOf, matchAt, better,
  storeMatch, NO_MATCH,
};

// Up to four pixels as a word. Those past `count` are 0 in both frames, and so
// add nothing.
fn wordAt(image: texture_2d<u32>, at: vec2i, count: i32) -> u32 {
  var word = 0u;
  for (var i = 0; i < 4; i++) {
    word |=
      select(0u, pixelAt(image, at + vec2i(i, 0)), i < count) << u32(8 * i);
  }
  return word;
}

fn sadAt(corner: vec2i, offset: vec2i) -> u32 {
  let end = min(corner + blockSize, params.size);
  var sad = 0u;
  for (var y = corner.y; y < end.y; y++) {
    for (var x = corner.x; x < end.x; x += 4) {
      sad = hip_sad(wordAt(in_previous, vec2i(x, y), end.x - x),
        wordAt(in_next, vec2i(x, y) + offset, end.x - x), sad);
    }
  }
  return sad;
}

@compute @workgroup_size(64)
fn search(at: Invocation) {
  let block = threadIndex(at, 64u);
  if block >= params.blocks.x * params.blocks.y { return; }
  var best = NO_MATCH;
  for (var dy = -params.searchRadius; dy <= params.searchRadius; dy++) {
    for (var dx = -params.searchRadius; dx <= params.searchRadius; dx++) {
      best = better(
        best, matchAt(vec2i(dx, dy), sadAt(cornerOf(block), vec2i(dx, dy))),
      );
    }
  }
  storeMatch(block, best);
}
