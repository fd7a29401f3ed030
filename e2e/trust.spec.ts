import { chromium, type Page } from '@playwright/test';
import { launchOptions } from '../src/cli/chromium.js';
import { decodeLink } from '../src/core/link';
import { expect, Playground, test } from './playground';

const BLANK = '#/scratch?v=1&template=blank&width=24&height=16';
const NO_VERDICT = 'no reference';

const code = (page: Page) => page.locator('.monaco-editor .view-lines').first();
const loss = (page: Page) => page.getByRole('group', { name: 'What was replaced' });
const goTo = (page: Page, lab: string) =>
  page.getByRole('navigation').getByRole('link', { name: lab }).click();

test("each lab's work outlives a reload, and Undo and Back bring back what a preset replaced", async ({
  app,
  page,
}) => {
  await app.open('#/motion');
  await app.setValue('Max radius', 3);
  await goTo(page, 'Surface');
  await expect(app.panel('Bytes')).toBeVisible();
  await page.reload();
  await goTo(page, 'Motion');
  await expect(app.value('Max radius')).toHaveValue('3');

  await app.panel('Depth').getByRole('application').hover();
  await page.mouse.wheel(0, -480);
  await expect(app.button('Fit pictures')).toBeVisible();
  const pickAgain = async () => {
    await app.button('Gallery').click();
    await page.getByRole('dialog').locator('[aria-current=true]').click();
    await expect(loss(page)).toContainText('Replaced your Max radius setting.');
    await expect(app.button('Fit pictures')).toBeHidden();
  };
  await pickAgain();
  await app.button('Undo that').click();
  await expect(app.value('Max radius')).toHaveValue('3');
  await expect(app.button('Fit pictures')).toBeVisible();
  await pickAgain();
  await page.goBack();
  await expect(app.value('Max radius')).toHaveValue('3');
});

test('code that does not run stays out of the link and the address, and outlives a reload', async ({
  app,
  page,
}) => {
  await app.open(BLANK, NO_VERDICT);
  await app.type('// private');
  await app.choose('Preset', 'histogram');
  await expect(page).toHaveURL(/histogram/);
  for (const link of [await app.copyLink(), page.url()])
    expect(decodeLink(link).document.a.edits).toEqual({});
  await page.reload();
  await app.choose('Preset', 'blank');
  await expect(code(page)).toContainText('private');
});

test('a named draft changes only when it is saved to, and a paste over code leaves that code in its draft', async ({
  app,
  page,
}) => {
  const drafts = page.getByRole('list', { name: 'Drafts' }).getByRole('listitem');
  const stored = () =>
    page.evaluate(() =>
      Object.entries(localStorage)
        .filter(([key]) => key.includes('.draft.'))
        .map(([, text]) => JSON.parse(text)),
    );
  const codeOf = async (name: string) =>
    (await stored())
      .filter((draft) => draft.name === name)
      .map(({ fragment }) => decodeLink(fragment).document.a.edits['scratch/blank.wgsl']);
  await app.open(BLANK, NO_VERDICT);
  await app.type('// first');
  await app.button('Drafts').click();
  await drafts.getByRole('textbox').fill('Keep');
  await app.button('Restore').click();
  await app.type(' and second');
  await expect(code(page)).toContainText('second');
  await app.type('// another shader', true);
  await expect(loss(page)).toContainText('Replaced your code in blank.wgsl.');
  expect(await codeOf('Keep')).toEqual([expect.stringMatching(/first$/)]);
  expect(await codeOf('scratch/blank')).toEqual(
    expect.arrayContaining([expect.stringMatching(/second$/), '// another shader']),
  );

  await app.button('Drafts').click();
  await app.button('Save here').click();
  expect(await codeOf('Keep')).toEqual(['// another shader']);
  await app.button('Undo save').click();
  expect(await codeOf('Keep')).toEqual([expect.stringMatching(/first$/)]);
});

test("explains the side that was clicked, and shows the GPU's value where it is not the reference's", async ({
  app,
  page,
}) => {
  await app.open('#/detile?v=1&width=64&height=64&b.swizzleMode=LINEAR_GENERAL');
  const click = async (title: string) => page.mouse.click(...(await app.pointOf(title, [9, 5], [64, 64])));
  await click('Detiled picture (A)');
  await expect(app.details).toContainText('for side A');
  const ofA = await app.details.locator('.step').allTextContents();
  await click('Detiled picture (B)');
  await expect(app.details).toContainText('for side B');
  expect(await app.details.locator('.step').allTextContents()).not.toEqual(ofA);

  await app.open('#/vision?v=1&op=median3&use.variant=literal&z.view=q1YqTs1JTS5JTVGyqlaqULIy1VGqBJK1tQA');
  await expect(app.details).toContainText('How the CPU reference works it out');
  await expect(app.details).not.toContainText('differs from the reference');
  await app.type('//! pass main: 1\n@compute @workgroup_size(1) fn main() {}', true);
  await expect(app.details).toContainText('not your edits');
  await expect(app.details.getByRole('row').nth(1)).toHaveText('image0 (0x00)208 (0xd0)');
});

test('a browser that loses its GPU to any canvas is told so', async ({ baseURL }) => {
  const browser = await chromium.launch(launchOptions(['--disable-gpu', '--enable-unsafe-webgpu']));
  const app = new Playground(await browser.newPage());
  await app.page.goto(`${baseURL}#/scratch`);
  await expect(app.alert)
    .toContainText('whenever it draws to a canvas')
    .finally(() => browser.close());
});
