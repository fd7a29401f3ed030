import type { Page } from '@playwright/test';
import { clickEditor } from '../tools/bench/page/editing';
import { expect, Playground, test } from './playground';

const SMALL = '#/scratch?v=1&template=blank&width=24&height=16';
const NO_VERDICT = 'no reference';

/** Puts the cursor at the start of the first place where the editor has `text`. */
async function goTo(page: Page, text: string): Promise<void> {
  await clickEditor(page);
  await page.keyboard.press('ControlOrMeta+Home');
  await page.keyboard.press('ControlOrMeta+f');
  await page.keyboard.insertText(text);
  await expect(page.locator('.currentFindMatch')).toBeVisible();
  await page.keyboard.press('Escape');
  await page.keyboard.press('ArrowLeft');
}

const code = (page: Page) => page.locator('.monaco-editor .view-lines').first();

test('a kernel is written with completion, watched, checked, and outlives an endless loop and its device', async ({
  app,
  page,
}) => {
  await page.addInitScript(() => {
    // oxlint-disable-next-line typescript/unbound-method
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function (descriptor) {
      const device = await requestDevice.call(this, descriptor);
      addEventListener('lose the device', () => device.destroy(), { once: true });
      return device;
    };
  });
  await app.open(SMALL, NO_VERDICT);

  await goTo(page, 'let uv');
  await page.keyboard.insertText(
    'var sum = 0u; for (var k = 1u; k < 4; k++) { sum += k * id.x; }\n  let bits = (sum);\n  ',
  );
  await goTo(page, '(sum);');
  await page.keyboard.type('countO');
  await expect(page.locator('.suggest-widget')).toContainText('countOneBits');
  await page.keyboard.press('Tab');
  await expect(code(page)).toContainText('countOneBits(sum);');

  await goTo(page, 'sum +=');
  await app.button('Watch').click();
  await expect(app.panel('sum')).toContainText('u32 [16, 24, 1]');
  await page.mouse.click(...(await app.pointOf('out_result', [5, 2], [24, 16])));
  await expect(page.getByRole('list', { name: 'Values in order' }).getByRole('listitem')).toHaveText([
    '5',
    '15',
    '30',
  ]);

  // The watch follows its variable through a rename.
  await goTo(page, 'sum = 0u');
  await page.keyboard.press('F2');
  await page.getByRole('textbox', { name: /^Rename input/ }).fill('total');
  await page.keyboard.press('Enter');
  await expect(code(page)).toContainText('countOneBits(total);');
  await app.button('Stop watching total').click();

  await app.button('Inspect').click();
  const check = page.getByRole('region', { name: 'Inspect' });
  await expect(check).toContainText('No data race, index out of bounds');
  await goTo(page, 'let bits');
  await page.keyboard.insertText('let next = out_result[id.y * size.x + id.x + 1]; ');
  await expect(check).toContainText(
    /Index 384 is out of bounds: out_result has 384 elements, in invocation \(23, 15, 0\).*line 11/,
  );
  await app.button('Stop inspecting').click();

  await app.type('\n//! pass spin: 1\n@compute @workgroup_size(1) fn spin() { while (true) {} }');
  await expect(app.alert).toContainText('did not end');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(app.verdict).toContainText(NO_VERDICT);
  await expect(page.getByRole('button', { name: /in software|µs|ms/ })).toBeVisible();

  await page.evaluate(() => dispatchEvent(new Event('lose the device')));
  await expect(page.getByText('The GPU was reset')).toBeVisible();
  await app.setValue('Width', 32);
  await expect(app.panel('out_result')).toContainText('f32 [16, 32, 4]');
  await expect
    .poll(async () => (await app.colourAt('out_result', [31, 0], [32, 16]))[0])
    .toBeGreaterThan(200);
  await expect(code(page)).toContainText('var total');
});

test('both tabs get their drafts back after closing, and a link overwrites neither', async ({
  app,
  context,
}) => {
  const tabs = [new Playground(await context.newPage()), new Playground(await context.newPage())];
  for (const [index, tab] of tabs.entries()) {
    await tab.page.bringToFront();
    await tab.open(SMALL, NO_VERDICT);
    await tab.type(`// from tab ${index}`);
    await expect(code(tab.page)).toContainText(`from tab ${index}`);
  }
  const link = await tabs[1].copyLink();
  // The browser kills a tab that is too busy to close in time, and its code would then open paused.
  await expect(tabs[1].timing).toBeVisible();
  for (const { page } of tabs) await page.close();

  const { page } = app;
  await app.open(link, NO_VERDICT);
  await app.type(' and from a link');
  await app.button('Drafts').click();
  const drafts = page.getByRole('list', { name: 'Drafts' }).getByRole('listitem');
  await expect(drafts).toHaveCount(3);
  await drafts.last().getByRole('textbox').fill('The first');
  await drafts.first().getByRole('button', { name: 'Delete' }).click();
  for (const index of [1, 0]) {
    await drafts
      .nth(1 - index)
      .getByRole('button', { name: 'Restore' })
      .click();
    await expect(code(page)).toContainText(new RegExp(`from\\stab\\s${index}(?!\\sand)`));
    await app.button('Drafts').click();
  }
  await expect(drafts.last().getByRole('textbox')).toHaveValue('The first');
});

test('a fork keeps its verdict, side B and watches', async ({ app, page }) => {
  await app.open('#/detile?v=1&width=16&height=16&use.sample=vita&use.variant=literal');
  await app.button('Pin as B').click();
  await app.setValue('Width', 8);
  await goTo(page, 'index >= params.linearBytes');
  await page.getByRole('button', { name: /^Watch/ }).click();
  await app.button('Fork').click();
  await expect(page.getByRole('button', { name: /^detile_literal/ })).toBeVisible();
  await app.expectMatches();
  await expect(page.getByText('B: width = 16', { exact: true })).toBeVisible();
  await expect(page.getByRole('region', { name: 'Watch index' })).toContainText('u32');
  await app.button('Diff').click();
  await expect(page.getByRole('group', { name: 'Changes' }).locator('.line-insert').first()).toBeVisible();
});

test('a simulation plays, and takes the pointer', async ({ app, page }) => {
  const STILL_BLUE = 140;
  await page.goto('/#/scratch?v=1&template=ripples&width=32&height=32&rain=false&play=true');

  await expect.poll(async () => Number(await app.value('Frame').inputValue())).toBeGreaterThan(3);
  const distance = async () =>
    Math.abs((await app.colourAt('out_picture', [18, 18], [32, 32]))[2] - STILL_BLUE);
  expect(await distance()).toBeLessThan(2);
  await page.mouse.move(...(await app.pointOf('out_picture', [16, 16], [32, 32])));
  await expect.poll(distance).toBeGreaterThan(10);
});
