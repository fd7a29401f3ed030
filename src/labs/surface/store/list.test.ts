import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createField } from '../../../core/field';
import { formatStores, MAX_TYPED_STORES, parseStores } from './list';

it.each([
  '4, 1, 0xff0000ff, 4\n-2, 0, 0x7f, 4',
  '4\t1\t4278190335\t4\r\n-2\t0\t127\t4\r\n\t\t\t\r\n',
  '  4   1  -16776961\r\r−2 0 0b1111111',
  '\ufeff"X";"Y";"Value";"Byte count"\n"0X4";"1";"0XFF0000FF";"4"\n;;;\n-0x2;+0;127;4;',
  '# red\n[[4, 1, 0xff0000ffu, 4], // first\n {-2,\t0,\t127,\t4},\n]',
  'y x value\n1 4 0xff0000ff\n0 -2 127',
])('reads %j as the same two stores', (text) => {
  expect(parseStores(text)).toEqual(createField('i32', [2, 4], [4, 1, 0xff0000ff, 4, -2, 0, 127, 4]));
});

it.each([
  ['0 0 1 4\n\n0 0 1 5', /^Line 3: count must be from 1 to 4, not "5"/],
  ['0 0 1 4\n0 0 1', /^Line 2: it has 3 entries, but the lines above have 4/],
  ['0 0', /^Line 1: it has 2 entries/],
  ['0,,1,4', /^Line 1: y is empty/],
  ['0 0 deadbeef', /^Line 1: value must be a whole number, in decimal or as 0x…/],
  ['0 0 00001000', /^Line 1: value "00001000" could be decimal or hex/],
  ['0 0 1.5', /^Line 1: value must be a whole number/],
  ['0 0 0x100000000', /^Line 1: value must be from/],
  ['2147483648 0 0', /^Line 1: x must be from/],
  ['1,024\t0\t3', /^Line 1: a comma stands inside a number/],
  ['x x value\n0 0 0', /^Line 1: x must be a whole number/],
])('refuses %j by its line', (text, message) => {
  expect(() => parseStores(text)).toThrow(message);
});

it('takes an empty list and the longest, and refuses a longer one', () => {
  expect(parseStores(' \n').shape).toEqual([0, 4]);
  expect(parseStores('0 0 0\n'.repeat(MAX_TYPED_STORES)).shape).toEqual([MAX_TYPED_STORES, 4]);
  expect(() => parseStores('0 0 0\n'.repeat(MAX_TYPED_STORES + 1))).toThrow(/^Line 65537: .*\.npy/);
});

it('reads back what it writes', () => {
  const rows = fc.array(fc.tuple(fc.integer(), fc.integer(), fc.integer(), fc.integer({ min: 1, max: 4 })));
  const same = fc.property(rows, (list) => {
    const stores = createField('i32', [list.length, 4], list.flat());
    expect(parseStores(formatStores(stores))).toEqual(stores);
  });
  fc.assert(same, { seed: 1 });
});
