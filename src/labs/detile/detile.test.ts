import fc from 'fast-check';
import { expect, it } from 'vitest';
import { variants } from '../../core/document';
import { createField, type Fields } from '../../core/field';
import { createJob } from '../../core/job';
import { randomSource } from '../../core/numbers';
import { testGpu } from '../../testing/gpu';
import { describeLab } from '../../testing/labSuite';
import lab from './lab';
import { layoutOf, tryLayout } from './layout';
import { gpus } from './layouts/amd';
import { allowsMany, modes, sizeParams } from './modes';
import { withDefaults } from './paramTable';
import { STORED } from './spaces';

const gpu = testGpu();
await describeLab(lab, gpu, ['detile', 'consoles']);

function noise(length: number) {
  const random = randomSource(length);
  return createField(
    'u8',
    [length],
    new Uint8Array(length).map(() => random() * 256),
  );
}

const surfaces = fc
  .record({
    // The older consoles have the most rules of their own, so they come up more often.
    swizzleMode: fc.constantFrom(...Object.keys(modes), ...Object.keys(modes).slice(-11), 'LINEAR_GENERAL'),
    gpu: fc.constantFrom(...Object.keys(gpus)),
    size: fc.nat(),
    width: fc.oneof(fc.integer({ min: 4, max: 150 }), fc.constantFrom(16, 64, 272)),
    height: fc.oneof(fc.integer({ min: 1, max: 90 }), fc.constantFrom(16, 144)),
    elementWidth: fc.constantFrom(1, 1, 4, 5),
    layers: fc.integer({ min: 1, max: 3 }),
    mipLevels: fc.integer({ min: 1, max: 3 }),
    mipLevel: fc.nat(2),
    byteOffset: fc.constantFrom(0, 0, 0, 1, 4, 6, 32),
    pipeBankXor: fc.nat(255),
    byteSwap: fc.constantFrom('none', 'none', 'none', '8in16', '8in32', '16in32'),
    nibbleOrder: fc.constantFrom('auto', 'highFirst'),
  })
  .map(({ size, ...given }) => {
    const sizes = modes[given.swizzleMode].bits;
    const bits = sizes[size % sizes.length];
    const mipLevels = allowsMany('mipLevels', given.swizzleMode, bits) ? given.mipLevels : 1;
    const layered = { ...given, ...sizeParams(bits), mipLevels, mipLevel: given.mipLevel % mipLevels };
    const params = tryLayout(withDefaults(layered)) ? layered : { ...layered, layers: 1 };
    const layout = layoutOf(withDefaults(params));
    const tiled = noise(params.byteOffset + layout.surfaceBytes);
    return {
      params,
      layout,
      tiled,
      linear: noise(params.layers * layout.rows * layout.columns * layout.elementBytes),
    };
  });

it.each(variants)('%s agrees with the reference on random surfaces, both ways', async (variant) => {
  const agrees = fc.asyncProperty(
    surfaces,
    fc.constantFrom('detile', 'tile', 'patch'),
    async ({ params, tiled, linear }, way) => {
      const inputs: Fields = way === 'detile' ? { tiled } : way === 'tile' ? { linear } : { linear, tiled };
      const direction = way === 'detile' ? 'detile' : 'tile';
      await gpu.expectMatchesReference(createJob(lab, { params: { ...params, direction }, inputs, variant }));
    },
  );
  await fc.assert(agrees, { seed: 2, numRuns: 200 });
});

