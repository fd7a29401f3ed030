import type { Browser } from '@playwright/test';
import { createField } from '../src/core/field';
import { encodeNpy } from '../src/formats/npy';
import { clickEditor, startEditing } from '../tools/bench/page/editing';
import { timeFirstPicture } from '../tools/bench/page/firstPicture';
import { changeLab, heldBy } from '../tools/bench/page/memory';
import { atRest, visit } from '../tools/bench/page/visit';
import { expect, Playground, test } from './playground';

// The benchmark has the times. These are its counts.

const siteOf = (browser: Browser, address = '') => ({ browser, address });

test('every lab draws its first picture within 300 kB of gzipped script, and 1.5 MB in all', async ({
  browser,
  baseURL,
}) => {
  const site = siteOf(browser, baseURL);
  const labs = await visit(site, '#/scratch', (page) =>
    page.locator('nav a').evaluateAll((links) => links.map((link) => link.getAttribute('href')!.slice(2))),
  );
  expect(labs.length).toBeGreaterThanOrEqual(6);
  for (const lab of labs) {
    const [script, inAll] = await timeFirstPicture(site, lab);
    expect(script.value, lab).toBeGreaterThan(50);
    expect(script.value, lab).toBeLessThanOrEqual(300);
    expect(inAll.value, lab).toBeLessThanOrEqual(1500);
  }
});

test('a drag queues no runs, and edits and changes of lab leave nothing on the GPU', ({ browser, baseURL }) =>
  visit(siteOf(browser, baseURL), '#/detile?v=1', async (page) => {
    const app = new Playground(page);
    await atRest(page);
    await page.evaluate(() => (probe.mostWaitingRuns = 0));
    await app.drag('Height', 0.2, 0.1, 0.3, 0.1, 0.2);
    expect(await page.evaluate(() => probe.mostWaitingRuns)).toBeLessThanOrEqual(2);

    await changeLab(page, 'scratch');
    const typeDigit = await startEditing(page);
    const round = async () => {
      await changeLab(page, 'detile');
      await changeLab(page, 'scratch');
      await clickEditor(page);
      await page.keyboard.press('ControlOrMeta+End');
      await page.keyboard.press('ArrowLeft');
      await typeDigit();
      return heldBy(page);
    };
    const before = await round();
    expect(before.gpuObjects).toBeGreaterThan(10);
    const after = await round();
    // The pool of buffers for reading back may still be filling. A runner that was left would be five or more.
    expect(after.gpuObjects - before.gpuObjects).toBeLessThanOrEqual(2);
    expect(after.workers).toBe(before.workers);
  }));

test('a large frame is checked in bands', async ({ app, page }) => {
  const [width, height] = [1101, 1000];
  const grey = createField('u8', [height, width]);
  grey.data.forEach((_, at) => (grey.data[at] = (at * at) % 251));
  await app.open('#/vision?v=1&op=median3');
  await app.openFile('large.npy', encodeNpy(grey));
  await expect(app.panel('Median')).toContainText('u8 [1000, 1101]');
  await app.expectMatches();
  expect(page.workers().filter((worker) => worker.url().includes('band.worker'))).not.toHaveLength(0);
});
