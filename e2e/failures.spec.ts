import type { Page } from '@playwright/test';
import { expect, test } from './playground';

// The offline copy would answer the requests that these tests make fail.
test.use({ serviceWorkers: 'block' });

declare global {
  /** The next worker to be called whose script has this name is ended instead. */
  var doomed: string | undefined;
  var device: GPUDevice;
}

const PICTURE = Buffer.concat([Buffer.from('Pf\n32 24\n-1\n'), Buffer.alloc(4 * 32 * 24)]);
const ADVICE = 'Check the connection and try again, or reload in case the site was updated';

/** Fails requests for `names` until the result is called: as a lost connection, or as a host that no longer has them. */
async function refuse(page: Page, names: RegExp, status?: number): Promise<() => Promise<void>> {
  await page.route(names, (route) => (status ? route.fulfill({ status }) : route.abort()));
  return () => page.unroute(names);
}

test('a part that does not load says what to do, and comes at the next try', async ({ app, page }) => {
  const notice = page.locator('.notice');
  await refuse(page, /editor\.worker/);
  let mend = await refuse(page, /CodeEditor/);
  await app.open('#/detile?v=1&height=200');
  await expect(app.alert.filter({ hasText: 'The editor' })).toContainText(ADVICE);
  await mend();
  await app.alert.filter({ hasText: 'The editor' }).getByRole('button', { name: 'Try again' }).click();
  await expect(page.locator('.monaco-editor').first()).toHaveCSS('position', 'relative');

  await app.type('// mine');
  await app.button('Diff').click();
  await expect(app.alert).toContainText('Reload the page; your work is kept');
  await app.button('Diff').click();

  mend = await refuse(page, /ExportDialog/, 404);
  await app.button('Export').click();
  await expect(notice).toContainText(ADVICE);
  await mend();
  await app.button('Export').click();
  await expect(page.getByRole('dialog')).toBeVisible();
  await page.keyboard.press('Escape');

  mend = await refuse(page, /\/lab-/, 404);
  await app.button('Dismiss').click();
  await page.getByRole('link', { name: 'Refit' }).click();
  await expect(notice).toContainText(ADVICE);
  await mend();
  await page.reload();
  await expect(app.value('Height')).toHaveValue('200');
  await expect(page.getByRole('button', { name: 'tuned.wgsl edited' })).toBeVisible();
});

test('a view, a sample and a decoder that do not load come at the next try', async ({ app, page }) => {
  let mend = await refuse(page, /StoreList/);
  await app.open('#/surface');
  await expect(app.alert).toContainText(ADVICE);
  await mend();
  await app.button('Try again').click();
  await expect(app.alert).toHaveCount(0);

  await page.getByRole('link', { name: 'Your shader' }).click();
  await expect(app.verdict).toHaveText('no reference');
  for (const script of [/import\.worker/, /\/pfm-/]) {
    mend = await refuse(page, script);
    await app.dropFile('mine.pfm', PICTURE);
    await expect(app.alert).toContainText(ADVICE);
    await app.button('Dismiss').click();
    await mend();
  }
  await app.dropFile('mine.pfm', PICTURE);
  await expect(page.getByText('mine.pfm')).toBeVisible();

  mend = await refuse(page, /samples\//);
  await page.getByRole('link', { name: 'Detile' }).click();
  await expect(app.alert).toContainText('could not be loaded');
  await mend();
  await app.button('Run again').click();
  await app.expectMatches();
});

test('a worker that dies in mid-call is reported, and the next action starts another', async ({
  app,
  page,
}) => {
  await page.addInitScript(() => {
    globalThis.Worker = class extends Worker {
      private readonly started = new Promise((resolve) => this.addEventListener('message', resolve));
      private ended = false;
      constructor(
        private readonly script: string | URL,
        options?: WorkerOptions,
      ) {
        super(script, options);
      }
      override postMessage(message: unknown, transfer?: unknown): void {
        if (globalThis.doomed && String(this.script).includes(globalThis.doomed)) {
          [this.ended, globalThis.doomed] = [true, undefined];
          void this.started.then(() => this.terminate());
        }
        if (!this.ended) super.postMessage(message, transfer as Transferable[]);
      }
    };
  });
  const doom = (script: string) => page.evaluate((name) => (globalThis.doomed = name), script);
  const DIED = 'A background worker died';
  await app.open('#/detile?v=1');

  await doom('reference.worker');
  await app.setValue('Height', 200);
  await expect(app.verdict).toHaveText('not checked');
  await expect(app.alert).toContainText(DIED);
  await app.setValue('Height', 100);
  await app.expectMatches();

  await doom('tools.worker');
  await app.button('Find layout').click();
  await expect(page.getByRole('dialog')).toContainText(DIED);
  await page.keyboard.press('Escape');

  await doom('difference.worker');
  await app.button('Pin as B').click();
  await app.button('Difference').click();
  await expect(page.getByRole('main')).toContainText(DIED);
  await app.button('Beside').click();
  await app.button('Difference').click();
  await expect(page.getByRole('main')).toContainText('PSNR');
  await app.button('Remove side B').click();

  await doom('import.worker');
  await app.dropFile('mine.pfm', PICTURE);
  await expect(app.alert).toContainText(`mine.pfm: ${DIED}`);
  await expect(app.value('Height')).toHaveValue('100');
  await app.dropFile('mine.pfm', PICTURE);
  await expect(app.alert).toContainText('it is 32 × 24');

  await doom('builder.worker');
  await page.getByRole('link', { name: 'Refit' }).click();
  await app.alert.filter({ hasText: DIED }).getByRole('button', { name: 'Try again' }).click();
  await expect(app.panel('SAH cost')).toContainText('1.5×');
  await expect(app.panel('Stale, refitted, rebuilt').getByText('steps a ray')).toHaveCount(3);
});

test('memory that the device refuses, and a lost device, leave the work and the picture', async ({
  app,
  page,
}) => {
  await page.addInitScript(() => {
    const { requestDevice } = Object.getOwnPropertyDescriptors(GPUAdapter.prototype);
    GPUAdapter.prototype.requestDevice = async function (descriptor) {
      return (globalThis.device = await requestDevice.value!.call(this, descriptor));
    };
  });
  const drawn = () => app.countPixels('Detiled picture', ([red, green]) => red > green + 50);
  await app.open('#/detile?v=1');
  // SwiftShader offers buffers of 1 GiB, but cannot allocate one.
  await app.type('//! buffer huge: u32[select(4, 268435456, height == 200)]\n//! clear huge');
  await expect(page.getByRole('button', { name: 'tuned.wgsl edited' })).toBeVisible();
  await app.expectMatches();
  await app.setValue('Height', 200);
  await expect(app.alert).toContainText('The GPU ran out of memory; use a smaller input');
  await expect.poll(drawn).toBeGreaterThan(300);
  await app.setValue('Height', 280);
  await app.expectMatches();

  const loseDevice = async () => {
    await page.getByTitle('GPU time for the results alone').waitFor();
    await page.evaluate(() => device.destroy());
  };
  await loseDevice();
  await expect(page.getByText('The GPU was reset')).toBeVisible();
  await app.expectMatches();
  await expect.poll(drawn).toBeGreaterThan(300);
  await expect(app.value('Height')).toHaveValue('280');
});
