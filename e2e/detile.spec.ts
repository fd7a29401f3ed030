import { expect, test } from './playground';

const SIZE = [512, 384];
const VAN = [220, 190];
const RED = [226, 84, 52];

test('draws the detiled picture, and scrambles it in the wrong mode', async ({ app }) => {
  await app.open('#/detile');
  await expect.poll(() => app.colourAt('Detiled picture', VAN, SIZE)).toEqual(RED);
  await app.choose('Variant', 'literal');
  await app.choose('Swizzle mode', 'INTEL_Y');
  await app.expectMatches();
  await expect.poll(() => app.colourAt('Detiled picture', VAN, SIZE)).not.toEqual(RED);
});

test('pointing at a texel marks it in all three panels, and a click explains its address', async ({
  app,
  page,
}) => {
  await app.open('#/detile?v=1');
  const point = await app.pointOf('Detiled picture', VAN, SIZE);
  await page.mouse.move(...point);
  await expect(page.locator('.mark.pointed')).toHaveCount(3);
  await expect(app.panel('Bytes as stored')).toContainText('226, 84, 52, 255');

  await page.mouse.click(...point);
  const [, address] = /starts at byte (\d+)/.exec((await app.details.textContent())!)!;
  await expect(app.panel('Memory order')).toContainText(address);
  await expect(app.details).toContainText('x6 ^ y5');
});

test('a short dump is named, and the last picture stays until it is mended', async ({ app, page }) => {
  await app.open('#/detile?v=1');
  await app.setValue('Height', 385);
  await expect(app.alert).toContainText('short: it has 786432 bytes, and this layout needs 1048576');
  await expect(page.locator('.panels.stale')).toBeVisible();
  await expect(app.verdict).toHaveText('not run');
  await app.button('Reset Height').click();
  await app.expectMatches();
});
