// Runs one helper on every row of its arguments.
//
// The helper and the sizes of its rows are overrides, so each pipeline holds
// just one helper and no branch. A thread owns four rows: whatever their size,
// they fill whole words, and mostly whole 16-byte loads and stores.

//! pass applyWide: ceil(rows / 4 / 128) if resultBytes >= 4
//! pass applyNarrow: ceil(rows / 4 / 128) if resultBytes < 4

import package::lib::dispatch::{Invocation, threadIndex};
import package::lib::vision::wordOf;
import package::vision::intrinsic_call::{params, callHelper};

override helper: u32;
// The bytes in a row of each array; 0 for an argument that the helper does not
// take.
override aBytes: u32;
override bBytes: u32;
override cBytes: u32;
override resultBytes: u32;

@group(0) @binding(2) var<storage> in_a: array<vec4u>;
@group(0) @binding(3) var<storage> in_b: array<vec4u>;
@group(0) @binding(4) var<storage> in_c: array<vec4u>;
@group(0) @binding(5) var<storage, read_write> out_result: array<vec4u>;
@group(0) @binding(6) var<storage, read_write> out_result__words: array<u32>;

// Up to 16 words that hold four rows, and the rows themselves, each in its
// first lanes.
alias Four = array<vec4u, 4>;

fn toRows(words: Four, rowBytes: u32) -> Four {
  let a = words[0];
  let b = words[1];
  if rowBytes == 4u { return Four(a.xxxx, a.yyyy, a.zzzz, a.wwww); }
  if rowBytes == 8u { return Four(a, a.zwzw, b, b.zwzw); }
  if rowBytes == 12u {
    return Four(a, vec4u(a.w, b.xyy), vec4u(b.zw, words[2].xx), words[2].yzww);
  }
  return words;
}

fn fourResults(index: u32) -> Four {
  var a: Four;
  var b: Four;
  for (var i = 0u; i < 4u; i++) {
    if i < aBytes / 4u {
      a[i] = in_a[min(index * aBytes / 4u + i, arrayLength(&in_a) - 1u)];
    }
    if i < bBytes / 4u {
      b[i] = in_b[min(index * bBytes / 4u + i, arrayLength(&in_b) - 1u)];
    }
  }
  a = toRows(a, aBytes);
  b = toRows(b, bBytes);
  let c = in_c[index * cBytes / 4u];

  var r: Four;
  for (var row = 0u; row < 4u; row++) {
    if aBytes == 1u {
      a[row].x = extractBits(in_a[index / 4u][index % 4u], 8u * row, 8u);
    }
    r[row] = callHelper(helper, a[row], b[row], c[row]);
  }
  return r;
}

// A store past the end could land on the last row.
fn storeVector(index: u32, value: vec4u) {
  if index < arrayLength(&out_result) { out_result[index] = value; }
}

@compute @workgroup_size(128)
fn applyWide(at: Invocation) {
  let index = threadIndex(at, 128u);
  if resultBytes < 4u || 4u * index >= params.rows { return; }
  let r = fourResults(index);
  if resultBytes == 4u {
    storeVector(index, vec4u(r[0].x, r[1].x, r[2].x, r[3].x));
  } else if resultBytes == 8u {
    storeVector(2u * index, vec4u(r[0].xy, r[1].xy));
    storeVector(2u * index + 1u, vec4u(r[2].xy, r[3].xy));
  } else {
    for (var row = 0u; row < 4u; row++) {
      storeVector(4u * index + row, r[row]);
    }
  }
}

// Results of one or two bytes.
@compute @workgroup_size(128)
fn applyNarrow(at: Invocation) {
  let index = threadIndex(at, 128u);
  if resultBytes >= 4u || 4u * index >= params.rows { return; }
  let r = fourResults(index);
  if resultBytes == 1u {
    out_result__words[index] = wordOf(vec4u(r[0].x, r[1].x, r[2].x, r[3].x));
  } else {
    out_result__words[2u * index] = insertBits(r[0].x, r[1].x, 16u, 16u);
    out_result__words[2u * index + 1u] = insertBits(r[2].x, r[3].x, 16u, 16u);
  }
}
