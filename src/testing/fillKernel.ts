import type { Side } from '../core/document';

/** A side of the scratch lab whose one output word is the control `amount`, after `statements` have run. */
export function fillSide(amount: number, statements = ''): Side {
  const text = `//! output word: u32[1]
//! pass main: 1
struct Controls { amount: u32 }
@group(0) @binding(0) var<uniform> controls: Controls;
@group(0) @binding(1) var<storage, read_write> out_word: array<u32>;
@compute @workgroup_size(1) fn main() {
  out_word[0] = controls.amount;
  ${statements}
}`;
  return { params: { template: 'blank', amount }, inputs: {}, edits: { 'scratch/blank.wgsl': text } };
}
