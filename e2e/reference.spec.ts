import { readFileSync } from 'node:fs';
import { createField } from '../src/core/field';
import { encodeNpy } from '../src/formats/npy';
import { expect, test, type Playground } from './playground';

const SHARPEN = readFileSync('src/labs/scratch/sharpen.wgsl', 'utf8');
const PRODUCT = readFileSync('src/labs/scratch/matrix_product.wgsl', 'utf8');

async function chooseReference({ page }: Playground, name: string, content: Uint8Array | string) {
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Shader or expected files…' }).click();
  await (
    await chooser
  ).setFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
}

test('frozen code judges each edit, with a tolerance, through a reload, a link and undo', async ({
  app,
  stranger,
}) => {
  const { page } = app;
  await app.open('#/scratch?v=1&template=sharpen&radius=1', 'no reference');
  await app.button('Freeze').click();
  await app.expectMatches();
  await app.type(SHARPEN.replace('* detail;', '* detail + 0.001;'), true);
  await expect(app.verdict).toContainText('differs in 98,304 texels');

  await app.button('Reference').click();
  await expect(page.getByRole('status', { name: 'Size of the difference' })).toContainText('by up to 0.001');
  await page.getByLabel('Or absolute').fill('0.002');
  await page.getByLabel('Or absolute').press('Enter');
  await app.expectMatches();
  await stranger.open(await app.copyLink());

  await app.button('Remove the reference').click();
  await expect(app.verdict).toContainText('no reference');
  await expect(page.getByText('Removed your reference (the frozen code).')).toBeVisible();
  await page.getByRole('button', { name: 'Undo' }).last().click();
  await app.expectMatches();
  await page.reload();
  await app.expectMatches();
});

test('the matrix preset is timed against its reference, and other inputs find a planted bug', async ({
  app,
}) => {
  const { page } = app;
  await app.open('#/scratch?v=1', 'no reference');
  await app.choose('Preset', 'matrix_product');
  await app.expectMatches();
  await page.getByRole('button', { name: /× (faster|slower)|as fast/ }).click();
  await expect(page.getByRole('status', { name: 'Benchmark result' })).toContainText(/reference|A draw/);

  await app.button('Reference').click();
  await app.type(PRODUCT.replace('first < sizes.inner', 'first + TILE <= sizes.inner'), true);
  await app.expectMatches();
  await app.button('Try other inputs').click();
  await expect(page.getByRole('status', { name: 'Other inputs' })).toContainText('Differs on 4 of 9');
  await expect(app.value('Inner')).toHaveValue('255');
  await expect(app.verdict).toContainText('differs');
});

test('says what expected files leave unchecked, and why a reference gives no verdict', async ({ app }) => {
  await app.open('#/scratch?v=1&template=scan&threshold=1', 'no reference');
  await app.button('Reference').click();
  await chooseReference(app, 'starts.npy', encodeNpy(createField('u32', [768])));
  await expect(app.verdict).toHaveText('matches in starts; bright, before not checked');

  await chooseReference(app, 'plain.wgsl', SHARPEN);
  await expect(app.verdict).toHaveText('not checked');
  await expect(app.alert).toContainText('Cannot compare outputs');
});
