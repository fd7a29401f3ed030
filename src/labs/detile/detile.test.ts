import fc from 'fast-check';
import { expect, it } from 'vitest';
import { variants } from '../../core/document';
import { createField, type Fields } from '../../core/field';
import { createJob } from '../../core/job';
import { randomSource } from '../../core/numbers';
import { resolveParams } from '../../core/params';
import { testGpu } from '../../testing/gpu';
import { describeLab } from '../../testing/labSuite';
import lab from './lab';
import { layoutOf } from './layout';
import { gpus, modes } from './modes';
import { STORED } from './panels';
import type { DetileParams } from './params';

const gpu = testGpu();
await describeLab(lab, gpu);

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
    swizzleMode: fc.constantFrom(...Object.keys(modes)),
    gpu: fc.constantFrom(...Object.keys(gpus)),
    bytesPerElement: fc.constantFrom(1, 2, 4, 8, 16),
    width: fc.oneof(fc.integer({ min: 4, max: 150 }), fc.constantFrom(16, 64, 272)),
    height: fc.integer({ min: 1, max: 90 }),
    elementWidth: fc.constantFrom(1, 1, 4, 5),
    layers: fc.integer({ min: 1, max: 3 }),
    mipLevels: fc.integer({ min: 1, max: 3 }),
    mipLevel: fc.nat(2),
    byteOffset: fc.constantFrom(0, 0, 0, 1, 4, 6, 32),
    pipeBankXor: fc.nat(255),
  })
  .map((given) => {
    const { family } = modes[given.swizzleMode];
    const mipLevels = family === 'amd' || family === 'tegra' ? given.mipLevels : 1;
    const layers = family === 'intel' || family === 'morton' ? 1 : given.layers;
    const params = { ...given, mipLevels, layers, mipLevel: given.mipLevel % mipLevels };
    const layout = layoutOf(resolveParams(lab.params, params, {}) as unknown as DetileParams);
    const tiled = noise(params.byteOffset + layout.surfaceBytes);
    return { params, tiled, linear: noise(layers * layout.rows * layout.columns * params.bytesPerElement) };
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
    const agrees = fc.asyncProperty(surfaces, fc.nat(), async ({ params, tiled }, pick) => {
      const job = createJob(lab, { params, inputs: { tiled }, variant });
      const { address } = await gpu.runner.run(job, { wanted: ['address'] });
      const index = pick % address.data.length;
      const texel = { x: index % address.shape[1], y: Math.floor(index / address.shape[1]) };
      const stored = lab.locate!(job, texel, STORED)!;
      const [panel] = lab.panels(job);
      const storedColumns = 'as' in panel ? panel.as!.shape[1] : 0;
      expect((stored.y * storedColumns + stored.x) * params.bytesPerElement).toBe(address.data[index]);
      expect(lab.locate!(job, stored, undefined)).toEqual(texel);
      expect(lab.explain(job, texel)!.steps[0].title).toContain(
        `byte ${params.byteOffset + address.data[index]} `,
      );
    });
    await fc.assert(agrees, { seed: 3, numRuns: 40 });
  },
);
