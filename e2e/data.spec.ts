import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { decode, encode } from 'fast-png';
import { unzipSync } from 'fflate';
import { createField } from '../src/core/field';
import { randomSource } from '../src/core/numbers';
import { encodeExr } from '../src/formats/exr/encode';
import { decodeNpy } from '../src/formats/npy';
import { decodeNpz } from '../src/formats/npz';
import { expect, test, type Playground } from './playground';

const texelscope = (...args: string[]) =>
  execFileSync('node', ['dist/cli/main.js', ...args], { encoding: 'utf8', stdio: 'pipe' });

function onDisk(name: string, bytes: Uint8Array): string {
  writeFileSync(test.info().outputPath(name), bytes);
  return test.info().outputPath(name);
}

async function downloaded({ page }: Playground, start: () => Promise<unknown>): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent('download'), start()]);
  return readFileSync(await download.path());
}

async function exported(app: Playground, row: string, format: string): Promise<Buffer> {
  await app.button('Export').click();
  return downloaded(app, () =>
    app.page.getByRole('group', { name: row, exact: true }).getByRole('button', { name: format }).click(),
  );
}

/** As Blender saves it, and too noisy to fit in a link. */
function capture(width: number, height: number): { file: Uint8Array; depth: Float32Array } {
  const random = randomSource(1);
  const plane = (name: string, value: () => number) => ({
    name: `ViewLayer.${name}`,
    field: createField('f32', [height, width], new Float32Array(width * height).map(value)),
  });
  const planes = [
    plane('Depth.Z', () => 1 + random()),
    plane('Vector.X', () => width / 4),
    plane('Vector.Y', () => height / 8),
  ];
  return { file: encodeExr(planes), depth: planes[0].field.data };
}

test('a dropped capture keeps its values through a reload, an export and a saved file', async ({
  app,
  stranger,
}) => {
  const { file, depth } = capture(160, 90);
  await app.open('#/motion?v=1&use.preset=wires');
  await app.dropFile('cut.exr', file.subarray(0, 9000));
  await expect(app.alert).toContainText('cut.exr: it is cut short');
  await app.dropFile('frame.exr', file);
  await expect(app.page.getByLabel('Convention').nth(1)).toHaveValue('blender');
  await app.page.getByText('Flips and size').first().click();
  await app.page.getByLabel('Flip Y').first().check();
  const link = await app.copyLink();
  await expect(app.alert).toContainText('without frame.exr');

  await app.page.reload();
  await app.expectMatches();
  await expect(app.page.getByLabel('Flip Y').first()).toBeChecked();
  expect(decodeNpy(await exported(app, 'in_depth', '.npy')).data.slice(0, 160)).toEqual(
    depth.slice(-160).map((distance) => 1 - 0.1 / distance),
  );
  expect([...(await exported(app, 'in_geometry', 'Raw')).subarray(0, 4)]).toEqual([0, 0x34, 0, 0xb0]);
  const picture = decode(await exported(app, 'Depth', 'PNG'));
  expect([picture.width, picture.height, new Set(picture.data).size > 50]).toEqual([160, 90, true]);
  for (const [name, bytes] of Object.entries(unzipSync(await exported(app, 'Conformance case', '.zip'))))
    onDisk(name, bytes);
  expect(texelscope('check', test.info().outputPath('cases.json'))).toContain('1 passed, 0 failed');
  const saved = await exported(app, 'Document', '.texelscope');
  expect(
    texelscope('run', onDisk('work.texelscope', saved), '--cpu', '--out', test.info().outputPath()),
  ).toContain('f16 [90, 160, 2]');
  await app.page.close();

  await stranger.open('#/motion?v=1&use.preset=wires');
  await stranger.page.goto(link);
  await expect(stranger.alert).toContainText('needs the file frame.exr');
  await expect(stranger.page.getByRole('figure')).toHaveCount(0);
  await stranger.openFile('work.texelscope', saved);
  await expect(stranger.panel('Depth')).toContainText('f32 [90, 160]');
  await stranger.expectMatches();
});

