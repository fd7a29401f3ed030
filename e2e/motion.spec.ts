import { expect, test, type Colour } from './playground';

const FRAME = [640, 360];
const isYellow = ([red, green, blue]: Colour) => red > 120 && green > 100 && blue < 60;
const isMagenta = (colour: Colour) => colour.join() === '255,0,255';

test('opens on the wires, drawn and checked', async ({ app, page }) => {
  await app.open('#');
  await expect(page.getByRole('figure')).toHaveCount(7);
  await expect(app.panel('Motion out')).toContainText('f16 [360, 640, 2]');
  // The sky is at the far plane, which has a colour of its own; the nearest ground ends the ramp.
  await expect.poll(() => app.colourAt('Depth', [205, 80], FRAME)).toEqual([0x12, 0x15, 0x1d]);
  expect(isYellow(await app.colourAt('Depth', [100, 355], FRAME))).toBe(true);
  // At half size, the one-pixel wires still show.
  expect(await app.countPixels('Thin mask', isYellow)).toBeGreaterThan(1200);
  await expect(app.timing).toBeVisible();
});

test('a slider changes the picture, builds nothing, and is one undo step', async ({ app, page }) => {
  await page.addInitScript(() => {
    const made: string[] = [];
    Object.assign(window, { made });
    for (const method of [
      'createComputePipeline',
      'createComputePipelineAsync',
      'createRenderPipeline',
      'createShaderModule',
      'createBuffer',
      'createTexture',
    ] as const) {
      const original = GPUDevice.prototype[method] as (descriptor: GPUObjectDescriptorBase) => never;
      GPUDevice.prototype[method] = function (descriptor: GPUObjectDescriptorBase) {
        made.push(`${method} ${descriptor.label}`);
        return original.call(this, descriptor);
      };
    }
  });
  await app.open('#/motion?v=1&use.preset=wires');
  await expect(app.timing).toBeVisible();
  const thinBefore = await app.countPixels('Thin mask', isYellow);
  const takeMade = () => page.evaluate(() => (window as unknown as { made: string[] }).made.splice(0));
  expect(await takeMade()).toContain('createBuffer out_motion');

  await app.drag('Run length', 0.43, 0.7, 1);
  await expect(app.value('Run length')).toHaveValue('9');
  await app.expectMatches();
  await expect.poll(() => app.countPixels('Thin mask', isYellow)).toBeGreaterThan(thinBefore + 100);
  expect(await takeMade()).toEqual([]);

  await app.button('Undo').click();
  await expect(app.value('Run length')).toHaveValue('5');
  await page.keyboard.press('ControlOrMeta+Shift+z');
  await expect(app.value('Run length')).toHaveValue('9');
});

test('a texel shows its exact value and says which pixel it took', async ({ app, page }) => {
  await app.open('#/motion?v=1&use.preset=wires');
  await page.mouse.click(...(await app.pointOf('Motion out', [205, 80], FRAME)));
  await expect(app.panel('Depth')).toContainText('1 0x3f800000');
  await expect(app.details).toContainText('the centre keeps itself');
  await expect(app.details).toContainText("the camera's is used");

  // Going up from the open sky, the first pixel with another source is in a wire's halo.
  await expect(async () => {
    await page.keyboard.press('ArrowUp');
    expect(await app.details.textContent()).toContain('the halo takes it');
  }).toPass({ intervals: [0] });

  await page.mouse.wheel(0, -2000);
  await expect(page.locator('.cell-values')).toHaveCount(6);
});

test('the camera drives the matrix until it is typed', async ({ app, page }) => {
  await app.open('#/motion?v=1&use.preset=wires');
  await app.unfold('Matrix entry 12');
  const entry = page.getByRole('textbox', { name: 'Matrix entry 12' });
  const before = await entry.inputValue();
  await app.setValue('Yaw', 2);
  await expect(entry).not.toHaveValue(before);
  await entry.fill('0.25');
  await entry.press('Enter');
  await app.expectMatches();
  expect(await app.copyLink()).toMatch(/matrix=([^,]+,){12}0\.25,/);
  await app.setValue('Yaw', 1);
  expect(await app.copyLink()).not.toContain('matrix=');
});

test("a preset shows the original's NaNs on side B only, and a typed range recolours", async ({ app }) => {
  await app.open('#/motion?v=1&use.preset=wires');
  await app.choose('Preset', 'nan-depth');
  await expect.poll(() => app.countPixels('Motion out (B)', isMagenta)).toBeGreaterThan(500);
  expect(await app.countPixels('Motion out (A)', isMagenta)).toBe(0);
  await expect(app.panel('Depth')).toContainText('NaN');

  const low = app.panel('Depth').getByRole('textbox', { name: 'Low end of the range' });
  const yellowBefore = await app.countPixels('Depth', isYellow);
  await low.fill('0.9995');
  await low.press('Enter');
  await expect.poll(() => app.countPixels('Depth', isYellow)).toBeGreaterThan(yellowBefore + 300);
});
