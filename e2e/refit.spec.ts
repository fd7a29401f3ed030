import { readFileSync } from 'node:fs';
import { expect, test, type Playground } from './playground';

/** A square of `side` × `side` quads that faces the camera. */
function wall(side: number): Buffer {
  const lines = [];
  for (let i = 0; i < (side + 1) ** 2; i++) lines.push(`v ${i % (side + 1)} ${Math.floor(i / (side + 1))} 0`);
  for (let i = 1; i <= side * (side + 1); i++) {
    if (i % (side + 1)) lines.push(`f ${i} ${i + 1} ${i + side + 2} ${i + side + 1}`);
  }
  return Buffer.from(lines.join('\n'));
}

const sceneOf = (app: Playground) => app.panel('Scene').getByRole('application');

async function stepsOf({ page }: Playground, name: string) {
  return parseFloat(
    await page.getByRole('region', { name, exact: true }).getByText('steps a ray').innerText(),
  );
}

test('opens a mesh, scrubs, picks a node and reopens the link', async ({ app, stranger }) => {
  await app.open('#/refit?v=1');
  await app.openFile('broken.obj', Buffer.from('v 0 0 0\nf 1 1 7'));
  await expect(app.alert).toContainText('broken.obj: line 2: vertex 7 is out of range');
  await app.openFile('wall.obj', wall(12));
  await expect(app.panel('Scene')).toContainText('288 triangles');

  await app.page.getByLabel('Scrub').fill('40');
  await sceneOf(app).press('ArrowLeft');
  await app.expectMatches();
  await sceneOf(app).click();
  await expect(app.details.locator('.chosen').last()).toHaveText(/triangle\s\d+/);
  await app.panel('Tree').getByRole('application').press('ArrowUp');
  await expect(app.details.getByRole('row', { name: 'slot 0' })).toHaveText(/^slot\s0\d+\s\d+\s\d+.*,.*,/);
  await expect(app.details.locator('.chosen')).toHaveCount(0);
  const link = await app.copyLink();

  await stranger.open(link);
  await expect(stranger.details).toHaveText((await app.details.textContent())!);
  await expect(stranger.page.getByLabel('Scrub')).toHaveAttribute('aria-valuetext', 'time 0.10');
  const isSurface = ([red, green, blue]: number[]) => red > green + 10 && green > blue + 10;
  const covered = await app.countPixels('Scene', isSurface);
  expect(covered).toBeGreaterThan(3000);
  await expect.poll(() => stranger.countPixels('Scene', isSurface)).toBe(covered);
});

test('opens compressed glTF, and a .gltf with its side files', async ({ app, stranger }) => {
  await app.open('#/refit?v=1');
  const replace = () => app.page.getByRole('button', { name: /Replaces/ }).click();
  for (const name of ['draco-a.glb', 'meshopt-a.glb']) {
    await app.openFile(name, readFileSync(`vectors/reports/${name}`));
    if (name !== 'draco-a.glb') await replace();
    await expect(app.page.getByText(name).first()).toBeVisible();
    await expect(app.panel('Scene')).toContainText('4 triangles');
    await app.expectMatches();
  }

  const gltf = JSON.parse(readFileSync('vectors/reports/gltf-a.gltf', 'utf8'));
  const buffer = Buffer.from(gltf.buffers[0].uri.split(',')[1], 'base64');
  gltf.buffers[0].uri = 'twins.bin';
  gltf.nodes = [
    { mesh: 0, children: [1] },
    { mesh: 0, translation: [3, 0, 0] },
  ];
  const twins = Buffer.from(JSON.stringify(gltf));
  await app.openFile('twins.gltf', twins);
  await expect(app.alert).toContainText('its vertices are in the file twins.bin; open both files together');
  await app.page
    .locator('input[type=file][multiple]')
    .first()
    .setInputFiles([
      { name: 'twins.bin', mimeType: '', buffer },
      { name: 'twins.gltf', mimeType: '', buffer: twins },
    ]);
  await replace();
  await expect(app.panel('Scene')).toContainText('8 triangles');
  await stranger.open(await app.copyLink());
  await expect(stranger.panel('Scene')).toContainText('8 triangles');
});

test('shows that bursting instances call for a rebuild, times the strategies and plays', async ({ app }) => {
  await app.open('#/refit?v=1&geometry=instances&indirect=true&deform=burst&time=0.8');
  await expect(
    app.panel('Group counts').getByRole('row', { name: 'boxInstances 4 × 1 × 1 GPU' }),
  ).toBeVisible();
  await expect(app.panel('SAH cost')).toContainText(/1.5× from time 0\.\d/);
  expect(await stepsOf(app, 'Refitted')).toBeGreaterThan(1.3 * (await stepsOf(app, 'Rebuilt')));

  await app.button('Time them').click();
  await expect(app.panel('Strategies').getByRole('cell', { name: /\d [µm]?s$/ })).toHaveCount(4);

  await app.button('Enlarge Scene').click();
  await app.button('Play').click();
  await expect(app.page.getByLabel('Scrub')).not.toHaveAttribute('aria-valuetext', 'time 0.80');
  await app.button('Pause').click();
  await app.expectMatches();
});
