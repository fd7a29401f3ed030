// Along which axes is a pixel narrow? Unlike the thin mask, this looks at steps
// in depth, so it also finds a wire in front of a wall. The dilation does not
// read it.

import package::motion::frame::{
  params, reversedZ, keyOf, keyAt, depthOf, isSolid, isSky,
};
import package::motion::frame::{NAN_KEY, clampToImage, inImage};

const SKY_ONLY = 2u;

// The key of a depth that lies `share` of the way from z to the far plane.
fn behind(z: f32, share: f32) -> i32 {
  let gap = max(share * select(1.0 - z, z, reversedZ), 2e-6);
  return keyOf(bitcast<u32>(select(z + gap, z - gap, reversedZ)));
}

// Narrow: a short run of similar depths, with something clearly farther on both
// sides.
fn isNarrow(pixel: vec2i, z: f32, axis: vec2i) -> bool {
  let similar = behind(z, 0.25);
  let background = behind(z, 0.5);
  var run = 1;
  for (var side = -1; side <= 1; side += 2) {
    var unbroken = true;
    var seesBackground = false;
    var key = 0;
    for (var steps = 1; steps < params.runLength; steps++) {
      let at = pixel + axis * side * steps;
      key = keyAt(clampToImage(at));
      unbroken = unbroken && inImage(at) && key < similar;
      run += i32(unbroken);
      seesBackground |= key > background && key != NAN_KEY;
    }
    if !seesBackground || ((params.wireFlags & SKY_ONLY) != 0u && !isSky(key)) {
      return false;
    }
  }
  return run < params.runLength;
}

// 1: narrow along x. 2: narrow along y. 3: both.
fn axesAt(pixel: vec2i) -> u32 {
  let key = keyAt(pixel);
  let nearPlane = keyOf(select(0u, 0x3f800000u, reversedZ));
  if !isSolid(key) || key < nearPlane { return 0u; }
  let z = depthOf(key);
  return u32(isNarrow(pixel, z, vec2i(1, 0))) |
    (u32(isNarrow(pixel, z, vec2i(0, 1))) << 1u);
}
