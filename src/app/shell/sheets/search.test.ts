import { expect, test } from 'vitest';
import { search } from './search';

const entries = [
  { title: 'Halo against plain 3×3', kind: 'Motion preset', about: 'too narrow for an upscaler' },
  { title: 'Set Max radius', kind: 'This lab' },
  { title: 'Motion lab', kind: 'Go to' },
];
const titles = (query: string) => search(entries, query).map(({ title }) => title);

test('lists everything, in order, for an empty query', () => {
  expect(search(entries, '  ')).toEqual(entries);
});

test('puts a match in the title before one in the kind', () => {
  expect(titles('motion')).toEqual(['Motion lab', 'Halo against plain 3×3']);
});

test('wants every word, in any order and case, and takes x for ×', () => {
  expect(titles('RADIUS max')).toEqual(['Set Max radius']);
  expect(titles('3x3 upscaler')).toEqual(['Halo against plain 3×3']);
  expect(titles('radius (')).toEqual([]);
});
