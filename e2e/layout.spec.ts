import type { Locator } from '@playwright/test';
import { expect, test } from './playground';

const widthOf = async (part: Locator) => (await part.boundingBox())!.width;

test('the editor has 80 columns, and panes and panels stay as they were left', async ({ app, page }) => {
  await page.setViewportSize({ width: 1440, height: 900 });
  await app.open('#/detile?v=1&height=200');
  await expect(page.locator('.view-line', { hasText: '@compute' }).first()).toBeInViewport();
  const columns = await page.locator('.view-lines').evaluate((lines) => {
    const text = lines.querySelector('.view-line > span:has(span + span)')!;
    const letter = text.getBoundingClientRect().width / text.textContent.length;
    return lines.closest('.monaco-scrollable-element')!.clientWidth / letter;
  });
  expect(columns).toBeGreaterThanOrEqual(80);
  await expect(app.details).toBeHidden();
  await expect(page.getByRole('figure').first()).toHaveAccessibleName('Detiled picture');

  await app.panel('Memory order').hover();
  await app.button('Hide Memory order').click();
  const stage = page.getByRole('main');
  const usual = await widthOf(stage);
  await page.keyboard.press('Shift+V');
  await expect.poll(() => widthOf(stage)).toBeGreaterThan(2 * usual);
  await expect(page).toHaveURL(/z\.view/);
  await page.reload();
  await expect(page.getByRole('figure')).toHaveCount(2);
  expect(await widthOf(stage)).toBeGreaterThan(2 * usual);
});

test("a newcomer's dump and mesh each reach their own lab", async ({ app, page }) => {
  await page.goto('/');
  const welcome = page.getByRole('region', { name: 'Welcome' });
  await expect(welcome.getByRole('button', { name: /^(Open|See) / })).toHaveCount(3);
  await app.dropFile('texture.bin', new Uint8Array(2 ** 18));
  await page.getByRole('button', { name: /^Open in Detile/ }).click();
  await expect(page.getByTitle('texture.bin')).toBeVisible();
  await expect(page.getByRole('main')).toContainText('press Find layout');
  await expect(welcome).toBeHidden();

  await app.dropFile('corner.OBJ', Buffer.from('v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 1 3 4\n'));
  await expect(app.panel('Scene')).toContainText('2 triangles');
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test('one finger scrolls, two pan, and sheets leave the picture and the verdict in view', async ({
    app,
    page,
    context,
  }) => {
    await app.open('#/detile?v=1&height=200');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    const screen = await context.newCDPSession(page);
    const picture = app.panel('Detiled picture').getByRole('application');
    const swipeUp = async (...columns: number[]) => {
      const { y, height } = (await picture.boundingBox())!;
      for (let step = 0; step <= 4; step++) {
        const touchPoints = columns.map((x, id) => ({ x, y: y + height - 10 - 20 * step, id }));
        await screen.send('Input.dispatchTouchEvent', {
          type: step ? 'touchMove' : 'touchStart',
          touchPoints,
        });
      }
      await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    };
    const scrolled = () => page.evaluate(() => scrollY);

    await swipeUp(150, 250);
    await expect(app.button('Fit pictures')).toBeVisible();
    expect(await scrolled()).toBe(0);
    await app.button('Fit pictures').click();
    await swipeUp(200);
    await expect.poll(scrolled).toBeGreaterThan(0);
    await expect(app.button('Fit pictures')).toBeHidden();

    const lowest = app.panel('Memory order').getByRole('application');
    await lowest.click();
    await expect(app.details).toBeInViewport({ ratio: 1 });
    const bottomOf = ({ y, height }: { y: number; height: number }) => y + height;
    await expect
      .poll(async () => (await app.details.boundingBox())!.y - bottomOf((await lowest.boundingBox())!))
      .toBeGreaterThan(0);

    await app.button('Controls').tap();
    await app.setValue('Height', 160);
    await app.expectMatches();
    await expect(app.verdict).toBeInViewport({ ratio: 1 });
  });
});
