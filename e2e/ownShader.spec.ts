import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Page } from '@playwright/test';
import { encode } from 'fast-png';
import { decodeLink } from '../src/core/link';
import { expect, test, type Playground } from './playground';

const SIZE = [12, 8];
const PICTURE = encode({
  width: 12,
  height: 8,
  channels: 3,
  data: Uint8Array.from({ length: 12 * 8 * 3 }, (_, at) => [200, 100, 0][at % 3]),
});

/** Its output is declared first, and is still not where a picture belongs. */
const filter = (colour: string, top = '') => `${top}
@group(0) @binding(0) var dst: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(1) var src: texture_2d<f32>;
@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let texel = textureLoad(src, id.xy, 0).rgb;
  textureStore(dst, id.xy, vec4f(${colour}, 1));
}`;
const TINTED = filter('tint(texel)', 'import package::lib::colour::tint;');
const tint = (body: string) => `fn tint(rgb: vec3f) -> vec3f { return ${body}; }`;

const row = (page: Page, name: string) =>
  page
    .getByRole('table', { name: 'Variables' })
    .getByRole('row')
    .filter({ has: page.getByRole('button', { name: `Change ${name}`, exact: true }) });
const expectColour = (app: Playground, colour: number[], title = 'dst', size = SIZE) =>
  // Off the middle of the texel, where its value may be written.
  expect.poll(() => app.colourAt(title, [0.58, 0.58], size)).toEqual(colour);

function written(path: string, content: string | Uint8Array): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** A drop from the system's file manager, which alone can bring a folder. */
async function dropPaths(page: Page, files: string[]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await session.send('Input.dispatchDragEvent', { type, x: 500, y: 200, data });
}

test('a shader that is pasted in any lab runs at once, on the picture that was open', async ({
  app,
  page,
}) => {
  await app.open('#/vision?v=1&op=median3');
  await app.openFile('orange.png', PICTURE);
  await expect(page.getByText('orange.png', { exact: true })).toBeVisible();
  await app.type(filter('1 - texel'), true);
  await expectColour(app, [55, 155, 255]);
  await expect(row(page, 'src')).toContainText('orange.png');
  await expect(row(page, 'main')).toContainText(/inferred.*2 × 1 workgroups/);

  await app.button('Change dst').click();
  await page.getByLabel('Shape').fill('4, 6, 4');
  await page.getByLabel('Shape').press('Enter');
  await expect(app.panel('dst')).toContainText('u8 [4, 6, 4]');
  await expect(page.getByLabel('Set-up lines')).toHaveValue('output dst: u8[4, 6, 4]');
  await page.reload();
  await expectColour(app, [55, 155, 255], 'dst', [6, 4]);

  // A second picture replaces the first, and does not go to the output.
  await app.dropFile('black.png', encode({ width: 2, height: 2, channels: 1, data: new Uint8Array(4) }));
  await page.getByRole('button', { name: /^Use as src/ }).click();
  await expectColour(app, [255, 255, 255], 'dst', [6, 4]);
});

test('a buffer gets a picture as its type needs, and the table lists and sets the uniforms', async ({
  app,
  page,
}, info) => {
  const shader = `struct Params { imageWidth: u32, tint: vec3f }
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> luma: array<f32>;
@group(0) @binding(2) var dst: texture_storage_2d<rgba8unorm, write>;
@compute @workgroup_size(4, 4) fn main(@builtin(global_invocation_id) id: vec3u) {
  textureStore(dst, id.xy, vec4f(params.tint * luma[id.y * params.imageWidth + id.x], 1));
}`;
  await app.open('#/scratch?v=1&template=blank&width=8&height=8', '');
  await dropPaths(page, [
    written(info.outputPath('grey.wgsl'), shader),
    written(info.outputPath('orange.png'), PICTURE),
  ]);
  await expectColour(app, [114, 114, 114]);
  await expect(row(page, 'params.imageWidth')).toContainText(/inferred.*12/);
  await app.button('Change params.tint').click();
  await page.getByLabel('Value', { exact: true }).fill('2, 0, 1');
  await page.getByLabel('Value', { exact: true }).press('Enter');
  await expectColour(app, [228, 0, 114]);

  await app.button('Change luma').click();
  await app.choose('Data', 'zeros');
  await expect(page.getByLabel('Set-up lines')).toHaveValue('input luma: f32[8, 12] zeros');
  await expectColour(app, [0, 0, 0]);

  await page.getByLabel('Set-up lines').fill('let a = 1\nouput x');
  await page.getByLabel('Set-up lines').press('Control+Enter');
  await app.button('Go to line 2').click();
  await page.keyboard.insertText('input luma: file');
  await page.keyboard.press('Control+Enter');
  await app.dropFile('ones.bin', new Uint8Array(new Float32Array(96).fill(1).buffer));
  await expect(row(page, 'luma')).toContainText('ones.bin: f32 [96]: its bytes as they are');
});

