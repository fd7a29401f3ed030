import type { Browser, Page } from '@playwright/test';
import { installProbe } from './probe';

export interface PageRow {
  name: string;
  value: number;
  unit: 'kB' | 'ms' | 'runs' | 'objects';
  /** The most that `value` should be. */
  limit?: number;
  note?: string;
}

/** A browser, and the address at which it finds the built page. */
export interface Site {
  browser: Browser;
  address: string;
}

/** A software adapter takes many seconds for a 4K frame. */
const PATIENCE_MS = 600_000;

/** Lends `work` a probed page in a new profile, once it has drawn its first picture. */
export async function visit<T>(
  { browser, address }: Site,
  fragment: string,
  work: (page: Page) => Promise<T>,
  viewport = { width: 1280, height: 720 },
): Promise<T> {
  const page = await browser.newPage({ viewport, serviceWorkers: 'block' });
  try {
    page.setDefaultTimeout(PATIENCE_MS);
    await page.addInitScript(installProbe);
    await page.goto(address + fragment);
    await until(page, () => probe.painted > 0);
    return await work(page);
  } finally {
    await page.close();
  }
}

/** Polls on a timer, since frames stall while a software adapter is busy. */
export async function until(page: Page, holds: (since: number) => unknown, since = 0): Promise<void> {
  await page.waitForFunction(holds, since, { polling: 20 });
}

export function pageTime(page: Page): Promise<number> {
  return page.evaluate(() => performance.now());
}

/** Waits until the document has its verdict and its timing, and the GPU has nothing left to do. */
export async function atRest(page: Page): Promise<void> {
  await until(
    page,
    () => document.querySelector('.verdict .time') && probe.waitingRuns + probe.waitingPaints === 0,
  );
}
