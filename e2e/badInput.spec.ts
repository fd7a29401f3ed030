import { readFileSync } from 'node:fs';
import { deflateRawSync } from 'node:zlib';
import { createField } from '../src/core/field';
import { encodeExr } from '../src/formats/exr/encode';
import { expect, expectHover, test } from './playground';

const MARKUP = '<img src=injected> ![a](injected) [b](injected)';
const packed = (text: string) => deflateRawSync(text).toString('base64url');
const linkTo = (code: string, query = '') =>
  `#/scratch?v=1&template=blank${query}&z.code=${packed(JSON.stringify({ 'scratch/blank.wgsl': code }))}`;

const CODE = `import package::lib::half::toHalf;
// ${MARKUP}
const notedWithMarkup = 1u;
//! input image: colour
//! output result: u32[1] // ${MARKUP}
//! pass main: 1
@group(0) @binding(0) var<uniform> gain: u32; /*! 0..4 = 1 "${MARKUP}" */
@group(0) @binding(1) var<storage, read_write> out_result: array<u32>;
@compute @workgroup_size(1) fn main() { out_result[0] = toHalf(gain + notedWithMarkup); }`;

test('markup in names, comments, annotations and messages stays text', async ({ app, page }) => {
  await page.addInitScript(() =>
    new MutationObserver(() => {
      const made = document.querySelector('[src*=injected], [href*=injected], [data-href*=injected]');
      if (made) throw new Error(`Text became ${made.outerHTML}`);
    }).observe(document, { subtree: true, childList: true, attributes: true }),
  );
  await app.open(linkTo(CODE, `&${encodeURIComponent(MARKUP)}=1`), 'no reference');
  await expect(app.alert).toContainText(`has no parameter "${MARKUP}"`);
  const controls = page.getByRole('complementary', { name: 'Controls' });
  await expect(controls.getByText(MARKUP)).toBeVisible();

  await app.dropFile(`${MARKUP}.png`, Uint8Array.of(1, 2, 3));
  await expect(app.alert).toContainText(`${MARKUP}.png: `);
  await app.dropFile(`${MARKUP}.exr`, encodeExr([{ name: MARKUP, field: createField('f32', [2, 2]) }]));
  await expect(controls.getByTitle(`${MARKUP}.exr`)).toBeVisible();
  await expect(controls.getByRole('combobox', { name: /^Channel/ }).first()).toHaveValue(MARKUP);

  // The name is long enough to be in the middle of its span, however the line is coloured.
  await expectHover(page.locator('.view-lines').getByText('notedWithMarkup').first(), MARKUP);

  const [download] = await Promise.all([page.waitForEvent('download'), app.button('Save WGSL').click()]);
  expect(download.suggestedFilename()).toBe('scratch-blank.wgsl');
  const lines = readFileSync(await download.path(), 'utf8').split('\n');
  expect(lines.filter((line) => line.includes('<img'))).toEqual([
    `// ${MARKUP}`,
    expect.stringContaining(`/*! 0..4 = 1 "${MARKUP}" */`),
  ]);

  await app.type(`\n//! pass main: ${MARKUP}`);
  await expect(app.alert).toContainText(`"${MARKUP}" is not an expression`);
  await page.keyboard.press('Home');
  await expectHover(page.locator('.squiggly-error').first(), `"${MARKUP}" is not an expression`);

  await app.button('Drafts').click();
  const name = page.getByRole('textbox', { name: 'Name of the draft' });
  await name.fill(MARKUP);
  await expect(name).toHaveValue(MARKUP);

  // This tool names what it saves after the user's file.
  await app.open('#/detile?v=1&swizzleMode=LINEAR_GENERAL&width=4&height=4&use.variant=literal');
  await app.dropFile(`../${MARKUP}.bin`, new Uint8Array(64));
  await expect(controls.getByTitle(`../${MARKUP}.bin`)).toBeVisible();
  const [picture] = await Promise.all([page.waitForEvent('download'), app.button('Save PNG').click()]);
  expect(picture.suggestedFilename()).toMatch(/^[^<>/]*injected[^<>/]*\.png$/);
});

test('input past each limit is refused, and the work stays', async ({ app, page }) => {
  const work = linkTo(CODE, '&gain=3');
  await app.open(work, 'no reference');

  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(Array(1025).fill(new Blob([new Uint8Array(2 ** 20)])), 'vast.bin'));
    return transfer;
  });
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
  await expect(app.alert).toContainText(/vast\.bin: .*limit/);
  await app.dropFile('wide.exr', encodeExr([{ name: 'Y', field: createField('f32', [1, 16385]) }]));
  await expect(app.alert).toContainText(/wide\.exr: .*16384/);
  await page.goto(`/#/scratch?v=1&z.code=${packed(' '.repeat(2 ** 26))}`);
  await expect(app.alert).toContainText('inflates past the limit');
  await app.button('Dismiss').click();

  for (const [line, cause] of [
    ['//! pass main: 1 for i < 200000', 'past the limit of 131072'],
    ['//! output vast: f32[20000, 20000]', 'the limit is 1073741824'],
    ['//! budget 99999999', 'up to 16777216'],
  ]) {
    await app.type(`\n${line}`);
    await expect(app.alert).toContainText(cause);
    await page.keyboard.press('ControlOrMeta+z');
    await expect(app.alert).toBeHidden();
  }
  await expect(app.value('Gain')).toHaveValue('3');
  await expect(app.panel('in_image')).toBeVisible();
});