it.each(variants)(
  '%s lists the address that pointing at a texel marks, and pointing there leads back',
  async (variant) => {
    const agrees = fc.asyncProperty(surfaces, fc.nat(), async ({ params, layout, tiled }, pick) => {
      const job = createJob(lab, { params, inputs: { tiled }, variant });
      const { address } = await gpu.runner.run(job, { wanted: ['address'] });
      const index = pick % address.data.length;
      const texel = { x: index % address.shape[1], y: Math.floor(index / address.shape[1]) };
      const stored = lab.locate!(job, texel, STORED)!;
      const [panel] = lab.panels(job);
      const storedColumns = 'as' in panel ? panel.as!.shape[1] : 0;
      const inSurface = address.data[index] - params.byteOffset;
      expect(stored.y * storedColumns + stored.x).toBe(Math.floor(inSurface / layout.elementBytes));
      // A stored cell can hold parts of two elements, and then leads to one of them.
      const shared = layout.unitBits !== 8 || layout.pairStride > 2 || layout.swapMask >= layout.elementBytes;
      if (!shared) expect(lab.locate!(job, stored, undefined)).toEqual(texel);
      expect(lab.explain(job, texel)!.steps[0].title).toContain(`byte ${address.data[index]} `);
    });
    await fc.assert(agrees, { seed: 3, numRuns: 40 });
  },
);

it.each([
  ['GAMECUBE', 4],
  ['PSP', 4],
  ['3DS', 4],
  ['3DS', 24],
  ['LINEAR_GENERAL', 4],
  ['LINEAR_GENERAL', 24],
  ['MORTON_YX', 24],
  ['PS2_PSMT8', 8],
  ['PS2_PSMT4', 4],
  ['PS2_PSMT4_16', 4],
  ['XBOX360', 8],
])('moves %s at %i bits in whole patches, swapped and behind a header', async (swizzleMode, bits) => {
  const params = {
    swizzleMode,
    ...sizeParams(bits),
    width: 288,
    height: 36,
    byteSwap: '8in32',
    byteOffset: 48,
  } as const;
  const tiled = noise(params.byteOffset + layoutOf(withDefaults(params)).surfaceBytes);
  const inputs = { tiled, linear: noise(3 * 288 * 36) };
  for (const direction of ['detile', 'tile']) {
    const job = createJob(lab, { params: { ...params, direction }, inputs });
    expect(job.values!.fitsPatches).toBe(true);
    await gpu.expectMatchesReference(job);
  }
});

it.each([
  ['64KB_R_X', 32, 0],
  ['64KB_R_X', 8, 148],
  ['TEGRA_BLOCK_LINEAR', 16, 3],
  ['GAMECUBE', 32, 32],
])(
  'tiles %s at %i bits and offset %i with zeros for padding, and no clear',
  async (swizzleMode, bits, byteOffset) => {
    const params = {
      direction: 'tile',
      swizzleMode,
      ...sizeParams(bits),
      width: 141,
      height: 43,
      byteOffset,
    };
    const job = createJob(lab, { params, inputs: { linear: noise((141 * 43 * bits) / 8) } });
    expect(job.values!.fillsPadding).toBe(true);
    await gpu.expectMatchesReference(job);
  },
);

it('stores the levels of a PS4 texture largest first, each with all its layers and padded to 8 × 8', () => {
  const chain = { swizzleMode: 'PS4_1D_THIN', width: 16, height: 16, layers: 3, mipLevels: 3 };
  const levels = [0, 1, 2].map((mipLevel) => layoutOf(withDefaults({ ...chain, mipLevel })));
  expect(
    levels.map(({ levelOffset, layerBytes, surfaceBytes }) => [levelOffset, layerBytes, surfaceBytes]),
  ).toEqual([
    [0, 1024, 4608],
    [3072, 256, 4608],
    [3840, 256, 4608],
  ]);
});

it('explains addresses that were worked out by hand', () => {
  const explained = (params: object, x: number, y: number) =>
    lab.explain(createJob(lab, { params: { ...params }, inputs: { tiled: noise(65536) } }), { x, y })!
      .steps[0];
  expect(explained({ swizzleMode: 'PS2_PSMT4', bitsPerElement: 4 }, 141, 70)).toMatchObject({
    title: expect.stringContaining('byte 1429 '),
    text: expect.stringContaining('high half'),
  });
  expect(explained({ swizzleMode: 'XBOX360', width: 64, height: 64 }, 37, 21).title).toContain('byte 6708 ');
  expect(
    explained({ swizzleMode: 'WIIU_2D_THIN', width: 64, height: 64, pipeBankXor: 3 }, 45, 19).title,
  ).toContain('byte 7284 ');
});
