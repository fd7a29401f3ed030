import type { Page } from '@playwright/test';
import type { PageRow } from './visit';

/** Durations are microseconds: `dur` on the wall clock, `tdur` on the thread's own. */
interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  ts: number;
  dur?: number;
  tdur?: number;
  args: { name?: string };
}

/** The longest task of the page's main thread during `work`, from Chromium's own trace. */
export async function longestTask(page: Page, doing: string, work: () => Promise<void>): Promise<PageRow> {
  const browser = page.context().browser()!;
  await browser.startTracing(page, {
    categories: ['devtools.timeline', 'disabled-by-default-devtools.timeline'],
  });
  await work();
  const events: TraceEvent[] = JSON.parse((await browser.stopTracing()).toString()).traceEvents;
  const threadOf = ({ pid, tid }: TraceEvent) => `${pid} ${tid}`;
  const main = new Set(events.filter(({ args }) => args?.name === 'CrRendererMain').map(threadOf));
  const onMain = events.filter((event) => main.has(threadOf(event)));
  const longest = (among: TraceEvent[]) =>
    among.reduce((a, b) => ((b.dur ?? 0) > (a.dur ?? 0) ? b : a), among[0]);
  const task = longest(onMain.filter(({ name }) => name === 'RunTask'));
  const isInside = ({ ts, name }: TraceEvent) =>
    name !== 'RunTask' && ts >= task.ts && ts < task.ts + task.dur!;
  const part = longest(onMain.filter(isInside));
  const milliseconds = (microseconds = 0) => `${Math.round(microseconds / 1000)} ms`;
  const note = `${milliseconds(task.tdur)} on the thread's own clock${part ? `; ${milliseconds(part.dur)} in ${part.name}` : ''}`;
  return { name: `longest task, ${doing}`, value: task.dur! / 1000, unit: 'ms', limit: 30, note };
}
