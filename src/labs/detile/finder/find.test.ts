import { expect, test } from 'vitest';
import { randomSource } from '../../../core/numbers';
import type { DetileParams } from '../params';
import { elementFormats } from '../texels/elementFormats';
import { findLayouts } from './find';
import { clouds, isTruth, makeDump, randomConsoleDump, randomDump } from './trial';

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

test.each<Partial<DetileParams>>([
  { swizzleMode: 'GAMECUBE', showAs: 'gc-cmpr', width: 256, height: 128, mipLevels: 5 },
  { swizzleMode: 'GAMECUBE', showAs: 'gc-i4', width: 200, height: 96 },
  { swizzleMode: 'XBOX360', showAs: 'b5g6r5', byteSwap: '8in16', width: 160, height: 128 },
  { swizzleMode: '3DS', showAs: 'bgr8', width: 128, height: 64 },
  { swizzleMode: 'WIIU_2D_THIN', showAs: 'rgba8', width: 128, height: 128, pipeBankXor: 6 },
])("finds every parameter of a console's $showAs in $swizzleMode", (params) => {
  expect(findLayouts(makeDump(picture, params).bytes)[0].params).toMatchObject(params);
});

test.each([
  [
    {
      swizzleMode: 'PS2_PSMT8',
      showAs: 'index8',
      paletteFormat: 'ps2-rgba8',
      paletteOrder: 'csm1',
      byteOffset: 64,
    },
    false,
  ],
  [{ swizzleMode: 'PS2_PSMT4', showAs: 'index4', paletteFormat: 'ps2-rgba8' }, false],
  [{ swizzleMode: 'GAMECUBE', showAs: 'index8', paletteFormat: 'gc-rgb565' }, true],
] as const)('finds the palette in the file: %j, palette first %s', (given, paletteFirst) => {
  const { bytes, params } = makeDump(picture, { ...given, width: 256, height: 128 }, { paletteFirst });
  expect(findLayouts(bytes)[0].params).toEqual({ ...params, bytesPerElement: expect.any(Number) });
});

test('believes a palette that fills a file of its own, however well a part of it would do', () => {
  const given = { swizzleMode: 'PSP', showAs: 'index4', width: 128, height: 128 };
  const { bytes } = makeDump(picture, given);
  const palette = Uint8Array.from({ length: 64 }, (_, at) =>
    at % 4 === 3 ? 17 * (at >> 2) : at < 24 ? 0 : 254,
  );
  const [{ params }] = findLayouts(bytes.subarray(0, 128 * 64), { known: given, palette });
  expect([params.paletteOffset, elementFormats[params.paletteFormat].bytes]).toEqual([0, 4]);
});

test('puts the truth first for most dumps of the older consoles', () => {
  const random = randomSource(5);
  const dumps = Array.from({ length: 5 }, () => randomConsoleDump(picture, random));
  const found = dumps.filter((dump) =>
    findLayouts(dump.bytes)
      .slice(0, 1)
      .some(({ params }) => isTruth(params, dump)),
  );
  expect(found.length).toBeGreaterThanOrEqual(4);
});

test("a known console settles what the bytes cannot: the PSP's red from the PC's blue", () => {
  const { bytes } = makeDump(picture, { swizzleMode: 'PSP', showAs: 'r5g6b5', width: 128, height: 128 });
  expect(findLayouts(bytes, { known: { console: 'psp' } })[0].params).toMatchObject({
    swizzleMode: 'PSP',
    showAs: 'r5g6b5',
  });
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
    sameAs: ['256B_D', 'PSP'],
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
