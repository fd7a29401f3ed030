import { readFileSync } from 'node:fs';
import { bytesOf, createField } from '../src/core/field';
import { pictureFile } from '../src/testing/pictureFile';
import { expect, test, type Playground } from './playground';

const SIZE: [number, number] = [64, 32];

/** A channel with `value` on one row, which is a wire, and `background` elsewhere. */
const wire = (value: number, background = 0) =>
  Array.from({ length: 64 * 32 }, (_, at) => (at >> 6 === 16 ? value : background));

const reversedDepth = () => pictureFile('exr', 'f32', { R: wire(0.025), G: [], B: [], A: wire(1, 1) }, SIZE);
const photograph = () => pictureFile('png', 'u8', { R: [200], G: [0, 90], B: [0, 0, 7] }, [20, 20]);

async function dropAll({ page }: Playground, files: Record<string, Uint8Array>): Promise<void> {
  const all = Object.entries(files).map(([name, bytes]) => ({
    name,
    mimeType: '',
    buffer: Buffer.from(bytes),
  }));
  await page.locator('header input[type=file]').setInputFiles(all);
}

const answer = ({ page }: Playground, name: string | RegExp) =>
  page.getByRole('dialog').getByRole('button', { name });
const fileOf = ({ page }: Playground, input: string) => page.locator(`[data-input=${input}] .origin`);
const conventionOf = ({ page }: Playground, input: string) =>
  page.locator(`[data-input=${input}]`).getByLabel('Convention');
const reversedZ = ({ page }: Playground) => page.getByRole('checkbox', { name: 'Reversed Z' });

/** Selects the sky beside the wire, which takes the wire's motion only if depth is read the right way. */
async function expectHalo(app: Playground, vector: string, size = SIZE): Promise<void> {
  await app.expectMatches();
  await app.page.mouse.click(...(await app.pointOf('Motion out', [20, 14], size)));
  await expect(app.details).toContainText(`Motion: ${vector} pixels`);
}

test("Unreal's buffers find their inputs, and one answer sets motion, depth and Reversed Z", async ({
  app,
  stranger,
}) => {
  // Half a pixel to the right is 1/64 in clip space, and is stored as the root of twice that.
  const stored = Math.round(Math.sqrt(2 / 64) * 0.2495 * 65535 + 32767);
  await app.open('#/motion?v=1&use.preset=wires');
  await dropAll(app, {
    'GBufferVelocity.dds': await pictureFile(
      'dds',
      'u16',
      { R: wire(stored), G: wire(32767), B: [], A: [] },
      SIZE,
    ),
    'SceneDepthZ.dds': await pictureFile('dds', 'f32', { R: wire(0.025) }, SIZE),
  });
  await expect(answer(app, /linear/)).toContainText('(-5.66, 0) px');
  await expect(answer(app, /gamma/)).toContainText('(-0.5, 0) px');
  await answer(app, /gamma/).click();
  await expect(fileOf(app, 'depth')).toHaveText('SceneDepthZ.dds');
  await expect(conventionOf(app, 'depth')).toHaveValue('unreal');
  await expect(reversedZ(app)).toBeChecked();
  await expectHalo(app, '(-0.50, 0.00)');

  await stranger.open(await app.copyLink());
  await expect(conventionOf(stranger, 'geometry')).toHaveValue('unreal-gamma');
  await conventionOf(stranger, 'geometry').selectOption('unity-flipped');
  await expect(conventionOf(stranger, 'depth')).toHaveValue('unity-flipped');
});

test('a file of an unknown format is offered to Detile', async ({ app }) => {
  await app.open('#/vision?v=1&op=median3');
  const dump = readFileSync('vectors/detile/ramp.bin');
  await app.dropFile('logo.bti', dump);
  await answer(app, 'Cancel').click();
  await expect(app.alert).toContainText('logo.bti: its format is not one that Texelscope reads');
  await app.dropFile('logo.bti', dump);
  await answer(app, /Open in Detile/).click();
  await expect(fileOf(app, 'tiled')).toHaveText('logo.bti');
});

