// Finds Firefox on this computer. Plain JavaScript, because the set-up script runs it before any build.
import { homedir } from 'node:os';
import { join } from 'node:path';
import { getInstalledBrowsers } from '@puppeteer/browsers';
import { onPath } from '../src/cli/chromium.js';

/** Where Puppeteer keeps the browsers that it downloads. */
export const DOWNLOADS = join(homedir(), '.cache', 'puppeteer');

/** @returns {Promise<string | undefined>} the browser named by FIREFOX, the first on the PATH, or a downloaded one */
export async function installedFirefox() {
  const downloaded = await getInstalledBrowsers({ cacheDir: DOWNLOADS });
  return (
    process.env.FIREFOX ??
    onPath(['firefox-esr', 'firefox']) ??
    downloaded.findLast(({ browser }) => browser === 'firefox')?.executablePath
  );
}
