import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Browser, BrowserType } from '@playwright/test';
import { messageOf } from '../../../src/core/errors';
import { forkTarget, labTitles } from '../../../src/labs';
import { launchOptions, SOFTWARE_WEBGPU } from '../../../src/cli/chromium.js';
import { BUILT_CLI } from '../builtCli';
import { timeKeystrokes } from './editing';
import { timeFirstPicture } from './firstPicture';
import { timeLargeFrame } from './largeFrame';
import { growthOverEdits, growthOverLabs } from './memory';
import type { PageRow, Site } from './visit';

export interface PageReport {
  /** The browser and its adapter, or why the page was not timed. */
  about: string;
  rows: PageRow[];
}

/** A name, not a literal, so that the build leaves it out. */
const PLAYWRIGHT = '@playwright/test';

const labs = Object.keys(labTitles);

type Trial = [name: string, measure: (site: Site) => Promise<PageRow[]>];

const TRIALS: Trial[] = [
  ...labs.map((lab): Trial => [`page first picture, ${lab}`, (site) => timeFirstPicture(site, lab)]),
  [`page 4K, ${labs[0]}`, (site) => timeLargeFrame(site, labs[0])],
  ...labs.map((lab): Trial => [`page keystroke, ${lab}`, (site) => timeKeystrokes(site, lab)]),
  ['page growth, 500 edits', (site) => growthOverEdits(site, forkTarget)],
  ['page growth, 50 changes of lab', (site) => growthOverLabs(site, labs)],
];

/** Times the built page in headless Chromium. Gives nothing if no trial's name holds `only`. */
export async function timePage(only = ''): Promise<PageReport | undefined> {
  const trials = TRIALS.filter(([name]) => name.includes(only));
  if (trials.length === 0) return undefined;
  const server = spawn(process.execPath, [BUILT_CLI, '--port', '0'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const [greeting] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
    const [address] = /http\S+/.exec(String(greeting)) ?? [];
    if (!address) return { about: 'The page was not timed, since it could not be served', rows: [] };
    return await runTrials(trials, address);
  } finally {
    server.kill();
  }
}

async function runTrials(trials: Trial[], address: string): Promise<PageReport> {
  let launched;
  try {
    const { chromium } = (await import(/* @vite-ignore */ PLAYWRIGHT)) as typeof import('@playwright/test');
    launched = await launch(chromium, address);
  } catch (error) {
    const [cause] = messageOf(error).split('\n');
    return { about: `The page was not timed: that needs ${PLAYWRIGHT} and Chromium (${cause})`, rows: [] };
  }
  const { browser, adapter } = launched;
  const rows = [];
  try {
    for (const [name, measure] of trials) {
      console.error(`Timing ${name}`);
      for (const row of await measure({ browser, address }))
        rows.push({ ...row, name: `${name}: ${row.name}` });
    }
    return { about: `Chromium ${browser.version()}, ${adapter}`, rows };
  } finally {
    await browser.close();
  }
}

/** On the real GPU if headless Chromium finds one, and otherwise in software. */
async function launch(
  chromium: BrowserType,
  address: string,
): Promise<{ browser: Browser; adapter: string }> {
  const start = (args: string[]) => chromium.launch(launchOptions(args));
  const browser = await start(['--enable-unsafe-webgpu', '--enable-features=Vulkan', '--enable-gpu']);
  const page = await browser.newPage();
  await page.goto(`${address}icon.svg`);
  const adapter = await page.evaluate(async () => {
    const info = (await navigator.gpu?.requestAdapter())?.info;
    return info && !info.isFallbackAdapter && `${info.vendor} ${info.architecture}`;
  });
  await (adapter ? page : browser).close();
  return adapter
    ? { browser, adapter }
    : { browser: await start(SOFTWARE_WEBGPU), adapter: 'SwiftShader (software)' };
}
