import { expect, it } from 'vitest';
import { bitsOf, createField } from '../../../core/field';
import { explainConversion } from './explain';
import { parseFloatBits } from './number';

it.each([
  ['0.1', 0x3dcccccd, 0x2e66],
  [' −1.5F ', 0xbfc00000, 0xbe00],
  ['-0', 0x80000000, 0x8000],
  ['2^-24', 0x33800000, 0x0001],
  ['0x1.8P+1', 0x40400000, 0x4200],
  ['-Infinity', 0xff800000, 0xfc00],
  ['NaN', 0x7fc00000, 0x7e00],
  ['0X7C01', 0x7c01, 0x7c01],
  ['0b0 01111 0000000001', 0x3c01, 0x3c01],
])('reads %j', (text, f32, f16) => {
  expect([parseFloatBits(text, 'f32'), parseFloatBits(text, 'f16')]).toEqual([f32, f16]);
});

it.each([
  ['', /Type a number/],
  ['1e', /Type a number/],
  ['0,5', /decimal point/],
  ['0x3f800000', /16 bits/],
])('refuses %j as an f16', (text, message) => {
  expect(() => parseFloatBits(text, 'f16')).toThrow(message);
});

it.each([
  [0x3f800000, 'is exact'],
  [0x3f801000, 'is a tie, and rounds towards zero'],
  [0xbf803000, 'is a tie, and rounds away from zero'],
  [0x3f801001, ') rounds away from zero'],
  [0x3fffffff, ') rounds away from zero'],
  [0x33000000, 'is a tie, and rounds towards zero'],
  [0x00000001, ') rounds towards zero'],
  [0x477fefff, ') rounds towards zero'],
  [0x477ff000, 'is a tie, and rounds to infinity'],
  [0x47800000, 'overflows'],
  [0x7f802000, 'stays a NaN'],
])('explains the f32 with bits %d: %s', (bits, decision) => {
  const values = createField('f32', [1]);
  bitsOf(values)[0] = bits;
  expect(explainConversion(values, 0).title).toContain(decision);
});
