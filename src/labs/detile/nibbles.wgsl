// Runs of 4-bit elements. Each is a whole byte in the plain rows, so a run of
// 16 is stored in 8 bytes. Addresses here count half bytes.

import package::detile::addresses::runAddress;
import package::detile::packing::swapBytes;
import package::detile::shuffle::shuffle;
import package::detile::trade::loadPlainRows;
import package::detile::unaligned::loadTiled;

// In PS2_PSMT4 the runs of two neighbouring patches share 16 bytes: each has
// half of every word.
override pairedRuns: bool;

@group(2) @binding(5) var<storage, read_write> out_tiled__runs: array<vec2u>;
@group(2) @binding(6) var<storage, read_write> out_tiled__pairs: array<vec4u>;

// Gives each of the four nibbles in a word's low half a byte of its own.
fn spread(halves: vec4u) -> vec4u {
  let bytes =
    (halves & vec4u(0xffu)) | ((halves & vec4u(0xff00u)) << vec4u(8u));
  return (bytes | (bytes << vec4u(4u))) & vec4u(0x0f0f0f0fu);
}

// The reverse: the low nibbles of a word's bytes, in its low half.
fn gather(words: vec4u) -> vec4u {
  let nibbles = words & vec4u(0x0f0f0f0fu);
  let bytes = nibbles | (nibbles >> vec4u(4u));
  return (bytes & vec4u(0xffu)) | ((bytes >> vec4u(8u)) & vec4u(0xff00u));
}

fn loadNibbles(address: u32) -> vec4u {
  let stored = swapBytes(loadTiled(address / 2u, true));
  if pairedRuns { return spread(stored >> vec4u(4u * (address & 4u))); }
  let run = select(stored.xy, stored.zw, (address & 16u) != 0u);
  return spread(run.xxyy >> vec4u(0u, 16u, 0u, 16u));
}

fn storeNibbles(address: u32, run: vec4u) {
  let halves = gather(run);
  out_tiled__runs[address / 16u] =
    swapBytes(halves.xzxz | (halves.ywyw << vec4u(16u))).xy;
}

// Both threads of a pair of patches read all of it. The left one stores runs 0
// and 2, and the right one 1 and 3.
fn storePairedNibbles(place: vec3u) {
  let side = place.x % 2u;
  let leftPlace = place - vec3u(side, 0u, 0u);
  let left = shuffle(loadPlainRows(leftPlace, true), false);
  let right =
    shuffle(loadPlainRows(leftPlace + vec3u(1u, 0u, 0u), true), false);
  for (var run = 0u; run < 4u; run += 2u) {
    let low = gather(select(left[run], left[run + 1u], side == 1u));
    let high = gather(select(right[run], right[run + 1u], side == 1u));
    out_tiled__pairs[runAddress(leftPlace, run + side) / 32u] =
      swapBytes(low | (high << vec4u(16u)));
  }
}
