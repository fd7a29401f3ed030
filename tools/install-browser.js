// The tests need Chromium: for the page, and for the software Vulkan driver that ships with it.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { installedChromium } from '../src/cli/chromium.js';

const run = (command) =>
  execSync(command, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });

if (!installedChromium()) {
  if (process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
    run('apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium');
  } else {
    run('npx playwright install --no-shell chromium');
  }
}
