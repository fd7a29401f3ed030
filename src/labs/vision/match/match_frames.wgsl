// What both block matchers share: the frames, and the order in which offsets
// win.

struct Params { size: vec2i, texel: vec2f, blocks: vec2u, searchRadius: i32 }

override blockSize: i32;

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var in_previous: texture_2d<u32>;
@group(0) @binding(2) var in_next: texture_2d<u32>;
@group(0) @binding(3) var<storage, read_write> out_vectors: array<vec2i>;
@group(0) @binding(4) var<storage, read_write> out_sad: array<u32>;

fn cornerOf(block: u32) -> vec2i {
  return vec2i(vec2u(block % params.blocks.x, block / params.blocks.x)) *
    blockSize;
}

// The least sum wins. Ties go to the least rank: the shortest offset, then the
// least dy, then the least dx.
struct Match { sad: u32, rank: u32 }

const NO_MATCH = Match(0xffffffffu, 0u);

fn matchAt(offset: vec2i, sad: u32) -> Match {
  return Match(
    sad,
    u32((dot(offset, offset) << 14u) + ((offset.y + 64) << 7u) + offset.x + 64),
  );
}

fn better(a: Match, b: Match) -> Match {
  let first = select(a.sad < b.sad, a.rank < b.rank, a.sad == b.sad);
  return Match(min(a.sad, b.sad), select(b.rank, a.rank, first));
}

fn storeMatch(block: u32, best: Match) {
  out_vectors[block] =
    vec2i(vec2u(best.rank, best.rank >> 7u) & vec2u(127)) - 64;
  out_sad[block] = best.sad;
}