test("the finder gives a dump's layout, and an edited picture goes back into the dump", async ({ app }) => {
  const dump = Uint8Array.from(decodeNpz(readFileSync('public/samples/detile-switch.npz')).tiled.data);
  await app.open('#/detile?v=1&use.preset=ps5');
  await app.openFile('texture.bin', dump);
  await expect(app.page.getByTitle('texture.bin')).toBeVisible();
  await app.button('Find layout').click();
  const first = app.page.getByRole('list', { name: 'Likely layouts' }).getByRole('button').first();
  await expect(first).toContainText(/TEGRA_BLOCK_LINEAR.*400 × 300 rgba8/);
  await first.click();
  await expect(app.panel('Detiled picture')).toContainText('[300, 400, 4]');

  const picture = decode(await downloaded(app, () => app.button('Save PNG').click()));
  // The second texel of the first row lies at byte 4 in this mode.
  picture.data[4] ^= 255;
  const [chooser] = await Promise.all([
    app.page.waitForEvent('filechooser'),
    app.button('Open edited picture…').click(),
  ]);
  const patched = await downloaded(app, () => chooser.setFiles(onDisk('edited.png', encode(picture))));
  expect(patched.equals(dump.with(4, dump[4] ^ 255))).toBe(true);
});

test('compressed blocks are shown as their texels', async ({ app }) => {
  // Every BC1 block is red in its upper half and blue in its lower.
  const dump = new Uint8Array(8 * 64).map((_, at) => [0, 0xf8, 0x1f, 0, 0, 0, 0x55, 0x55][at % 8]);
  await app.open(
    '#/detile?v=1&swizzleMode=LINEAR_GENERAL&bytesPerElement=8&elementWidth=4&elementHeight=4&width=32&height=32',
  );
  await app.dropFile('blocks.bin', dump);
  await expect(app.page.getByTitle('blocks.bin')).toBeVisible();
  await expect(app.panel('Detiled picture')).toContainText('bc1');
  await expect
    .poll(() => app.countPixels('Detiled picture', ([red, green, blue]) => red + green === 0 && blue === 255))
    .toBeGreaterThan(5000);
});

test('full storage is reported, and the file still opens', async ({ app, baseURL }) => {
  await app.open('#/motion?v=1&use.preset=wires');
  const session = await app.page.context().newCDPSession(app.page);
  await session.send('Storage.overrideQuotaForOrigin', { origin: new URL(baseURL!).origin, quotaSize: 1 });
  await app.dropFile('frame.exr', capture(160, 90).file);
  await expect(app.alert).toContainText('storage is full');
  await expect(app.panel('Depth')).toContainText('f32 [90, 160]');
});

test('convert, find and a preset work from the command line', () => {
  const out = (name: string) => test.info().outputPath(name);
  const frame = onDisk('frame.dat', capture(16, 8).file);
  expect(JSON.parse(texelscope('convert', frame, out('frame.npy')))).toEqual([
    'ViewLayer.Depth.Z',
    'ViewLayer.Vector.X',
    'ViewLayer.Vector.Y',
  ]);
  expect(decodeNpy(readFileSync(out('frame.npy'))).shape).toEqual([8, 16, 3]);
  expect(() => texelscope('convert', frame, out('frame.webp'))).toThrow(
    /texelscope: .*frame.webp: its name must end in/,
  );

  const half = onDisk('half.exr', capture(8, 4).file);
  const link = texelscope(
    'link',
    'motion',
    '--in',
    `depth=${half}`,
    '--in',
    `geometry=${frame}`,
    '--import',
    'depth=unreal',
  );
  expect(link).toContain('reversedZ=true&renderWidth=8&renderHeight=4');

  const dump = onDisk(
    'dump.bin',
    decodeNpz(readFileSync('public/samples/detile-ps5.npz')).tiled.data as Uint8Array,
  );
  const [best] = JSON.parse(texelscope('find', dump, '--json'));
  expect(best.params).toMatchObject({ swizzleMode: '64KB_R_X', width: 512, height: 384 });
});
