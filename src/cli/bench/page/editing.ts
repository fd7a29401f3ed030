import type { Page } from '@playwright/test';
import { median } from '../../../core/numbers';
import { atRest, until, visit, type PageRow, type Site } from './visit';

const KEYSTROKES = 7;

/** Adds a constant of no use to the code. Gives a way to type one more digit in it, and see the picture. */
export async function startEditing(page: Page): Promise<() => Promise<void>> {
  const type = async (press: () => Promise<void>) => {
    await press();
    await until(
      page,
      () => probe.lastRun > probe.lastKey && probe.lastPaint > probe.lastRun && !probe.waitingPaints,
    );
  };
  await page.locator('.monaco-editor .view-lines').first().click();
  await page.keyboard.press('ControlOrMeta+End');
  await type(() => page.keyboard.insertText('const edited = 0.0;'));
  await page.keyboard.press('ArrowLeft');
  let typed = 0;
  return () => type(() => page.keyboard.press(String(++typed % 10)));
}

/** From a key going down to the new picture being finished. */
export function timeKeystrokes(site: Site, lab: string): Promise<PageRow[]> {
  return visit(site, `#/${lab}`, async (page) => {
    const typeDigit = await startEditing(page);
    const times: Record<string, number>[] = [];
    for (let stroke = 0; stroke < KEYSTROKES; stroke++) {
      await atRest(page);
      const before = await page.evaluate(() => probe.compiling);
      await typeDigit();
      const { lastKey, lastRun, painted, compiling } = await page.evaluate(() => probe);
      times.push({ all: painted - lastKey, compile: compiling - before, drawing: painted - lastRun });
    }
    const of = (part: 'all' | 'compile' | 'drawing') => Math.round(median(times.map((time) => time[part])));
    const note = `${of('compile')} ms of it compiling, ${of('drawing')} ms running and drawing`;
    return [{ name: 'to the picture', value: of('all'), unit: 'ms', limit: of('compile') + 200, note }];
  });
}
