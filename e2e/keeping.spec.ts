import type { Page } from '@playwright/test';
import { expect, Playground, test } from './playground';

const SMALL = '#/scratch?v=1&template=blank&width=24&height=16';
const NO_VERDICT = 'no reference';
const ROWS = '#/detile?v=1&swizzleMode=LINEAR_GENERAL&width=8&height=8&use.variant=literal';

const code = (page: Page) => page.locator('.monaco-editor .view-lines').first();
/** Too large to travel in a link. */
const dump = (byte: number) => new Uint8Array(40_000).fill(byte);

/** As Chromium does when site data is blocked. */
function denyStorage(): void {
  const deny = () => {
    throw new DOMException('Access is denied for this document.', 'SecurityError');
  };
  for (const area of ['localStorage', 'sessionStorage']) Object.defineProperty(window, area, { get: deny });
  IDBFactory.prototype.open = deny;
  LockManager.prototype.request = LockManager.prototype.query = async () => deny();
}

test('with no storage and no clipboard, the work goes on and the link is shown', async ({ app, page }) => {
  await page.addInitScript(denyStorage);
  await app.open(ROWS);
  await app.type('// mine');
  await expect(app.alert).toContainText('could not save the draft, since it denies this page storage');
  await app.dropFile('dump.bin', dump(1));
  await expect(app.alert).toContainText('could not keep it, since it denies this page storage');
  await expect(page.getByTitle('dump.bin')).toBeVisible();
  await app.expectMatches();
  await app.button('Drafts').click();
  await expect(page.getByText('so there are no drafts')).toBeVisible();

  await page.evaluate(() => (navigator.clipboard.writeText = () => Promise.reject(new Error('denied'))));
  await app.button('Copy link').click();
  const link = page.getByRole('dialog').getByRole('textbox', { name: 'Link' });
  await expect(link).toBeFocused();
  await expect(link).toHaveValue(page.url());
  await expect(page.getByRole('dialog')).toContainText('without dump.bin');

  await page.reload();
  await expect(app.alert).toContainText('needs the file dump.bin');
  await expect(page.getByRole('button', { name: 'literal.wgsl edited' })).toBeVisible();
});

test('work outlives full storage, a sudden reload, a bad link, and text past the limits', async ({
  app,
  page,
}) => {
  await app.open(SMALL, NO_VERDICT);
  await page.evaluate(() => {
    for (let size = 2 ** 22; size >= 1; size /= 2) {
      try {
        for (;;) localStorage.setItem(String(localStorage.length), 'x'.repeat(size));
      } catch {
        // Smaller pieces fill what is left.
      }
    }
  });
  await app.type('// mine');
  await expect(app.alert).toContainText('could not save the draft, since its storage is full');
  await app.setValue('Width', 25);
  await expect(app.panel('out_result')).toContainText('[16, 25, 4]');

  // The second change comes while the address rests from the first.
  await page.getByRole('slider', { name: 'Height', exact: true }).evaluate((slider: HTMLInputElement) => {
    for (let step = 0; step < 2; step++) {
      slider.stepUp();
      slider.dispatchEvent(new Event('input', { bubbles: true }));
    }
    location.reload();
  });
  await page.waitForEvent('load');
  await expect(app.panel('out_result')).toContainText('[18, 25, 4]');

  // This one reaches the address after a slow reload has begun.
  await page.route('/', (route) => setTimeout(() => route.continue(), 1000), { times: 1 });
  await page.getByRole('slider', { name: 'Height', exact: true }).evaluate((slider: HTMLInputElement) => {
    location.reload();
    setTimeout(() => {
      slider.stepUp();
      slider.dispatchEvent(new Event('input', { bubbles: true }));
    }, 100);
  });
  await page.waitForEvent('load');
  await expect(app.panel('out_result')).toContainText('[19, 25, 4]');

  await page.goto('/#/scratch?v=1&z.code=AAAA');
  await expect(app.alert).toContainText('z.code is damaged');
  await expect(page).toHaveURL(/height=19/);

  for (const [lines, cause] of [
    [3_000, 'characters; the limit is 262144'],
    [43_000, 'The address no longer holds your work'],
  ] as const) {
    await app.type(`\n//${'x'.repeat(97)}`.repeat(lines));
    await expect(app.alert.filter({ hasText: cause })).toBeVisible();
    await page.keyboard.press('ControlOrMeta+z');
    await expect(app.verdict).toContainText(NO_VERDICT);
  }
  await expect(code(page)).toContainText(/mine\s*$/);
});

test('a link that does not open stays in the address', async ({ app, page }) => {
  await page.route('**/samples/**', (route) => route.abort());
  await page.goto('/#/detile?v=2&height=7');
  await expect(app.alert.filter({ hasText: 'from a later Texelscope' })).toBeVisible();
  await expect(page).toHaveURL(/v=2&height=7$/);

  await page.route('**/assets/*.js', (route) => route.abort());
  await page.goto('/#/surface?v=1&originalQuirks=true');
  await expect(app.alert.filter({ hasText: 'The link could not be opened' })).toContainText(
    'Check the connection',
  );
  await expect(page).toHaveURL(/surface\?v=1&originalQuirks=true$/);
});

test("forgetting files spares a draft's and another tab's", async ({ app, page, context }) => {
  const other = new Playground(await context.newPage());
  const open = async (tab: Playground, name: string, byte: number) => {
    const replaces = await tab.button('Remove Tiled bytes').isVisible();
    await tab.dropFile(name, dump(byte));
    if (replaces) await tab.page.getByRole('button', { name: /Use as Tiled bytes/ }).click();
    await expect(tab.page.getByTitle(name)).toBeVisible();
  };
  await other.open(ROWS);
  await open(other, 'other.bin', 1);

  await page.bringToFront();
  await app.open(ROWS);
  await open(app, 'drafted.bin', 2);
  await app.type('// mine');
  await app.button('Reset code').click();
  await open(app, 'present.bin', 3);
  await app.button('Export').click();
  await app.button('Forget the others').click();
  await expect(page.getByText('Forgot 1 stored file')).toBeVisible();

  await page.close();
  await other.page.reload();
  await other.expectMatches();
  await other.button('Drafts').click();
  await other.button('Restore').click();
  await expect(other.page.getByTitle('drafted.bin')).toBeVisible();
  await other.expectMatches();
});
