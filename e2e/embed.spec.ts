import { createServer } from 'node:http';
import type { Page } from '@playwright/test';
import { test } from './hosts';
import { expect, Playground } from './playground';

const article = (figure: string) =>
  createServer((_, response) => {
    response.setHeader('Content-Type', 'text/html');
    response.end(`<body style="width: 680px; height: 3000px"><h1>An article</h1>${figure}`);
  });

/** As a browser does that blocks all storage in other sites' frames. */
function denyStorage(): void {
  const deny = () => {
    throw new DOMException('Access is denied', 'SecurityError');
  };
  for (const name of ['localStorage', 'sessionStorage', 'caches'])
    Object.defineProperty(window, name, { get: deny });
  IDBFactory.prototype.open = deny;
  LockManager.prototype.request = LockManager.prototype.query = async () => deny();
}

const figureIn = (page: Page) => page.locator('iframe').contentFrame();

test("copied code is a live figure in another site's article, with storage denied", async ({
  app,
  page,
  stranger,
  host,
}) => {
  await app.open('#/detile?v=1&height=200');
  await app.type('// edited');
  await app.button('Copy embed code').click();
  const panels = page.getByRole('group', { name: 'Panels' }).getByRole('checkbox');
  await expect(page.getByRole('checkbox', { name: 'Detiled picture' })).toBeChecked();
  await panels.first().uncheck();
  await page
    .getByRole('group', { name: 'Controls' })
    .getByRole('checkbox', { name: 'Height', exact: true })
    .check();
  await expect(figureIn(page).getByRole('figure')).toHaveCount(1);
  // The notice soon goes, and on a busy computer it can come and go between two looks.
  const shown = await page.evaluateHandle(() => {
    const texts = new Set<string>();
    new MutationObserver(() => {
      for (const notice of document.querySelectorAll('.notice'))
        if (notice.checkVisibility()) texts.add(notice.textContent);
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
    return texts;
  });
  const html = await app.copyWith('Copy code');
  await expect.poll(() => shown.evaluate((texts) => [...texts].join())).toContain('Embed code copied');
  await page.close();

  const reader = stranger.page;
  const fetched: number[] = [];
  reader.on(
    'response',
    (response) =>
      void response.body().then(
        ({ length }) => fetched.push(length),
        () => {},
      ),
  );
  await reader.addInitScript(denyStorage);
  await reader.goto((await host(article(html))).replace('127.0.0.1', 'localhost'));
  const figure = figureIn(reader);
  const verdict = figure.getByRole('status', { name: 'Verdict' });
  await expect(verdict).toContainText('matches');
  await expect(figure.getByRole('figure')).toHaveCount(1);

  const entries = await reader.evaluate(() => history.length);
  const height = figure.getByRole('textbox', { name: 'Height value' });
  await height.fill('160');
  await height.press('Enter');
  await expect(figure.getByRole('figure')).toContainText('160');
  await expect(verdict).toContainText('matches');
  expect(await reader.evaluate(() => history.length)).toBe(entries);
  expect(Math.max(...fetched), 'the editor is several megabytes').toBeLessThan(1_000_000);
  await expect(figure.getByRole('alert')).toHaveCount(0);

  await figure.getByRole('application').hover();
  await reader.mouse.wheel(0, 60);
  await expect.poll(() => reader.evaluate(() => scrollY)).toBe(60);
  const link = figure.getByRole('link', { name: 'Open in Texelscope' });
  const address = async () => {
    await link.blur();
    await link.focus();
    return link.getAttribute('href');
  };
  expect(await address()).not.toContain('z.view');
  await reader.keyboard.down('Control');
  await reader.mouse.wheel(0, -240);
  await reader.keyboard.up('Control');
  await expect.poll(address).toContain('z.view');

  const opening = reader.context().waitForEvent('page');
  await link.click();
  const lab = new Playground(await opening);
  await expect(lab.value('Height')).toHaveValue('160');
  await expect(lab.page.getByRole('button', { name: 'tuned.wgsl edited' })).toBeVisible();
  await lab.page.close();
  await figure.getByRole('button', { name: 'Reset', exact: true }).click();
  await expect(height).toHaveValue('200');
});

test('a figure stores nothing, and says what is wrong with its keys, its link or its browser', async ({
  app,
  page,
  context,
}) => {
  await app.open('#/detile?v=1&embed.panels=moon&embed.controls=width');
  await expect(app.alert).toContainText('There is no panel "moon"; there are ');
  await app.setValue('Width', 128);
  await app.expectMatches();
  expect(
    await page.evaluate(async () => [
      localStorage.length,
      sessionStorage.length,
      await indexedDB.databases(),
    ]),
  ).toEqual([0, 0, []]);

  await page.goto('/#/detile?v=1&z.code=AAAA&embed.panels=');
  await expect(app.alert).toContainText('z.code is damaged');

  await context.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, 'gpu'));
  await page.goto('/#/motion?v=1&jitterX=1&embed.panels=&embed.controls=');
  await expect(app.alert).toContainText('needs WebGPU');
  await expect(page.getByRole('link')).toHaveAttribute('href', '#/motion?v=1&jitterX=1');
});

test('the keys that a figure names work in it', async ({ app, page }) => {
  await app.open('#/detile?v=1&b.height=200&embed.panels=');
  const first = page.getByRole('figure').first();
  await expect(first).toHaveAccessibleName(/\(A\)/);
  await page.keyboard.down('f');
  await expect(first).toHaveAccessibleName(/\(B\)/);
});
