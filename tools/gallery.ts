// Photographs each preset in the built page, for the gallery. With arguments, only the files whose names hold one.
import { mkdirSync, writeFileSync } from 'node:fs';
import { chromium, type Locator, type Page } from '@playwright/test';
import { preview } from 'vite';
import { launchOptions, SOFTWARE_WEBGPU } from '../src/cli/chromium.js';
import { COVER, coverPath } from '../src/app/shell/sheets/covers';
import type { Preset } from '../src/core/lab';
import { labTitles, loadLab } from '../src/labs';

const coverTitles = import.meta.glob<Record<string, string | undefined>>('../src/labs/*/presets.ts', {
  import: 'covers',
  eager: true,
});

/** Lifts a panel out of the page, bare and at the cover's size. Side B lies over the right half of side A. */
const STYLE = `
  [data-cover] { position: fixed; inset: 0; z-index: 99; width: ${COVER.width}px; height: ${COVER.height}px; border: 0 }
  [data-cover] :is(figcaption, .legend, .readout, .mark, .view-bar) { display: none }
  [data-cover='1'] { clip-path: inset(0 0 0 50%) }
  [data-cover='1']::after { content: ''; position: absolute; inset: 0 50%; border-left: 2px solid #fff }`;

/** Both sides of a comparison, or else the panel that the lab names, or else its last picture. */
function coverPanels(page: Page, lab: string, preset: Preset): Locator[] {
  const figures = page.getByRole('figure');
  if (preset.against) return [figures.nth(0), figures.nth(1)];
  const name = coverTitles[`../src/labs/${lab}/presets.ts`]?.[preset.id];
  return [
    name
      ? page.getByRole('figure', { name, exact: true })
      : figures.filter({ has: page.locator('.picture') }).last(),
  ];
}

/** Views go on drawing after the verdict, and say nothing when they end. One that plays never ends. */
async function photograph(page: Page): Promise<string> {
  const browser = await page.context().newCDPSession(page);
  const clip = { x: 0, y: 0, ...COVER, scale: 1 };
  let last = '';
  for (let tries = 0; tries < 6; tries++) {
    await page.waitForTimeout(1200);
    const { data } = await browser.send('Page.captureScreenshot', { format: 'webp', quality: 72, clip });
    if (data === last) break;
    last = data;
  }
  return last;
}

const wanted = process.argv.slice(2);
const server = await preview({
  configFile: false,
  build: { outDir: 'dist/site' },
  preview: { host: '127.0.0.1', port: 0 },
});
const browser = await chromium.launch(launchOptions(SOFTWARE_WEBGPU));
mkdirSync('public/gallery', { recursive: true });
try {
  for (const lab of Object.keys(labTitles)) {
    for (const preset of (await loadLab(lab)).presets) {
      const path = `public/${coverPath(lab, preset.id)}`;
      if (wanted.length > 0 && !wanted.some((part) => path.includes(part))) continue;
      const page = await browser.newPage({ colorScheme: 'dark' });
      page.setDefaultTimeout(120_000);
      await page.goto(`${server.resolvedUrls!.local[0]}#/${lab}`);
      await page.getByRole('combobox', { name: 'Preset' }).selectOption(preset.id);
      await page.getByRole('status', { name: 'Verdict' }).filter({ hasNotText: 'checking' }).waitFor();
      await page.addStyleTag({ content: STYLE });
      for (const [side, panel] of coverPanels(page, lab, preset).entries())
        await panel.evaluate((figure, index) => figure.setAttribute('data-cover', String(index)), side);
      writeFileSync(path, await photograph(page), 'base64');
      console.log(path);
      await page.close();
    }
  }
} finally {
  await browser.close();
  await server.close();
}
