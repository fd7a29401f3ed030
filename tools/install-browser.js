// The tests need Chromium, for the page and for the software Vulkan driver that ships with it,
// and Firefox, whose WGSL compiler is another.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { installedChromium } from '../src/cli/chromium.js';
import { DOWNLOADS, installedFirefox } from './firefox.js';

const run = (command) =>
  execSync(command, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });

const useApt = process.getuid?.() === 0 && existsSync('/etc/debian_version');
const apt = (packages) => `apt-get update -qq && apt-get install -y -qq --no-install-recommends ${packages}`;

if (!installedChromium()) run(useApt ? apt('chromium') : 'npx playwright install --no-shell chromium');

if (!(await installedFirefox())) {
  try {
    run(
      useApt
        ? apt('firefox-esr mesa-vulkan-drivers')
        : `npx @puppeteer/browsers install firefox@esr --path "${DOWNLOADS}"`,
    );
  } catch {
    console.error('Firefox could not be installed. Its tests will be skipped, or fail if CI is set.');
  }
}
