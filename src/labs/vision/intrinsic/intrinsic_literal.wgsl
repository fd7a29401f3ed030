// Runs one helper on every row of its arguments: a thread to a row, and one
// program for all helpers.

//! clear out_result if resultBytes < 4
//! pass apply: ceil(rows / 256)

import package::lib::dispatch::{Invocation, threadIndex};
import package::vision::intrinsic_call::{params, callHelper};

// The bytes in a row of each array; 0 for an argument that the helper does not
// take.
struct Layout {
  helper: u32,
  aBytes: u32,
  bBytes: u32,
  cBytes: u32,
  resultBytes: u32,
}

@group(0) @binding(2) var<uniform> sizes: Layout;
@group(0) @binding(3) var<storage> in_a: array<u32>;
@group(0) @binding(4) var<storage> in_b: array<u32>;
@group(0) @binding(5) var<storage> in_c: array<u32>;
@group(0) @binding(6) var<storage, read_write> out_result: array<atomic<u32>>;

@compute @workgroup_size(256)
fn apply(at: Invocation) {
  let row = threadIndex(at, 256u);
  if row >= params.rows { return; }
  var a: vec4u;
  var b: vec4u;
  for (var lane = 0u; lane < sizes.aBytes / 4u; lane++) {
    a[lane] = in_a[row * sizes.aBytes / 4u + lane];
  }
  for (var lane = 0u; lane < sizes.bBytes / 4u; lane++) {
    b[lane] = in_b[row * sizes.bBytes / 4u + lane];
  }
  if sizes.aBytes == 1u {
    a.x = extractBits(in_a[row / 4u], 8u * (row % 4u), 8u);
  }

  let result = callHelper(sizes.helper, a, b, in_c[row * sizes.cBytes / 4u]);
  let first = row * sizes.resultBytes;
  for (var lane = 0u; lane < sizes.resultBytes / 4u; lane++) {
    atomicStore(&out_result[first / 4u + lane], result[lane]);
  }
  // Rows of one or two bytes share a word.
  if sizes.resultBytes < 4u {
    atomicOr(
      &out_result[first / 4u],
      insertBits(0u, result.x, 8u * (first % 4u), 8u * sizes.resultBytes),
    );
  }
}
