import type { Page } from '@playwright/test';
import type { PageRow } from './visit';

/** Durations are microseconds: `dur` on the wall clock, `tdur` on the thread's own. */
interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  dur?: number;
  tdur?: number;
  args: { name?: string };
}

/** The longest task of the page's main thread during `work`, from Chromium's own trace. */
export async function longestTask(page: Page, doing: string, work: () => Promise<void>): Promise<PageRow> {
  const browser = page.context().browser()!;
  await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline'] });
  await work();
  const events: TraceEvent[] = JSON.parse((await browser.stopTracing()).toString()).traceEvents;
  const threadOf = ({ pid, tid }: TraceEvent) => `${pid} ${tid}`;
  const main = new Set(events.filter(({ args }) => args?.name === 'CrRendererMain').map(threadOf));
  const tasks = events.filter((event) => event.name === 'RunTask' && main.has(threadOf(event)));
  const longest = (clock: 'dur' | 'tdur') =>
    tasks.reduce((most, task) => Math.max(most, task[clock] ?? 0), 0) / 1000;
  const note = `${longest('tdur').toFixed(0)} ms on the thread's own clock`;
  return { name: `longest task, ${doing}`, value: longest('dur'), unit: 'ms', limit: 30, note };
}
