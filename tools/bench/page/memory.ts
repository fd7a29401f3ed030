import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { startEditing } from './editing';
import { atRest, pageTime, until, visit, type PageRow, type Site } from './visit';

/** What a page holds once its garbage is collected. The heap includes its typed arrays. */
export interface Held {
  heapBytes: number;
  gpuBytes: number;
  gpuObjects: number;
  programs: number;
  workers: number;
}

export async function heldBy(page: Page): Promise<Held> {
  await atRest(page);
  // The buffers of the last lab go a moment after it is left.
  await sleep(1000);
  await page.requestGC();
  const tools = await page.context().newCDPSession(page);
  const { usedSize, backingStorageSize } = await tools.send('Runtime.getHeapUsage');
  await tools.detach();
  const onGpu = await page.evaluate(() => {
    const { gpuBytes, gpuObjects, programs } = probe;
    return { gpuBytes, gpuObjects, programs: programs.filter((each) => each.deref()).length };
  });
  return { ...onGpu, heapBytes: usedSize + backingStorageSize, workers: page.workers().length };
}

export async function changeLab(page: Page, lab: string): Promise<void> {
  const since = await pageTime(page);
  await page.locator(`nav a[href="#/${lab}"]`).click();
  await until(page, (start) => probe.ruled > start && probe.lastPaint > start, since);
}

/** How much more the page holds after `count` steps, than after the `warmUp` before them that filled its caches. */
async function growthOver(
  page: Page,
  { warmUp, count }: { warmUp: number; count: number },
  step: (index: number) => Promise<void>,
): Promise<PageRow[]> {
  for (let index = 0; index < warmUp; index++) await step(index);
  const before = await heldBy(page);
  for (let index = 0; index < count; index++) await step(warmUp + index);
  const after = await heldBy(page);
  const row = (name: string, key: keyof Held, unit: 'kB' | 'objects', limit: number): PageRow => {
    const [from, to] = [before, after].map((held) => Math.round(held[key] / (unit === 'kB' ? 1000 : 1)));
    return { name, value: to - from, unit, limit, note: `from ${from} to ${to}` };
  };
  return [
    // The heap holds the code that the browser optimises meanwhile, which comes to a few megabytes.
    row('heap', 'heapBytes', 'kB', 5000),
    row('GPU buffers', 'gpuBytes', 'kB', 1000),
    row('buffers and textures', 'gpuObjects', 'objects', 4),
    row('shaders and pipelines', 'programs', 'objects', 4),
    row('workers', 'workers', 'objects', 0),
  ];
}

export function growthOverEdits(site: Site, lab: string): Promise<PageRow[]> {
  return visit(site, `#/${lab}`, async (page) =>
    growthOver(page, { warmUp: 50, count: 500 }, await startEditing(page)),
  );
}

/** Both counts are whole rounds of the labs, so that the same one is open at each. */
export function growthOverLabs(site: Site, labs: string[]): Promise<PageRow[]> {
  const rounds = { warmUp: 2 * labs.length, count: Math.ceil(50 / labs.length) * labs.length };
  return visit(site, `#/${labs[0]}`, (page) =>
    growthOver(page, rounds, (index) => changeLab(page, labs[(index + 1) % labs.length])),
  );
}
