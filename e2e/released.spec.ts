import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import latest from '../vectors/released/v1.0.0.json' with { type: 'json' };
import released from '../vectors/released/v1.json' with { type: 'json' };
import { expect, test, type Playground } from './playground';

const fixture = (name: string) => readFileSync(`vectors/released/${name}`);

async function hashOf(app: Playground, output: string): Promise<string> {
  await app.button('Export').click();
  const row = app.page.getByRole('group', { name: `out_${output}`, exact: true });
  const [download] = await Promise.all([
    app.page.waitForEvent('download'),
    row.getByRole('button', { name: 'Raw' }).click(),
  ]);
  return createHash('sha256')
    .update(readFileSync(await download.path()))
    .digest('hex');
}

async function restore(
  app: Playground,
  draft: (typeof released | typeof latest)['drafts'][number],
): Promise<void> {
  const { page } = app;
  await page.goto('/icon.svg');
  await page.evaluate((entries) => void Object.assign(localStorage, entries), draft.localStorage);
  for (const stored of draft.indexedDB) {
    await page.evaluate(
      ({ database, store, key, bytes }) =>
        new Promise((done) => {
          const request = indexedDB.open(database);
          request.addEventListener('upgradeneeded', () =>
            request.result.createObjectStore(store).put(new Blob([Uint8Array.from(bytes)]), key),
          );
          request.addEventListener('success', () => done(request.result.close()));
        }),
      { ...stored, bytes: [...fixture(stored.blob)] },
    );
  }
  await app.open('#/scratch?v=1&template=blank&width=8&height=8', 'no reference');
  await app.button('Drafts').click();
  await expect(page.getByRole('textbox', { name: 'Name of the draft' })).toHaveValue(draft.name);
  await app.button('Restore').click();
}

test('a draft of 1.0.0 opens with its picture and its reference', async ({ app, page }) => {
  const [draft] = latest.drafts;
  await restore(app, draft);
  await expect(page.getByTitle('larger.png')).toBeVisible();
  await app.expectMatches();
  expect(await hashOf(app, 'dst')).toBe(draft.outputs.dst);
});

test('a draft and a saved file of version 1 open whole', async ({ app, page }) => {
  const [draft] = released.drafts;
  await restore(app, draft);
  await expect(page.getByTitle('my dump.bin')).toBeVisible();
  await expect(page.getByRole('button', { name: 'tuned.wgsl edited' })).toBeVisible();
  await app.expectMatches();
  expect(await hashOf(app, 'linear')).toBe(draft.outputs.linear);

  const [file] = released.files;
  await app.openFile(file.name, fixture(file.name));
  await expect(page.getByTitle('my depth.npy')).toBeVisible();
  await expect(page.getByLabel('Flip Y').first()).toBeChecked();
  await app.expectMatches();
  expect(await hashOf(app, 'source')).toBe(file.outputs.source);
});
