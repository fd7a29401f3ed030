import { readFileSync } from 'node:fs';
import { createField } from '../src/core/field';
import { encodeExr } from '../src/formats/exr/encode';
import { expect, test } from './playground';

/** 64 × 32 as Blender writes it: distances, and vectors in pixels with y up. One wire, 4 m away, crosses the sky. */
function capture(): Uint8Array {
  const texels = Array.from({ length: 64 * 32 }, (_, at) => (at >> 6 === 16 ? [4, 8, 2] : [1e10, 0, 0]));
  const channelNames = ['ViewLayer.Depth.Z', 'ViewLayer.Vector.X', 'ViewLayer.Vector.Y'];
  return encodeExr(
    channelNames.map((name, channel) => ({
      name,
      field: createField(
        'f32',
        [32, 64],
        texels.map((texel) => texel[channel]),
      ),
    })),
  );
}

test('an EXR fills both inputs, converted, and a damaged one changes nothing', async ({ app, page }) => {
  const file = capture();
  await app.open('#/motion?v=1&use.preset=wires');
  await app.openFile('wire.exr', file);
  await expect(app.panel('Depth')).toContainText('f32 [32, 64]');
  await app.expectMatches();
  await page.mouse.click(...(await app.pointOf('Motion out', [20, 14], [64, 32])));
  await expect(app.details).toContainText('at depth 0.975');
  await expect(app.details).toContainText('Motion: (8.00, -2.00) pixels');

  const scale = page.getByRole('textbox', { name: 'Scale X of geometry' });
  await scale.fill(String(-1 / 64));
  await scale.press('Enter');
  await expect(app.details).toContainText('Motion: (-8.00, -2.00) pixels');

  await app.dropFile('cut.exr', file.subarray(0, file.length - 40));
  await expect(app.alert).toContainText('cut.exr');
  await page.reload();
  await expect(app.details).toContainText('Motion: (-8.00, -2.00) pixels');
});

test('depth alone runs on camera motion', async ({ app }) => {
  await app.open('#/motion?v=1&use.preset=wires');
  await app.dropFile('street.npy', readFileSync('vectors/motion/street-depth.npy'));
  await expect(app.page.getByText('None written', { exact: true })).toBeVisible();
  await app.expectMatches();
});

test('object motion alone runs against a flat wall', async ({ app }) => {
  await app.open('#/motion?v=1&use.preset=wires');
  await app.dropFile('flow.npy', readFileSync('vectors/motion/street-geometry.npy'));
  await expect(app.page.getByText('Flat wall', { exact: true })).toBeVisible();
  await app.expectMatches();
});

test('a dump too large for the link is asked for by name', async ({ app, stranger }) => {
  const dump = readFileSync('vectors/detile/ramp.bin');
  await app.open('#/detile?v=1&use.preset=ps5');
  await app.dropFile('ramp.bin', dump);
  await expect(app.value('Width')).toHaveValue('128');
  await app.expectMatches();

  await stranger.open(await app.copyLink(), 'not run');
  await expect(stranger.alert).toContainText('needs the file ramp.bin');
  await stranger.openFile('renamed.bin', dump);
  await stranger.expectMatches();
});
