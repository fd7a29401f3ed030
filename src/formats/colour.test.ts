import { expect, it } from 'vitest';
import { createField } from '../core/field';
import { colourOf } from './colour';

const plane = (name: string, value: number, white?: number) => ({
  name,
  white,
  field: createField('u8', [1, 1], [value]),
});

it.each([
  ['one-bit grey by its own white', [plane('Y', 1, 1)], [1, 1, 1, 1]],
  ['grey with alpha', [plane('Y', 255), plane('A', 0)], [1, 1, 1, 0]],
  ['red and green', [plane('R', 255), plane('G', 2, 4)], [1, 0.5, 0, 1]],
  ['four unnamed channels', [plane('0', 0), plane('1', 255), plane('2', 255), plane('3', 0)], [0, 1, 1, 0]],
])('makes RGBA of %s', (_, planes, expected) => {
  expect([...colourOf(planes).data]).toEqual(expected);
});
