import { expect, it } from 'vitest';
import { foldsOf, openingLine } from './folds';

const lines = `// About it, and its @compute entry point.
//! let n = 4
// Why.
//! pass main: n

@group(0) @binding(0) var<storage> values: array<u32>;
// What a thread owns.
@workgroup_size(64)
@compute fn main() { // {
  if true {
    _ = values[0];
  } else {
  }
}`.split('\n');

it('folds a run of directives, and each block that holds a line', () => {
  expect(foldsOf(lines)).toEqual([
    { start: 2, end: 4, directives: true },
    { start: 10, end: 11 },
    { start: 9, end: 13 },
  ]);
});

it('opens on the comment of the first entry point, or else at the top', () => {
  expect(openingLine(lines)).toBe(7);
  expect(openingLine(lines.slice(0, 6))).toBe(1);
  for (const entry of ['[numthreads(8, 8, 1)]', 'void main() {', 'void mainImage( out vec4 colour,'])
    expect(openingLine(['// Licence: void main()', '', 'void mainHelper() {}', entry])).toBe(4);
});
