import { expect, test, type Page } from '@playwright/test';

const panel = (page: Page, name: string) => page.getByRole('figure', { name, exact: true });
const byteAt = (page: Page, x: number, y: number) =>
  panel(page, 'Bytes').getByTitle(new RegExp(`^byte ${x} of row ${y}\\b`));
const tripRow = (page: Page, name: string) =>
  panel(page, 'Round trip').getByRole('row', { name: new RegExp(`^${name}`) });

async function expectMatch(page: Page) {
  await expect(page.getByRole('status', { name: 'Verdict' })).toContainText('matches');
}

test('edits a store, steps through it and reopens the link', async ({ page, context }) => {
  await page.goto('/#/surface?v=1&use.sample=normals&originalQuirks=true');
  const list = page.getByRole('textbox', { name: 'List of stores' });
  const pasted = 'x\ty\tvalue\tcount\n8\t0\t17\t1\n0x2E\t2\t0xCCBB2280\t4';
  await list.fill(pasted);
  await expect(byteAt(page, 8, 0)).toHaveText('11');
  await expect(byteAt(page, 9, 0)).toHaveAttribute('title', /damaged; it was 0x80 and no store wrote it/);
  await expect(byteAt(page, 48, 2)).toHaveAttribute('title', /0xbb of store 2 is dropped/);
  await expect(list).toHaveValue(pasted);

  await list.fill(`${pasted}\n0 0 0 5`);
  await expect(panel(page, 'Stores').getByRole('alert')).toContainText('Line 4: count must be from 1 to 4');
  await page.getByRole('button', { name: 'Next store' }).click();
  await expect(tripRow(page, 'merge')).toContainText('0x800x22');
  await expect(tripRow(page, 'after')).toContainText('0x810x22');
  await expect(panel(page, 'Round trip')).toContainText('drops 2 bytes');

  await page.getByRole('button', { name: 'Copy link' }).click();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.close();
  const reopened = await context.newPage();
  await reopened.goto(link);
  await expect(reopened.getByRole('textbox', { name: 'List of stores' })).toHaveValue(
    '8, 0, 0x11, 1\n46, 2, 0xccbb2280, 4',
  );
  await expect(tripRow(reopened, 'after')).toContainText('0x810x22');
  await expect(byteAt(reopened, 46, 2)).toHaveText('81');
  await expectMatch(reopened);
});

test('runs every pairing, and opens one that fails', async ({ page }) => {
  await page.goto('/#/surface');
  const pairings = panel(page, 'Pairings');
  await expect(pairings).toContainText('None of 240 pairings');
  await pairings.getByRole('button', { name: 'Try the original' }).click();
  await expect(pairings).toContainText('60 of 240 pairings');
  await pairings.getByRole('button', { name: 'rg halfFloat damages 0x7c01' }).click();
  await expect(byteAt(page, 3, 0)).toHaveText('7e');
  await expect(panel(page, 'Round trip')).toContainText('signalling NaN');

  await page.getByRole('combobox', { name: 'Data type' }).selectOption('unormShort565');
  await expect(page.getByText('dataType unormShort565 is packed').first()).toBeVisible();
});

test('rounds a typed number, and plots the error over a range', async ({ page }) => {
  await page.goto('/#/surface?v=1&op=toHalf');
  const number = page.getByRole('textbox', { name: 'A number or its bits' });
  await number.fill('');
  await number.pressSequentially('2051.0');
  await expect(panel(page, 'Number')).toContainText('2051 (0x45003000) is a tie, and rounds away from zero');
  await expect(number).toHaveValue('2051.0');
  await expect(panel(page, 'Bits').getByRole('group', { name: 'f16' })).toContainText('2052 (0x6802)');

  await panel(page, 'Values').getByRole('row', { name: /^9 / }).click();
  await expect(number).toHaveValue('65520');
  await expect(panel(page, 'Bits').getByRole('group', { name: 'f16' })).toContainText('infinity');

  await page.getByRole('combobox', { name: 'Range', exact: true }).selectOption('Whole numbers');
  await expect(panel(page, 'Error').getByRole('img')).toHaveAccessibleName('The largest finite error is 1');
  await expectMatch(page);
});

test('draws lanes in their waves, beside the blind and the checked picture', async ({ page }) => {
  await page.goto('/#/surface?v=1&op=sample&waveSize=16&originalQuirks=true');
  await expect(panel(page, 'Blind broadcast')).toBeVisible();
  await expect(panel(page, 'Checked broadcast')).toBeVisible();
  await page.getByRole('textbox', { name: 'Go to lane' }).fill('4379');
  await page.keyboard.press('Enter');
  const wave = page.getByRole('group', { name: 'Wave 273' });
  await expect(wave.getByTitle(/: off$/)).toHaveCount(5);
  await expect(wave.getByTitle(/: leader$/)).toHaveAttribute('title', 'Lane 4373: leader');
  await expect(wave.getByTitle(/: disagrees$/)).toHaveCount(10);
  await expect(page.getByText('It gets the fetch of lane 4373')).toBeVisible();
  await expectMatch(page);
});

test("takes typed stores on the user's own surface", async ({ page }) => {
  await page.goto('/#/surface');
  const chooser = page.waitForEvent('filechooser');
  await page.getByText('Choose…').first().click();
  await (await chooser).setFiles('vectors/surface/blank-surface.npy');
  await expect(panel(page, 'Round trip')).toContainText('There is no store');
  await page.getByRole('textbox', { name: 'List of stores' }).fill('3 1 0xabcd 2');
  await expect(byteAt(page, 4, 1)).toHaveText('ab');
  await expect(page.getByText('blank-surface.npy')).toBeVisible();
  await expectMatch(page);
});
