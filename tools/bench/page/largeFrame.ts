import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator, Page } from '@playwright/test';
import { sha256 } from '../../../src/core/bytes';
import { emptyDocument } from '../../../src/core/document';
import { encodeLink } from '../../../src/core/link';
import { encodeArchive } from '../../../src/formats/archive';
import { encodeNpy } from '../../../src/formats/npy';
import { workloadsOf } from '../../../src/cli/bench/workloads';
import { longestTask } from './longestTask';
import { atRest, pageTime, until, visit, type PageRow, type Site } from './visit';

const SCREEN = { width: 3840, height: 2160 };
/** A gesture has this many events, at 60 a second whether or not the page keeps up. */
const EVENTS = 90;

/** Opens a lab's first workload at its full size on a 4K screen, and then drags, zooms and pans. */
export function timeLargeFrame(site: Site, lab: string): Promise<PageRow[]> {
  async function measure(page: Page): Promise<PageRow[]> {
    await atRest(page);
    const rows = await timeVerdict(page, 'opened', () => openWorkload(page, lab));

    const slider = page.locator('.sidebar input[type=range]:enabled:not([step="1"])').first();
    rows.push(...(await timeVerdict(page, 'changed', () => slider.press('ArrowRight'))));
    const before = await page.evaluate(() => ((probe.mostWaitingRuns = 0), probe.runs));
    const dragging = await longestTask(page, 'dragging a slider', () => gesture(page, slider, 'drag'));
    const { runs, mostWaitingRuns } = await page.evaluate(() => probe);
    rows.push(dragging, {
      name: 'runs queued while dragging',
      value: mostWaitingRuns,
      unit: 'runs',
      limit: 2,
      note: `${runs - before} runs for ${EVENTS} moves`,
    });
    await atRest(page);

    const picture = page.locator('.picture').first();
    rows.push(await longestTask(page, 'zooming', () => gesture(page, picture, 'wheel')));
    rows.push(await longestTask(page, 'panning', () => gesture(page, picture, 'drag')));
    return rows;
  }
  return visit(site, `#/${lab}`, measure, SCREEN);
}

async function openWorkload(page: Page, lab: string): Promise<void> {
  const workload = (await workloadsOf(lab)).find(({ key }) => key.scale === 1)!;
  const document = emptyDocument(lab);
  const files = new Map<string, Uint8Array>();
  document.a.params = workload.params;
  for (const [name, field] of Object.entries(workload.inputs())) {
    const bytes = encodeNpy(field);
    const hash = await sha256(bytes);
    files.set(hash, bytes);
    document.a.inputs[name] = { kind: 'file', name: `${name}.npy`, hash, settings: {} };
  }
  const folder = await mkdtemp(join(tmpdir(), 'texelscope-'));
  try {
    const path = join(folder, 'workload.texelscope');
    await writeFile(path, encodeArchive(encodeLink({ document, files: [] }), files));
    const runs = await page.evaluate(() => probe.runs);
    await page.locator('header input[type=file]').setInputFiles(path);
    await until(page, (earlier) => probe.runs > earlier, runs);
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** The clock starts once the picture is there: a software adapter's own seconds say nothing of the verdict's. */
async function timeVerdict(page: Page, how: string, change: () => Promise<void>): Promise<PageRow[]> {
  const since = await pageTime(page);
  await change();
  await until(page, (start) => probe.ruled > Math.max(start, probe.paintedRun), since);
  const { ruled, painted, paintedRun } = await page.evaluate(() => probe);
  const verdict = await page.getByRole('status', { name: 'Verdict' }).textContent();
  if (!verdict?.includes('matches')) throw new Error(`The page's verdict on a 4K frame is "${verdict}"`);
  await atRest(page);
  const note = `after the picture, which took ${Math.round(painted - paintedRun)} ms`;
  return [
    {
      name: `verdict, ${how}`,
      value: Math.max(0, ruled - painted),
      unit: 'ms',
      limit: availableParallelism() > 2 ? 500 : 1500,
      note,
    },
  ];
}

/** Ends when the pictures have caught up. The wheel goes in until the cells show their values. */
async function gesture(page: Page, target: Locator, kind: 'drag' | 'wheel'): Promise<void> {
  await target.scrollIntoViewIfNeeded();
  const { x, y, width, height } = (await target.boundingBox())!;
  const { mouse } = page;
  await mouse.move(x + width / 4, y + height / 2);
  if (kind === 'drag') await mouse.down();
  const sent = [];
  for (let event = 1; event <= EVENTS; event++) {
    sent.push(
      kind === 'drag'
        ? mouse.move(x + width * (0.25 + event / EVENTS / 2), y + height / 2)
        : mouse.wheel(0, -22),
    );
    await sleep(1000 / 60);
  }
  await Promise.all(sent);
  const ended = await pageTime(page);
  if (kind === 'drag') await mouse.up();
  await until(
    page,
    (since) => performance.now() > since + 100 && probe.waitingRuns + probe.waitingPaints === 0,
    ended,
  );
}
