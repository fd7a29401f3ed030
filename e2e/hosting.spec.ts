import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import sirv from 'sirv';
import { siteServer } from '../src/cli/siteServer';
import { writeServiceWorker } from '../tools/build/offline';
import { stop, test } from './hosts';
import { expect, Playground } from './playground';
import { everyPreset, expectToRun, visit, watchLeastDevice } from './tour/tour';

test.use({ serviceWorkers: 'allow' });

const BASE = '/~me/two words/texelscope/';

const code = (page: Page) => page.locator('.monaco-editor .view-lines').first();

/** A second version waits until the first has no tab left. */
async function expectCopied(page: Page, versions: 1 | 2): Promise<void> {
  const state = () =>
    page.evaluate(async () => {
      const { installing, waiting } = await navigator.serviceWorker.ready;
      const { controller } = navigator.serviceWorker;
      return [controller?.state, installing !== null, waiting !== null, (await caches.keys()).length];
    });
  await expect.poll(state).toEqual(['activated', false, versions > 1, versions]);
}

test('one visit to a plain host under a base path lets every lab run offline, at the default limits and within its policy', async ({
  app,
  page,
  context,
  host,
}) => {
  test.setTimeout(300_000);
  const files = sirv('dist/site');
  const strays: string[] = [];
  const server = createServer((request, response) => {
    const path = decodeURI(request.url!);
    request.url = path.slice(BASE.length - 1);
    if (path.startsWith(BASE)) files(request, response);
    else response.writeHead(404).end();
  });
  const site = (await host(server)) + encodeURI(BASE);
  context.on('request', (request) => {
    if (!request.url().startsWith(site) && !/^(data|blob):/.test(request.url())) strays.push(request.url());
  });
  await context.addInitScript(watchLeastDevice);

  await app.open(`${site}#/detile?v=1`);
  await expect(code(page)).toContainText('@compute');
  expect(await page.evaluate(() => document.head.firstElementChild!.getAttribute('content'))).toContain(
    "default-src 'none'",
  );
  await expectCopied(page, 1);
  expect(await page.evaluate(() => window.faults)).toEqual([]);
  stop(server);

  await page.reload();
  await app.expectMatches();
  // Chromium's software driver is slow, so every preset is left to Firefox.
  const openings = (await everyPreset()).filter(({ lab }, index, all) => lab !== all[index - 1]?.lab);
  await expectToRun(openings, (fragment) => page.evaluate(visit, fragment));

  await app.open(`${site}#/vision?v=1&op=median3`);
  await app.type('\nfn mine() {}');
  await expect(code(page)).toContainText('fn mine');
  await app.openFile(
    'photo.jpg',
    await page.screenshot({ type: 'jpeg', clip: { x: 0, y: 0, width: 96, height: 64 } }),
  );
  await expect(page.getByText('photo.jpg').first()).toBeVisible();
  await app.expectMatches();
  await app.button('Gallery').click();
  await page
    .getByRole('dialog')
    .locator('img')
    .first()
    .evaluate((cover: HTMLImageElement) => cover.decode());
  expect(await page.evaluate(() => window.faults)).toEqual([]);
  expect(strays).toEqual([]);

  // This host sends no policy, and a page's does not reach its workers.
  let reached = false;
  const other = await host(createServer((_, response) => response.end(String((reached = true)))));
  await page.close();
  const tab = await context.newPage();
  await new Playground(tab).open(`${site}#/detile?v=1`);
  expect(tab.workers()).not.toHaveLength(0);
  for (const scope of [tab, ...tab.workers()] as Page[])
    await scope.evaluate((url) => fetch(url, { mode: 'no-cors' }).catch(() => {}), other);
  expect(reached).toBe(false);
});

/** Makes a site into its own next version, in which every asset has another name. */
async function update(site: string): Promise<void> {
  const assets = readdirSync(join(site, 'assets'));
  const names = new RegExp(assets.join('|').replaceAll('.', '\\.'), 'g');
  for (const file of ['index.html', ...assets.map((name) => `assets/${name}`)]) {
    const path = join(site, file);
    if (/\.(html|js|css)$/.test(file))
      writeFileSync(path, readFileSync(path, 'utf8').replace(names, 'next-$&'));
  }
  for (const name of assets) renameSync(join(site, 'assets', name), join(site, 'assets', `next-${name}`));
  await writeServiceWorker(site);
}

test('an update leaves an open tab and its work alone, and a reload brings the new version', async ({
  app,
  page,
  context,
  host,
}, { outputDir }) => {
  const folder = join(outputDir, 'site');
  cpSync('dist/site', folder, { recursive: true });
  const server = siteServer(folder);
  const site = `${await host(server)}/`;
  const isNext = (tab: Page) => tab.locator('script[type=module][src*="next-"]').count();
  await app.open(`${site}#/detile?v=1`);
  await app.type('// not saved anywhere');
  await expectCopied(page, 1);

  await update(folder);
  const second = new Playground(await context.newPage());
  await second.open(`${site}#/detile?v=1`);
  expect(await isNext(second.page)).toBe(1);
  await expectCopied(second.page, 2);
  await second.page.close();

  // The server no longer has the scripts that the old tab now asks for.
  await page.getByRole('link', { name: 'Surface' }).click();
  await expect(app.panel('Bytes')).toBeVisible();
  await app.expectMatches();
  await page.getByRole('link', { name: 'Detile' }).click();
  await expect(page).toHaveURL(/z\.code=/);
  expect(await isNext(page)).toBe(0);

  const reloadIntoNext = async () => {
    await page.reload();
    expect(await isNext(page)).toBe(1);
    await expect(page.getByRole('button', { name: 'tuned.wgsl edited' })).toBeVisible();
  };
  await reloadIntoNext();
  // The newest copy serves even while the host does not.
  stop(server);
  await reloadIntoNext();
  await page.close();

  // Once no tab can need the old copy it goes, and another program on the same port is not hidden.
  rmSync(folder, { recursive: true });
  mkdirSync(folder);
  writeFileSync(join(folder, 'index.html'), '<title>Another program</title>');
  await host(siteServer(folder), Number(new URL(site).port));
  const later = await context.newPage();
  await expect(async () => {
    await later.goto('about:blank');
    await later.goto(site);
    expect(await later.evaluate(() => caches.keys())).toHaveLength(1);
  }).toPass({ timeout: 40_000 });
  await expect(later).toHaveTitle('Another program');
});
