import { createField } from '../src/core/field';
import { encodeNpy } from '../src/formats/npy';
import { expect, test, type Playground } from './playground';

/** A wire across a small sky, so that software runs are quick. */
const [WIDTH, HEIGHT] = [48, 32];
const wire = createField('f32', [HEIGHT, WIDTH]);
wire.data.fill(1).fill(0.5, 16 * WIDTH, 17 * WIDTH);

async function openWire(app: Playground): Promise<void> {
  await app.open('#/motion?v=1');
  await app.openFile('depth.npy', encodeNpy(wire));
  await expect(app.panel('Depth')).toContainText(`[${HEIGHT}, ${WIDTH}]`);
  await app.setValue('Move right', 0.02);
  await app.expectMatches();
}

test('pins, edits, wipes, benchmarks, and reopens the link with both sides', async ({
  app,
  page,
  stranger,
}) => {
  await openWire(app);
  await app.button('Pin as B').click();
  await expect(page.getByText('B: same as A')).toBeVisible();
  await app.setValue('Max radius', 1);
  await app.type('\n// changed');
  await expect(page.getByText('B: maxRadius = 6, other code')).toBeVisible();

  // Two rows above the wire lies in B's halo, and outside A's.
  await app.button('Wipe').click();
  const colour = async () => String(await app.colourAt('Motion out (A)', [10, 14], [WIDTH, HEIGHT]));
  const sky = async () => String(await app.colourAt('Motion out (A)', [10, 5], [WIDTH, HEIGHT]));
  await app.expectMatches();
  await expect.poll(async () => (await colour()) === (await sky())).toBe(true);
  const ofA = await colour();
  await app.drag('Wipe', 0.5, -16);
  await expect.poll(colour).not.toBe(ofA);

  await app.button('Flip').click();
  await page.keyboard.down('f');
  await expect(app.panel('Motion out (B)')).toBeVisible();
  await page.keyboard.up('f');
  await expect(app.panel('Motion out (B)')).toBeHidden();

  await app.button('Difference').click();
  await expect(app.panel('Metrics')).toContainText('96 of 1,536 texels');
  await app.button('Go to worst').click();
  await expect(page.getByRole('tab', { name: /^Texel \(\d+, 1[48]\)$/ })).toBeVisible();

  await app.button('Benchmark').click();
  const result = page.getByRole('status', { name: 'Benchmark result' });
  await expect(result).toContainText(/B ÷ A = [\d.]+, 95% interval [\d.]+ to [\d.]+/);
  await expect(result).toContainText('The outputs differ: motion in 96 texels');
  await expect(result).toContainText('software');

  await stranger.open(await app.copyLink());
  await expect(stranger.page.getByText('B: maxRadius = 6, other code')).toBeVisible();
  await expect(stranger.panel('Metrics')).toContainText('96 of 1,536 texels');
});

test('compares with the reference and with a file, sweeps, and reports on the GPU', async ({ app, page }) => {
  await openWire(app);
  await app.button('Sweep').click();
  await app.button('Run sweep').click();
  await expect(page.getByRole('group', { name: /^Mean error/ }).getByRole('listitem')).toHaveText([
    /^0\.\d+$/,
    ...Array(7).fill('0'),
  ]);
  await app.button('Apply maxRadius = 1').click();
  await expect(app.value('Max radius')).toHaveValue('1');

  await app.button('This GPU').click();
  await app.button('Copy report').click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/`sqrt\(x\)` \| [\d.]+% correctly rounded[^]*`maxBufferSize` \| \d+/);

  await app.choose('Side B shows', 'reference');
  await app.button('Difference').click();
  await app.choose('Picture to compare', 'thinMask');
  await expect(app.panel('Thin mask (B: reference)')).toBeVisible();
  await expect(app.panel('Metrics')).toContainText('0 of 1,536 texels');

  const expectFile = async (shape: number[]) => {
    const chooser = page.waitForEvent('filechooser');
    await page.getByRole('combobox', { name: 'Side B shows' }).focus();
    await page.keyboard.press('End');
    const buffer = Buffer.from(encodeNpy(createField('u8', shape)));
    await (await chooser).setFiles({ name: 'thinMask.npy', mimeType: 'application/octet-stream', buffer });
  };
  await expectFile([2, 3]);
  await expect(app.alert).toContainText('output thinMask, u8 [32, 48], with thinMask.npy, u8 [2, 3]');
  await expectFile([HEIGHT, WIDTH]);
  await expect(app.panel('Metrics')).toContainText('48 of 1,536 texels');
});

test('shows the halo ahead of 3×3 in a temporal accumulation', async ({ app, page }) => {
  await app.open('#/motion?v=1&show=accumulation');
  await page.getByRole('slider', { name: 'Scrub' }).fill('10');
  await expect(page.getByText('frame 10', { exact: true })).toBeVisible();
  await expect(page.locator('.temporal-scores .best')).toContainText('Current kernel');
  expect(await app.countPixels('Current kernel', ([red, , blue]) => blue > red + 40)).toBeGreaterThan(1000);
});

test("reprojects the user's own two frames", async ({ app, page }) => {
  await app.open('#/motion?v=1&show=reprojection');
  await expect(app.panel('Reprojection')).toContainText('Open this frame and the previous one');
  for (const [picker, grey] of [0.75, 0.5].entries()) {
    const frame = createField('f32', [HEIGHT, WIDTH, 3]);
    frame.data.fill(grey);
    await page
      .getByRole('complementary', { name: 'Controls' })
      .locator('input[type=file]')
      .nth(2 + picker)
      .setInputFiles({
        name: `${grey}.npy`,
        mimeType: 'application/octet-stream',
        buffer: Buffer.from(encodeNpy(frame)),
      });
    await expect(page.getByText(`${grey}.npy`, { exact: true })).toBeVisible();
  }
  await expect(page.getByRole('list', { name: 'Residuals' })).toContainText('Along the vectors RMS 0.25');
});
