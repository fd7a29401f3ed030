import { defineConfig } from '@playwright/test';
import { installedChromium, SOFTWARE_WEBGPU } from './src/cli/chromium.js';

const executablePath = installedChromium();

/** Chromium heeds only its last such list, so this one repeats what the tests need of Playwright's. */
const DISABLED_FEATURES = [
  // Each new window would spend half a second on the pop-ups of an address bar that nobody sees.
  ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup'],
  // These reach out to the network.
  ['AimEnabled', 'MediaRouter', 'NetworkTimeServiceQuerying', 'OptimizationHints', 'PreconnectToSearch'],
  // These get in the way of driving the browser.
  ['AvoidUnnecessaryBeforeUnloadCheckSync', 'DestroyProfileOnBrowserClose', 'LensOverlay', 'PaintHolding'],
  ['HttpsFirstBalancedModeAutoEnable', 'HttpsUpgrades'],
].flat();

// The tests run against the built site, served by the built command line: `npm run build` comes first.
export default defineConfig({
  testDir: 'e2e',
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 40_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  webServer: {
    command: 'node dist/cli/main.js --port 0',
    wait: { stdout: /(?<PLAYWRIGHT_TEST_BASE_URL>http:\S+)/ },
  },
  use: {
    viewport: { width: 1280, height: 720 },
    permissions: ['clipboard-read', 'clipboard-write'],
    // Otherwise every test would copy the whole site, and none could make a request fail.
    serviceWorkers: 'block',
    channel: executablePath ? undefined : 'chromium',
    launchOptions: {
      executablePath,
      // Drawing the page's text and boxes is quicker on the CPU than on a software GPU.
      args: [
        ...SOFTWARE_WEBGPU,
        '--disable-gpu-rasterization',
        `--disable-features=${DISABLED_FEATURES.join()}`,
      ],
    },
  },
});
