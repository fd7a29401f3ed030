import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import released from '../../vectors/released/v1.json';
import { parseFloatBits } from '../labs/surface/half/number';
import { formatStores, parseStores } from '../labs/surface/store/list';
import { parseElement } from '../labs/vision/intrinsic/elements';
import { damaged, worksOrRefuses } from '../testing/damagedText';
import { decodeLink } from './link';
import { formatParam, parseParam } from './params';
import { parsePastedList } from './pastedList';

const NUMBERS = damaged([
  '0.1',
  '-6e-8f',
  '2^-25',
  '0x1.8p-25',
  '0x3c01',
  '0b101',
  '-inf',
  '[1, 2; 3]',
  'True',
]);

it('writes back any typed parameter so that it reads the same', () => {
  const same = fc.property(NUMBERS, (text) => {
    expect(parseParam(formatParam(parseParam(text)))).toEqual(parseParam(text));
  });
  fc.assert(same, { seed: 1, numRuns: 1000 });
});

it('reads a typed number as bits that fit, or refuses it', () =>
  worksOrRefuses(NUMBERS, 1000, (text) => {
    const element = parseElement(text, 'i16') ?? 0;
    expect(element & 0xffff).toBe(element);
    const bits = parseFloatBits(text, 'f16');
    expect(bits & 0xffff).toBe(bits);
  }));

it('reads a damaged list of stores so that it can be written back, or refuses it', () =>
  worksOrRefuses(
    damaged(['x;y;value;count\r\n4;1;0xff;1\r\n', '# a\n[[4, 1, -7], {0, 2, 0b1}]', '4\t1\t9\n']),
    1000,
    (text) => {
      const stores = parseStores(text);
      expect(parseStores(formatStores(stores))).toEqual(stores);
    },
  ));

const MATRICES = [
  '1 2 3 4 5 -6',
  'mat3x2<f32>(vec2f(1.0f, 2.0f),\n vec2f(3, 4),\n vec2f(5., -6e0));',
  '\ufeff1\t3\t5\r\n2\t4\t−6\r\n\t\t\r\n',
  'np.array([[1., 3., 5.],\n          [2., 4., -6.]])',
];

it.each(MATRICES)('reads %j as the same matrix', (text) => {
  expect(parsePastedList(text, 6, 2)).toEqual([1, 2, 3, 4, 5, -6]);
});

it.each([
  ['1 2 3', 'has 3 numbers, and this takes 6'],
  ['1 2 3 4 5 nan', '"nan" in the pasted list'],
  ['0,5\t1\t2\n3\t4\t5', 'decimal points'],
  ['0,5\t1,5\t2,5', 'decimal points'],
])('refuses the pasted list %j', (text, cause) => {
  expect(() => parsePastedList(text, 6, 2)).toThrow(cause);
});

it('reads a damaged matrix as finite numbers, or refuses it', () =>
  worksOrRefuses(damaged(MATRICES), 1000, (text) => {
    expect(parsePastedList(text, 6, 2)?.filter(Number.isFinite).length ?? 6).toBe(6);
  }));

it('gets through a million separators', () => {
  const gap = '\t'.repeat(1e6);
  expect(() => parseStores(`1${gap}x`)).toThrow('Line 1');
  expect(parsePastedList(`1${gap}2`, 2, 1)).toEqual([1, 2]);
});

it('lists a damaged draft only if it is whole, and then opens or refuses its link', async () => {
  vi.stubGlobal('addEventListener', () => {});
  const { listDrafts } = await import('../app/drafts/draftStore');
  const [[key, stored]] = Object.entries(released.drafts[0].localStorage);
  await worksOrRefuses(damaged([stored], ['null']), 300, (text) => {
    vi.stubGlobal('window', { localStorage: { [key]: text, getItem: () => text } });
    for (const { name, savedAt, fragment } of listDrafts()) {
      expect([typeof name, typeof savedAt]).toEqual(['string', 'number']);
      decodeLink(fragment);
    }
  });
});
