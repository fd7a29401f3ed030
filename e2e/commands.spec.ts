import { expect, test } from './playground';

test('keys and the palette reach commands, presets and tools, and leave typing alone', async ({
  app,
  page,
}) => {
  const { keyboard } = page;
  const preset = page.getByRole('combobox', { name: 'Preset' });
  const find = async (words: string) => {
    await keyboard.press('ControlOrMeta+k');
    // No pause: even the first time, not a letter may go elsewhere.
    await keyboard.type(words);
    await expect(page.getByRole('combobox', { name: 'Search' })).toHaveValue(words);
    await expect(page.getByRole('dialog').getByRole('option').first()).toContainText(words, {
      ignoreCase: true,
    });
    await keyboard.press('Enter');
  };
  await app.open('#/detile?v=1&use.preset=ps5');
  await page.locator('.view-lines').waitFor();
  await expect(app.button('Copy link')).toHaveAttribute('title', 'Copy link (C)');

  await keyboard.press(']');
  await expect(preset).toHaveValue('sharpemu');
  await expect(page.getByRole('figure').first()).toHaveAccessibleName('Detiled picture (A)');
  await keyboard.press('+');
  await expect(app.button('Fit pictures')).toBeVisible();
  await keyboard.press('Shift+B');
  await expect(app.panel('Detiled picture')).toBeVisible();

  await find('set width');
  await expect(app.value('Width')).toBeFocused();
  await keyboard.type('b');
  await expect(app.value('Width')).toHaveValue(/b/);
  await keyboard.press('Escape');

  await find('the editor');
  await keyboard.type('//g?b ');
  await expect(page.locator('.view-lines')).toContainText('//g?b');
  await expect(app.button('Swap')).toBeHidden();
  await find('find layout');
  await expect(page.getByRole('dialog')).toHaveAccessibleName(/layout/i);
  await keyboard.press('Escape');
  await expect(page.getByRole('textbox', { name: 'WGSL source' })).toBeFocused();
  await keyboard.press('Escape');
  await expect(app.button('tuned.wgsl edited')).toBeFocused();

  await keyboard.press('Shift+D');
  await expect(page.locator('.view-lines')).toBeHidden();
  await app.button('tuned.wgsl edited').click();
  await expect(page.locator('.view-lines')).toBeVisible();

  await find('rounding to f16');
  await expect(preset).toHaveValue('to-half');
  await find('morton order');
  await expect(preset).toHaveValue('morton');
  await expect(app.button('tuned.wgsl edited')).toBeVisible();
});

test('the gallery loads its pictures when opened, and leads to a preset with both its sides', async ({
  app,
  page,
}) => {
  const pictures: string[] = [];
  page.on('request', (request) => request.url().endsWith('.webp') && pictures.push(request.url()));
  await app.open('#/surface');
  expect(pictures).toEqual([]);

  await app.button('Gallery').click();
  const card = page.getByRole('button', { name: /^Six bytes a box/ });
  await card.scrollIntoViewIfNeeded();
  await expect(card.locator('img')).toHaveJSProperty('naturalWidth', 480);
  await card.click();
  await expect(page.getByRole('tab', { name: 'Node 1' })).toBeVisible();

  await page.keyboard.press('b');
  await app.setValue('Time', 0.8);
  await expect(page.getByLabel('Scrub')).toHaveAttribute('aria-valuetext', 'time 0.80');
  await expect(app.panel('Scene (B)')).toContainText('Time 0.3');
});
