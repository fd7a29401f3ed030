import { readFileSync } from 'node:fs';
import { encode } from 'fast-png';
import { expect, test } from './playground';

const SIZE = [512, 384];
const VAN = [220, 190];
const RED = [226, 84, 52];

test('draws the detiled picture, and scrambles it in the wrong mode', async ({ app }) => {
  await app.open('#/detile?v=1&use.preset=ps5');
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

test('a palette texture is decoded, and a texel leads to its entry', async ({ app, page }) => {
  await app.open('#/detile?v=1&use.sample=ps2');
  const [size, van] = [
    [384, 256],
    [165, 127],
  ];
  const isRed = ([red, green]: number[]) => red > 200 && green < 110;
  await expect.poll(async () => isRed(await app.colourAt('Detiled picture', van, size))).toBe(true);
  await page.mouse.click(...(await app.pointOf('Detiled picture', van, size)));
  await expect(app.details).toContainText(/Index \d+ reads palette entry \d+/);
  await expect(app.panel('Palette').locator('.mark')).not.toHaveCount(0);
});

test('a console narrows the menus, and keys step the width and the offset', async ({ app, page }) => {
  await app.open('#/detile?v=1');
  await app.choose('Console', 'gamecube');
  await expect(page.getByLabel('Swizzle mode', { exact: true }).locator('option')).toHaveText([
    'GAMECUBE',
    'LINEAR_GENERAL (32)',
  ]);
  await expect(page.getByLabel('Show as', { exact: true })).toHaveValue('argb8');
  await app.expectMatches();
  await page.keyboard.press('}');
  await expect(app.value('Width')).toHaveValue('516');
  await page.keyboard.press("'");
  await expect(app.value('Byte offset')).toHaveValue('64');
  await app.expectMatches();
});

test('patching one level and then another keeps both edits, and the page shows them', async ({
  app,
  page,
}) => {
  const black = (width: number, height: number) =>
    encode({ width, height, channels: 3, data: new Uint8Array(3 * width * height) });
  await app.open('#/detile?v=1&use.sample=gamecube');
  let saved = new Uint8Array();
  for (const level of [1, 2]) {
    await app.setValue('Mip level', level);
    const size = [512 >> level, 384 >> level];
    const [file] = await Promise.all([
      page.waitForEvent('download'),
      app.dropFile('black.png', black(size[0], size[1])),
    ]);
    expect(file.suggestedFilename()).toBe('sample-edited.bin');
    saved = new Uint8Array(readFileSync(await file.path()));
    await expect.poll(() => app.colourAt('Detiled picture', [40, 10], size)).toEqual([0, 0, 0]);
  }
  // CMPR takes half a byte a texel, and a black block is all zeros.
  const [start, end] = [(512 * 384) / 2, (512 * 384 + 256 * 192 + 128 * 96) / 2];
  expect(new Set(saved.subarray(start, end))).toEqual(new Set([0]));
  await app.setValue('Mip levels', 2);
  await expect(app.value('Mip level')).toHaveValue('1');
  await app.expectMatches();
});
