import { expect, test, type Playground } from './playground';

test('the whole document survives a copied link, reload, back and forward', async ({
  app,
  page,
  stranger,
}) => {
  await app.open('#/detile?v=1&use.preset=ps5');
  await app.choose('Sample', 'switch');
  await app.choose('Variant', 'literal');
  await app.setValue('Height', 280);
  await app.type('// my own note');
  await page.mouse.click(...(await app.pointOf('Detiled picture', [100, 50], [400, 280])));
  await page.mouse.wheel(0, -480);
  await expect(app.button('Fit pictures')).toBeVisible();
  const texel = await page.getByRole('tab', { name: /^Texel/ }).textContent();

  async function expectSame(other: Playground): Promise<void> {
    await other.expectMatches();
    await expect(other.value('Height')).toHaveValue('280');
    await expect(other.page.getByRole('combobox', { name: 'Sample' })).toHaveValue('switch');
    await expect(other.page.getByRole('button', { name: 'literal.wgsl edited' })).toBeVisible();
    await expect(other.page.getByRole('tab', { name: texel! })).toBeVisible();
    await expect(other.button('Fit pictures')).toBeVisible();
  }

  const link = await app.copyLink();
  expect(link).toContain('#/detile?v=1&height=280&');
  await stranger.open(link);
  await expectSame(stranger);

  await page.reload();
  await expectSame(app);
  await page.getByRole('link', { name: 'Motion' }).click();
  await expect(app.panel('Depth')).toBeVisible();
  await page.goBack();
  await expectSame(app);
  await page.goForward();
  await expect(app.panel('Depth')).toBeVisible();
});

test('Forward brings back a change that was made just before Back', async ({ app, page }) => {
  await app.open('#/surface');
  await app.open('#/scratch?v=1&template=sharpen', 'no reference');
  await page.getByRole('slider', { name: 'Radius' }).evaluate((slider) => {
    for (const value of [3, 4]) {
      Reflect.set(HTMLInputElement.prototype, 'value', value, slider);
      slider.dispatchEvent(new Event('input', { bubbles: true }));
    }
    history.back();
  });
  await expect(app.panel('Bytes')).toBeVisible();
  await page.goForward();
  await expect(app.value('Radius')).toHaveValue('4');
});

test('a bad link is explained, and the work stays', async ({ app, page }) => {
  await app.open('#/detile?v=1&height=200');
  for (const [fragment, cause] of [
    ['#/detile?v=2', 'from a later Texelscope'],
    ['#/detile?v=1&z.code=AAAA', 'z.code is damaged'],
    ['#/retile?v=1', 'no lab "retile"'],
  ]) {
    await page.goto(`/${fragment}`);
    await expect(app.alert).toContainText(cause);
    await expect(app.value('Height')).toHaveValue('200');
    await expect(page).toHaveURL(/height=200/);
  }

  await page.goto('/#/detile?v=1&use.sample=moon');
  await expect(app.alert).toContainText('no sample "moon"');
  await app.choose('Sample', 'vita');
  await app.expectMatches();

  await page.goto('/#/detile?v=1&<b>colour</b>=1&layers=0');
  await expect(app.alert).toContainText('no parameter "<b>colour</b>"');
  await app.button('Drop <b>colour</b>').click();
  await expect(app.alert).toContainText('layers must be a whole number from 1 to 2048, not 0');
  await app.setValue('Layers', 1);
  await app.expectMatches();
});

test("a browser without WebGPU is told what to do, and shows the link's parameters and code", async ({
  app,
  page,
}) => {
  await page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, 'gpu'));
  await page.goto('/#/motion?v=1&jitterX=1');
  await expect(app.alert).toContainText('does not have WebGPU');
  await expect(page.getByText('Open this same address')).toBeVisible();
  await expect(page).toHaveURL(/jitterX=1$/);
  await expect(app.value('Jitter X')).toHaveValue('1');
  await expect(page.locator('.monaco-editor .view-lines').first()).toContainText('//');
});