test("a second file finds its own input, and no wrong file replaces the user's", async ({ app }) => {
  await app.open('#/motion?v=1&use.preset=wires');
  await app.dropFile('depth.exr', await reversedDepth());
  await answer(app, /Reversed Z/).click();
  await expect(fileOf(app, 'depth')).toHaveText('depth.exr');
  await app.dropFile(
    'motion.exr',
    await pictureFile('exr', 'f32', { R: wire(12), G: [], B: [], A: wire(1, 1) }, SIZE),
  );
  await answer(app, /FSR.*\(12, 0\) px/).click();
  await expect(fileOf(app, 'geometry')).toHaveText('motion.exr');
  await expectHalo(app, '(12.00, 0.00)');

  await app.dropFile('README', Buffer.from('Two buffers.\n'));
  await expect(app.alert).toContainText('README is text');
  await app.dropFile('photo.png', await photograph());
  await answer(app, /Use as Depth.*Replaces depth.exr/).click();
  await expect(app.page.getByRole('dialog')).toContainText(
    'photo.png (Depth) is 20×20, but motion.exr (Object motion) is 64×32',
  );
  await answer(app, 'Cancel').click();
  await expect(fileOf(app, 'depth')).toHaveText('depth.exr');
  await app.expectMatches();

  await app.dropFile('photo.png', await photograph());
  await answer(app, /Use as Depth/).click();

  await answer(app, /Open photo.png alone/).click();
  await expect(app.page.getByRole('group', { name: 'What was replaced' })).toContainText(
    /depth.exr.*motion.exr/,
  );
  await app.button('Undo that').click();
  await expect(fileOf(app, 'geometry')).toHaveText('motion.exr');
  await expect(reversedZ(app)).toBeChecked();
});

test("a raw file's vectors follow its width, and distances follow Reversed Z", async ({ app, page }) => {
  const vectors = createField(
    'f32',
    [64 * 32, 2],
    wire(6).flatMap((x) => [x, x / 2]),
  );
  await app.open('#/motion?v=1&use.preset=wires');
  await app.dropFile('motion_32x64.bin', bytesOf(vectors));
  await answer(app, /FSR/).click();
  await page.getByRole('textbox', { name: 'Width of geometry', exact: true }).fill('64');
  await page.keyboard.press('Enter');
  await expect(app.panel('Motion out')).toContainText('[32, 64, 2]');
  await expect(conventionOf(app, 'geometry')).toHaveValue('fsr');

  await app.dropFile('z.exr', await pictureFile('exr', 'f32', { Z: wire(4) }, SIZE));
  await expect(conventionOf(app, 'depth')).toHaveValue('distance');
  await expectHalo(app, '(6.00, 3.00)');
  await page.getByLabel('Holds').selectOption('true');
  await expect(reversedZ(app)).toBeChecked();
  await expect(app.details).toContainText('at depth 0.025');
  await reversedZ(app).click();
  await expect(app.details).toContainText('at depth 0.975');
});

test('Detile patches its dump with a dropped picture, and sizes a second dump afresh', async ({
  app,
  page,
}) => {
  const dump = readFileSync('vectors/detile/ramp.bin');
  await app.open('#/detile?v=1&use.preset=ps5');
  await app.dropFile('first.bin', dump);
  await expect(app.value('Width')).toHaveValue('128');
  await app.expectMatches();

  const painted = await pictureFile('png', 'u8', { R: [], G: [], B: [], A: [] }, [128, 128]);
  await app.dropFile('painted.png', painted);
  await expect(page.getByText(/bytes changed/).first()).toBeVisible();
  await expect(fileOf(app, 'tiled')).toHaveText(/^first/);

  await app.dropFile('second.bin', dump.subarray(0, 16384));
  await answer(app, /Use as Tiled bytes/).click();
  await expect(fileOf(app, 'tiled')).toHaveText('second.bin');
  await expect(app.value('Width')).toHaveValue('64');
  await app.expectMatches();
});

test('Surface takes a picture as its surface, with its own pairing', async ({ app, page }) => {
  await app.open('#/surface');
  await app.dropFile('photo.png', await photograph());
  await expect(fileOf(app, 'surface')).toHaveText('photo.png');
  await expect(page.getByRole('combobox', { name: 'Channel order' })).toHaveValue('rgb');
  await app.expectMatches();
});
