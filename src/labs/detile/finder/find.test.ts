import { expect, test } from 'vitest';
import { randomSource } from '../../../core/numbers';
import { findLayouts } from './find';
import { clouds, isTruth, makeDump, randomDump } from './trial';

const picture = clouds();

test.each([
  { swizzleMode: '64KB_R_X', gpu: 'navi21', showAs: 'rgba8', width: 301, height: 203 },
  { swizzleMode: '64KB_R_X', showAs: 'rgba16f', width: 256, height: 256, pipeBankXor: 5 },
  { swizzleMode: '4KB_S', showAs: 'bc1', width: 512, height: 512, mipLevels: 10 },
  { swizzleMode: 'TEGRA_BLOCK_LINEAR', showAs: 'bc7', width: 300, height: 200, byteOffset: 80 },
  { swizzleMode: 'MORTON_YX', showAs: 'bc3', width: 256, height: 256 },
  { swizzleMode: 'LINEAR_GENERAL', showAs: 'r8', width: 197, height: 131 },
])('finds every parameter of $showAs in $swizzleMode', (params) => {
  expect(findLayouts(makeDump(picture, params).bytes)[0].params).toMatchObject(params);
});

test('puts the truth first for most random dumps, and among the first three for all', () => {
  const random = randomSource(7);
  const ranks = Array.from({ length: 10 }, () => {
    const dump = randomDump(picture, random);
    return findLayouts(dump.bytes).findIndex(({ params }) => isTruth(params, dump));
  });
  expect(ranks.filter((rank) => rank === 0).length).toBeGreaterThanOrEqual(8);
  expect(ranks.filter((rank) => rank < 0 || rank > 2)).toEqual([]);
});

test('keeps to what is known, and names the modes that give the same picture', () => {
  const { bytes } = makeDump(picture, { swizzleMode: '256B_D', showAs: 'rgba8', width: 128, height: 96 });
  const findings = findLayouts(bytes, { known: { width: 125, showAs: 'bgra8' } });
  expect(findings[0]).toMatchObject({
    params: { swizzleMode: '256B_S', height: 96 },
    sameAs: ['256B_D', 'WIIU_1D_THIN'],
  });
  expect(new Set(findings.map(({ params }) => `${params.width} ${params.showAs}`))).toEqual(
    new Set(['125 bgra8']),
  );
});

test('finds nothing in noise, in zeros, or in a few bytes', () => {
  const random = randomSource(3);
  for (const bytes of [
    new Uint8Array(65536).map(() => 256 * random()),
    new Uint8Array(65536),
    Uint8Array.of(1, 2, 3),
  ])
    expect(findLayouts(bytes)).toEqual([]);
});
