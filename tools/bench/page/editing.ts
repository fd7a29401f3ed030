import type { Page } from '@playwright/test';
import { median } from '../../../src/core/numbers';
import { atRest, until, visit, type PageRow, type Site } from './visit';

const KEYSTROKES = 5;

/** Where to click the editor. Its lines are larger than this, and scrolling to their middle can uncover a scrollbar. */
export const EDITOR_FRAME = '.monaco-editor .overflow-guard:has(.view-line)';

export function clickEditor(page: Page): Promise<void> {
  return page.locator(EDITOR_FRAME).first().click();
}

/** Adds a constant of no use to the code. Gives a way to type one more digit in it, and see the picture. */
export async function startEditing(page: Page): Promise<() => Promise<void>> {
  const type = async (press: () => Promise<void>) => {
    await press();
    await until(page, () => probe.paintedRun > probe.lastKey && !probe.waitingPaints);
  };
  await clickEditor(page);
  await page.keyboard.press('ControlOrMeta+End');
  await type(() => page.keyboard.insertText('const edited = 0.0;'));
  await page.keyboard.press('ArrowLeft');
  let typed = 0;
  return () => type(() => page.keyboard.press(String(++typed % 10)));
}

/** From a key going down to the last of the new pictures being finished. */
export function timeKeystrokes(site: Site, lab: string): Promise<PageRow[]> {
  return visit(site, `#/${lab}`, async (page) => {
    const typeDigit = await startEditing(page);
    const times: Record<string, number>[] = [];
    await atRest(page);
    for (let stroke = 0; stroke < KEYSTROKES; stroke++) {
      const before = await page.evaluate(() => probe.compiling);
      await typeDigit();
      await atRest(page);
      const { lastKey, lastPaint, painted, compilingByPaint } = await page.evaluate(() => probe);
      times.push({
        all: painted - lastKey,
        compile: compilingByPaint - before,
        submitted: lastPaint - lastKey,
      });
    }
    const of = (part: string) => Math.round(median(times.map((time) => time[part])));
    const limit = of('compile') + 100;
    return [
      {
        name: 'picture submitted',
        value: of('submitted'),
        unit: 'ms',
        limit,
        note: `${of('compile')} ms compiling`,
      },
      { name: 'picture drawn', value: of('all'), unit: 'ms', limit, note: "with the adapter's own work" },
    ];
  });
}
