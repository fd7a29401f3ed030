import { expect, expectHover, test } from './playground';

test('steps through the invocation that wrote a texel, and a link holds the place', async ({
  app,
  page,
  stranger,
}) => {
  await app.open('#/scratch?v=1&template=off_by_one', 'no reference');
  await page.mouse.click(...(await app.pointOf('out_sums', [200, 128], [384, 256])));
  await app.button('Debug').click();
  const debug = page.getByRole('region', { name: 'Debugger' });
  const result = debug.getByRole('list', { name: 'Result of this line' });
  const [x, y] = (await page.getByRole('tab').first().innerText()).match(/\d+/g)!.map(Number);
  await expect(result).toContainText(`out_sums[${y * 384 + x}]`);
  await expect(page.locator('.view-lines')).toContainText(`out_sums[${y * 384 + x}] =`);
  await debug.getByRole('textbox', { name: 'Invocation x' }).fill('33');
  await page.keyboard.press('Enter');
  await expect(debug).toContainText(`lane 1 of group (1, ${y}, 0)`);

  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const stack = debug.getByRole('list', { name: 'Call stack' });
  await press('ControlOrMeta+Shift+F5', 'F10', 'F10', 'F11');
  await expect(stack.getByRole('button')).toHaveText([/^level/, /^scan/]);
  await press('Shift+F11', 'F6', 'F10');
  await expect(debug.getByRole('status', { name: 'Lanes at this line' })).toHaveText(
    'true in 30 of the 32 lanes that test it',
  );

  const branch = page.locator('.view-line', { hasText: 'if lane > reach' });
  await expectHover(branch, 'lane = 1', { x: 62, y: 8 });

  // A breakpoint on the add, which this lane never reaches but lane 2 does.
  const add = page.locator('.view-line', { hasText: 'sum += sums[lane' });
  await add.click({ position: { x: 4, y: 6 } });
  await press('F9');
  await debug.getByRole('button', { name: /^Lane 2,/ }).click();
  await press('F5');
  await expect(debug).toContainText('Line 38 gives');
  await app.button('Workgroup memory').click();
  await expect(debug.getByRole('status', { name: 'Barrier' })).toContainText('at barrier 1 of 10, line 36');

  await stranger.open(await app.copyLink(), 'no reference');
  const theirs = stranger.page.getByRole('region', { name: 'Debugger' });
  await expect(theirs).toContainText('Line 38 gives');
  await expect(theirs).toContainText(`lane 2 of group (1, ${y}, 0)`);
  await press('Shift+F5');
  await expect(debug).toBeHidden();
});

test('Inspect names a race, leads to it, and is content once the barrier is there', async ({ app, page }) => {
  await app.open('#/scratch?v=1&template=missing_barrier', 'no reference');
  await app.button('Inspect').click();
  const inspection = page.getByRole('region', { name: 'Inspect' });
  await expect(inspection).toContainText('Add workgroupBarrier() after line 29 and before line 34');
  await inspection.getByRole('button', { name: /^Step to line 29/ }).click();
  await expect(page.getByRole('list', { name: 'Result of this line' })).toContainText('line[');

  await page.locator('.view-line', { hasText: 'var sum' }).click({ position: { x: 4, y: 6 } });
  await page.keyboard.insertText('workgroupBarrier();');
  await expect(inspection).toContainText('No data race');
});

test('Go to first leads to the statement that wrote the wrong texel', async ({ app, page }) => {
  await app.open('#/vision?v=1&op=median3');
  await app.type(
    '\n//! pass spoil: 1\n@group(3) @binding(0) var<storage, read_write> out_image__words: array<u32>;\n@compute @workgroup_size(4) fn spoil(@builtin(local_invocation_index) lane: u32) { if lane == 2 { out_image__words[9] ^= 1; } }',
  );
  await app.button('Go to first').click();
  const debug = page.getByRole('region', { name: 'Debugger' });
  await expect(debug.getByRole('list', { name: 'Result of this line' })).toContainText('out_image__words[9]');
  await expect(debug).toContainText('lane 2 of group (0, 0, 0)');
});
