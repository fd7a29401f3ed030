import { expect, test, type Playground } from './playground';

const byteAt = (app: Playground, x: number, y: number) =>
  app.panel('Bytes').getByTitle(new RegExp(`^byte ${x} of row ${y}\\b`));
const tripRow = (app: Playground, name: string) =>
  app.panel('Round trip').getByRole('row', { name: new RegExp(`^${name}`) });

test('edits a store, steps through it and reopens the link', async ({ app, page, stranger }) => {
  await app.open('#/surface?v=1&use.sample=normals&originalQuirks=true');
  const list = page.getByRole('textbox', { name: 'List of stores' });
  const pasted = 'x\ty\tvalue\tcount\n8\t0\t17\t1\n0x2E\t2\t0xCCBB2280\t4';
  await list.fill(pasted);
  await expect(byteAt(app, 8, 0)).toHaveText('11');
  await expect(byteAt(app, 9, 0)).toHaveAttribute('title', /damaged; it was 0x80 and no store wrote it/);
  await expect(byteAt(app, 48, 2)).toHaveAttribute('title', /0xbb of store 2 is dropped/);
  await expect(list).toHaveValue(pasted);

  await list.fill(`${pasted}\n0 0 0 5`);
  await expect(app.panel('Stores').getByRole('alert')).toContainText('Line 4: count must be from 1 to 4');
  await app.button('Next store').click();
  await expect(tripRow(app, 'merge')).toContainText('0x800x22');
  await expect(tripRow(app, 'after')).toContainText('0x810x22');
  await expect(app.panel('Round trip')).toContainText('drops 2 bytes');

  await stranger.open(await app.copyLink());
  await expect(stranger.page.getByRole('textbox', { name: 'List of stores' })).toHaveValue(
    '8, 0, 0x11, 1\n46, 2, 0xccbb2280, 4',
  );
  await expect(tripRow(stranger, 'after')).toContainText('0x810x22');
  await expect(byteAt(stranger, 46, 2)).toHaveText('81');
});

test('runs every pairing, and opens one that fails', async ({ app, page }) => {
  await app.open('#/surface');
  const pairings = app.panel('Pairings');
  await expect(pairings).toContainText('None of 240 pairings');
  await pairings.getByRole('button', { name: 'Try the original' }).click();
  await expect(pairings).toContainText('60 of 240 pairings');
  await pairings.getByRole('button', { name: 'rg halfFloat damages 0x7c01' }).click();
  await expect(byteAt(app, 3, 0)).toHaveText('7e');
  await expect(app.panel('Round trip')).toContainText('signalling NaN');

  await app.choose('Data type', 'unormShort565');
  await expect(page.getByText('dataType unormShort565 is packed').first()).toBeVisible();
});

test('rounds a typed number, and plots the error over a range', async ({ app, page }) => {
  await app.open('#/surface?v=1&op=toHalf');
  const number = page.getByRole('textbox', { name: 'A number or its bits' });
  await number.fill('');
  await number.pressSequentially('2051.0');
  await expect(app.panel('Number')).toContainText('2051 (0x45003000) is a tie, and rounds away from zero');
  await expect(number).toHaveValue('2051.0');
  await expect(app.panel('Bits').getByRole('group', { name: 'f16' })).toContainText('2052 (0x6802)');

  await app.panel('Values').getByRole('row', { name: /^9 / }).click();
  await expect(number).toHaveValue('65520');
  await expect(app.panel('Bits').getByRole('group', { name: 'f16' })).toContainText('infinity');

  await app.choose('Range', 'Whole numbers');
  await expect(app.panel('Error').getByRole('img')).toHaveAccessibleName('The largest finite error is 1');
  await app.expectMatches();
});

test('draws lanes in their waves, beside the blind and the checked picture', async ({ app, page }) => {
  await app.open('#/surface?v=1&op=sample&waveSize=16&originalQuirks=true');
  await expect(app.panel('Blind broadcast')).toBeVisible();
  await expect(app.panel('Checked broadcast')).toBeVisible();
  await page.getByRole('textbox', { name: 'Go to lane' }).fill('4379');
  await page.keyboard.press('Enter');
  const wave = page.getByRole('group', { name: 'Wave 273' });
  await expect(wave.getByTitle(/: off$/)).toHaveCount(5);
  await expect(wave.getByTitle(/: leader$/)).toHaveAttribute('title', 'Lane 4373: leader');
  await expect(wave.getByTitle(/: disagrees$/)).toHaveCount(10);
  await expect(page.getByText('It gets the fetch of lane 4373')).toBeVisible();
  await app.expectMatches();
});

test("takes typed stores on the user's own surface", async ({ app, page }) => {
  await app.open('#/surface');
  const chooser = page.waitForEvent('filechooser');
  await page.getByText('Choose…').first().click();
  await (await chooser).setFiles('vectors/surface/blank-surface.npy');
  await expect(app.panel('Round trip')).toContainText('There is no store');
  await page.getByRole('textbox', { name: 'List of stores' }).fill('3 1 0xabcd 2');
  await expect(byteAt(app, 4, 1)).toHaveText('ab');
  await expect(page.getByText('blank-surface.npy').first()).toBeVisible();
  await app.expectMatches();
});