test('a dropped folder runs its shader, and a link holds only what that imports', async ({
  app,
  page,
}, info) => {
  written(info.outputPath('effects/tinted.wesl'), TINTED);
  written(info.outputPath('effects/other.wgsl'), filter('texel'));
  written(info.outputPath('effects/lib/colour.wesl'), tint('rgb.bgr'));
  written(info.outputPath('effects/lib/secret.wesl'), 'const KEY = 1;');
  written(info.outputPath('effects/src.png'), PICTURE);
  await app.open('#/detile?v=1&width=16&height=16&use.sample=vita');
  await dropPaths(page, [info.outputPath('effects')]);
  await app.button('effects/tinted.wesl').click();
  await expectColour(app, [0, 100, 200]);
  const { edits, shader } = decodeLink(await app.copyLink()).document.a;
  expect([shader?.main, Object.keys(edits)]).toEqual(['tinted.wesl', ['tinted.wesl', 'lib/colour.wesl']]);

  await app.dropFile('colour.wesl', Buffer.from(tint('rgb.ggg')));
  await expectColour(app, [100, 100, 100]);
  await app.dropFile('stray.h', Buffer.from('#define A 1'));
  await expect(app.alert).toContainText('tinted.wesl does not ask for it');
});

test('the table offers the line that is missing, and structs and layers have panels', async ({
  app,
  page,
}) => {
  await app.open('#/scratch?v=1&template=blank&width=8&height=8', '');
  await app.dropFile(
    'parts.wgsl',
    Buffer.from(`struct Part { id: u32, colour: vec3f }
@group(0) @binding(0) var<storage, read_write> parts: array<Part, 4>;
@group(0) @binding(1) var layers: texture_storage_2d_array<rgba8unorm, write>;
@compute @workgroup_size(1) fn other() {}
@compute @workgroup_size(4) fn fill(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  parts[lane] = Part(70 + lane, vec3f(0.2, 0, f32(lane) / 3));
  textureStore(layers, vec2(lane % 2, lane / 2), group.x, vec4f(f32(group.x), 1, 0, 1));
}`),
  );
  await app.button('Run fill').click();
  await page.getByLabel('Set-up lines').fill('output layers: u8[2, 2, 2, 4]');
  await page.getByLabel('Set-up lines').press('Control+Enter');
  await expect(row(page, 'fill')).toContainText(/needed.*workgroup's id/);
  await page.getByRole('button', { name: /^Add pass fill/ }).click();
  await app.button('Change fill').click();
  await page.getByLabel('Workgroups').fill('2');
  await page.getByLabel('Workgroups').press('Enter');

  await expect(app.panel('parts').getByRole('row').last()).toHaveText(/3\s*73\s*0.2, 0, 1/);
  await app.choose('What parts shows', 'colour');
  await expectColour(app, [51, 0, 255], 'parts', [2, 2]);
  await expectColour(app, [0, 255, 0], 'layers', [2, 2]);
  await app.button('Next layer').click();
  await expectColour(app, [255, 255, 0], 'layers', [2, 2]);
});

test('the page follows a shader on disk, and each save is one undo step', async ({ app, page }, info) => {
  const shader = written(info.outputPath('tinted.wesl'), TINTED);
  const include = written(info.outputPath('lib/colour.wesl'), tint('rgb'));
  const input = written(info.outputPath('orange.png'), PICTURE);
  const server = spawn(process.execPath, ['dist/cli/main.js', shader, '--in', `src=${input}`, '--port', '0']);
  try {
    const [address] = /http\S+/.exec(String(await once(server.stdout, 'data')))!;
    await page.goto(address);
    await expectColour(app, [200, 100, 0]);
    expect(page.url() + (await app.copyLink())).not.toContain('follow');

    renameSync(written(`${include}.new`, tint('rgb.bgr')), include);
    await expectColour(app, [0, 100, 200]);
    written(include, tint('broken'));
    await expect(app.alert).toContainText('broken');
    written(include, tint('rgb.ggg'));
    await expectColour(app, [100, 100, 100]);
    await page.keyboard.press('ControlOrMeta+z');
    await page.keyboard.press('ControlOrMeta+z');
    await expectColour(app, [0, 100, 200]);

    // The reload cuts off a request that is under way, which must not pass for the end of the command.
    await new Promise((held) => void page.route(/\/state\?since=\d/, held, { times: 1 }));
    await page.reload();
    await expectColour(app, [0, 100, 200]);
    written(include, tint('rgb.rrr'));
    await expectColour(app, [200, 200, 200]);
  } finally {
    server.kill();
  }
  await expect(app.alert).toContainText('no longer follows');
});

test('a single result is shown as a number, and a long list with its true range', async ({ app }) => {
  await app.open('#/scratch?v=1&template=blank&width=8&height=8', 'no reference');
  const lists = `@group(0) @binding(0) var<storage, read_write> squares: array<u32, 8>;
@group(0) @binding(1) var<storage, read_write> total: atomic<u32>;
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {
  squares[i] = (i + 2) * (i + 2);
  atomicAdd(&total, i);
}`;
  await app.dropFile('lists.wgsl', Buffer.from(lists));
  await expect(app.panel('squares, total')).toContainText('total[0] = 28');
  await expect(app.panel('squares, total')).toContainText('from 4 to 81');
});
