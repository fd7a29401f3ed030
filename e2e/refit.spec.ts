import { expect, test, type Page } from '@playwright/test';

test.use({ viewport: { width: 1100, height: 640 } });

/** A square of `side` × `side` quads that faces the camera. */
function wall(side: number): Buffer {
  const lines = [];
  for (let i = 0; i < (side + 1) ** 2; i++) lines.push(`v ${i % (side + 1)} ${Math.floor(i / (side + 1))} 0`);
  for (let i = 1; i <= side * (side + 1); i++) {
    if (i % (side + 1)) lines.push(`f ${i} ${i + 1} ${i + side + 2} ${i + side + 1}`);
  }
  return Buffer.from(lines.join('\n'));
}

async function openMesh(page: Page, name: string, buffer: Buffer) {
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Open file' }).click();
  await (await chooser).setFiles({ name, mimeType: 'application/octet-stream', buffer });
}

const figure = (page: Page, name: string) => page.getByRole('figure', { name, exact: true });
const verdict = (page: Page) => page.getByRole('status', { name: 'Verdict' });

async function stepsOf(page: Page, name: string) {
  return parseFloat(
    await page.getByRole('region', { name, exact: true }).getByText('steps a ray').innerText(),
  );
}

test('opens a mesh, scrubs, picks a node and reopens the link', async ({ page, browser }) => {
  await page.goto('#/refit?v=1&geometry=instances&indirect=true');
  await expect(figure(page, 'Group counts').getByRole('row', { name: 'boxInstances' })).toContainText(
    '63 × 1 × 1GPU',
  );
  await page.getByLabel('Geometry').first().selectOption('triangles');

  await openMesh(page, 'broken.obj', Buffer.from('v 0 0 0\nf 1 1 7'));
  await expect(page.getByText('broken.obj: line 2: vertex 7 is out of range')).toBeVisible();
  await openMesh(page, 'wall.obj', wall(12));
  const scene = figure(page, 'Scene');
  await expect(scene).toContainText('288 triangles');

  await scene.getByLabel('Scrub').fill('0.1');
  const canvas = scene.getByRole('application');
  await canvas.press('ArrowLeft');
  await expect(verdict(page)).toContainText('matches');
  const details = page.getByRole('tabpanel');
  await expect(async () => {
    await canvas.click();
    await expect(details.locator('.chosen').last()).toHaveText(/triangle\s\d+/, { timeout: 2000 });
  }).toPass();
  await figure(page, 'Tree').getByRole('application').press('ArrowUp');
  await expect(details).toContainText(/node\s\d+\d+\s\d+\s\d+/);
  await expect(details.locator('.chosen')).toHaveCount(0);
  const explanation = await details.textContent();
  await canvas.blur();
  await page.getByRole('button', { name: 'Copy link' }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain('time=0.1');
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const picture = await canvas.screenshot();
  await page.close();

  // Another browser has no stored file, so the mesh must come from the link.
  const other = await browser.newPage({ viewport: page.viewportSize() });
  await other.goto(link);
  await expect(verdict(other)).toContainText('matches');
  await expect(other.getByRole('tabpanel')).toHaveText(explanation!);
  await expect(other.getByLabel('Scrub')).toHaveValue('0.1');
  await expect
    .poll(async () => (await figure(other, 'Scene').getByRole('application').screenshot()).equals(picture))
    .toBe(true);
  await other.close();
});

test('shows that a burst calls for a rebuild, times the strategies and plays', async ({ page }) => {
  await page.goto('#/refit?v=1&deform=burst&time=0.3');
  await expect(figure(page, 'SAH cost')).toContainText(/1.5× from time 0.1\d/);
  expect(await stepsOf(page, 'Refitted')).toBeGreaterThan(2 * (await stepsOf(page, 'Rebuilt')));

  await page.getByRole('button', { name: 'Time them' }).click();
  await expect(figure(page, 'Strategies').getByRole('cell', { name: /\d [µm]?s$/ })).toHaveCount(4);

  await page.getByRole('button', { name: 'Play' }).click();
  await expect.poll(async () => Number(await page.getByLabel('Scrub').inputValue())).toBeGreaterThan(0.31);
  await page.getByRole('button', { name: 'Pause' }).click();
  await expect(verdict(page)).toContainText('matches');
});
