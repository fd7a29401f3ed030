// What the page says about a result must be true of that result.

import { readFileSync } from 'node:fs';
import { createField } from '../src/core/field';
import { numberToHalf } from '../src/core/half';
import { encodeNpy } from '../src/formats/npy';
import { expect, test } from './playground';

const photograph = encodeNpy(
  createField(
    'u8',
    [24, 32],
    Array.from({ length: 24 * 32 }, (_, at) => (at * 37) % 256),
  ),
);

test('many undecided texels are no match', async ({ app, page }) => {
  await app.open('#/vision?v=1&op=warpPerspective&interpolation=nearest&matrix=3,0,0,0,3,0,1.5,1.5,3');
  await app.type(readFileSync('vectors/reports/mut_tiesDown.wgsl', 'utf8'), true);
  await expect(app.verdict).toHaveText(/^differs in [\d,]+ undecided texels$/);
  await app.button('Go to first').click();
  await expect(page.getByRole('button', { name: /too many for a match/ })).toBeVisible();
});

test('Difference opens on the bytes that the snorm fault changes', async ({ app }) => {
  await app.open('#/surface?v=1&use.sample=normals&b.originalQuirks=true');
  await app.button('Difference').click();
  await expect(app.panel('Metrics')).toContainText(/Differing[1-9].*Worstbyte \d+ of row \d+/);
  await app.choose('Picture to compare', 'rgba');
  await expect(app.panel('Metrics')).toContainText('Differing0 of');
  await app.button('The sides differ in bytes').click();
  await expect(app.panel('bytes (A)')).toBeVisible();
});

test('Go to worst selects the node, and a benchmark tells rounding from a difference', async ({
  app,
  page,
}) => {
  await app.open('#/refit?v=1&deform=twist&time=0.5&b.time=0.6');
  await app.button('Difference').click();
  await app.button('Go to worst').click();
  const [, node] = /Worstnode (\d+)/.exec((await app.panel('Metrics').textContent())!)!;
  await expect(page.getByRole('tab', { name: `Node ${node}`, exact: true })).toBeVisible();

  await app.open('#/refit?v=1&deform=twist&time=0.5');
  await app.button('Benchmark').click();
  await app.button('Benchmark the literal program').click();
  await expect(page.getByRole('status', { name: 'Benchmark result' })).toContainText(
    /outputs agree within the rounding that the lab permits: sahCost in 1 texel, by up to \d/,
  );
});

test("Difference subtracts keypoints' floats as floats, and finds the keypoint", async ({ app }) => {
  await app.open('#/vision?v=1&op=lucasKanade&b.iterations=2');
  await app.button('Difference').click();
  await app.choose('Picture to compare', 'bare keypoints');
  await expect(app.panel('Metrics')).toContainText(/Maximum\d{1,3}(\.\d+)? Mean.*Worstkeypoint \d+/);
  await app.button('Go to worst').click();
  const [, point] = /at (\(\d+, \d+\))/.exec((await app.panel('Metrics').textContent())!)!;
  await expect(app.details).toContainText(`The nearest keypoint, ${point}`);
});

test('a sweep takes side B along, offers what the lab accepts, and goes with its input', async ({
  app,
  page,
}) => {
  await app.open('#/vision');
  await app.setValue('Low threshold', 20);
  await app.openFile('first.npy', photograph);
  await expect(app.panel('Image')).toContainText('[24, 32]');
  // The preset's high threshold stays with the user's low one.
  await expect(app.value('High threshold')).toHaveValue('100');
  await app.button('Benchmark').click();
  await app.button('Benchmark the literal program').click();
  await app.button('Sweep').click();
  const end = page.getByRole('textbox', { name: 'Sweep to' });
  await expect(end).toHaveValue('100');
  await app.button('Run sweep').click();
  const errors = page.getByRole('group', { name: /^Mean error/ }).getByRole('listitem');
  await expect(errors).toHaveText(Array(9).fill('0'));

  await end.fill('400');
  await end.press('Enter');
  await app.button('Run sweep').click();
  await expect(app.button('Apply lowThreshold = 400')).toContainText('refused');
  await expect(app.button('Apply lowThreshold = 400')).toBeDisabled();
  await app.button('Apply lowThreshold = 50').click();
  await expect(app.value('Low threshold')).toHaveValue('50');
  await expect(errors).toHaveCount(9);

  await app.openFile('second.npy', encodeNpy(createField('u8', [8, 8])));
  await page.getByRole('button', { name: 'Use as Image' }).click();
  await expect(errors).toHaveCount(0);
  await expect(page.getByText('Run the sweep again')).toBeVisible();
});

test('a vector has one colour for either zero, and reads in the unit of its legend', async ({
  app,
  page,
}) => {
  const size = [32, 32];
  const vectors = Array.from({ length: 32 * 32 }, (_, at) => [5 / 32, at < 16 * 32 ? 0 : -0]);
  await app.open('#/motion?v=1');
  await app.openFile('depth.npy', encodeNpy(createField('f32', size, new Float32Array(32 * 32).fill(0.5))));
  await expect(app.panel('Depth')).toContainText('[32, 32]');
  await app.openFile(
    'geometry.npy',
    encodeNpy(createField('f16', [...size, 2], vectors.flat().map(numberToHalf))),
  );
  await expect(page.getByText('geometry.npy', { exact: true })).toBeVisible();
  await app.expectMatches();

  const colourAt = (y: number) => app.colourAt('Object motion', [12, y], size);
  await expect.poll(async () => new Set(await colourAt(8)).size).toBeGreaterThan(1);
  expect(await colourAt(24)).toEqual(await colourAt(8));
  await page.mouse.move(...(await app.pointOf('Object motion', [12, 8], size)));
  await expect(app.panel('Object motion').locator('.readout')).toContainText(
    '(12, 8) 5, 0 px stored as 0.156',
  );
  await expect(app.panel('Source offset').locator('.readout')).toContainText('0, 0 px stored as 12, 8');
});

test('rays that a mesh does not bring are missing', async ({ app, page }) => {
  await app.open('#/refit?v=1');
  await app.openFile('one.obj', Buffer.from('v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n'));
  await expect(page.locator('[data-input=vertices]')).toContainText('from the mesh');
  await app.choose('Operation', 'trace');
  await expect(page.locator('[data-input=rays]')).toContainText('missing');
});
