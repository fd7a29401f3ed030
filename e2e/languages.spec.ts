import { createServer } from 'node:http';
import type { Page } from '@playwright/test';
import { encode } from 'fast-png';
import sirv from 'sirv';
import { stop, test } from './hosts';
import { expect, type Playground } from './playground';

const BLANK = '#/scratch?v=1&template=blank&width=8&height=8';
const COMPILER = /compiler-|translate\.worker/;

const PASS = `#include "tint.hlsli"
Texture2D<float4> Source; RWTexture2D<float4> Result;
[numthreads(SIDE, SIDE, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  float3 colour = tint(Source[id.xy].rgb);
  Result[id.xy] = float4(colour, 1);
}`;
const toy = (colour: string, top = '') =>
  `${top}void mainImage(out vec4 colour, vec2 at) { colour = vec4(${colour}, 1); }`;

const code = (page: Page) => page.locator('.monaco-editor .view-lines').first();
const expectColour = (app: Playground, title: string, colour: number[]) =>
  expect.poll(() => app.colourAt(title, [0.58, 0.58], [8, 8])).toEqual(colour);

test('HLSL that is dropped with its header and a picture runs once it has its macro, and can be watched and stepped', async ({
  app,
  page,
  context,
}) => {
  const requested: string[] = [];
  context.on('request', (request) => requested.push(request.url()));
  await app.open(BLANK, 'no reference');
  await expect(code(page)).toContainText('@compute');
  expect(requested.filter((url) => COMPILER.test(url))).toEqual([]);

  const data = Uint8Array.from({ length: 8 * 8 * 3 }, (_, at) => [255, 51, 0][at % 3]);
  const files = {
    'pass.hlsl': PASS,
    'tint.hlsli': 'float3 tint(float3 rgb) { return rgb.bgr; }',
    'orange.png': encode({ width: 8, height: 8, channels: 3, data }),
  };
  const chooser = page.waitForEvent('filechooser');
  await app.button('Open file').click();
  await (
    await chooser
  ).setFiles(
    Object.entries(files).map(([name, content]) => ({ name, mimeType: '', buffer: Buffer.from(content) })),
  );
  await expect(app.alert).toContainText(/pass.hlsl:3:.*SIDE is not defined/);
  await expect(page.locator('.squiggly-error')).toBeVisible();
  await page.getByLabel('Macros and @if flags').fill('SIDE=4');
  await page.keyboard.press('Control+Enter');
  await expectColour(app, 'Result', [0, 51, 255]);

  await app.button('pass.hlsl.wgsl').click();
  await expect(code(page)).toContainText(/textureStore\(Result/);
  await app.type('// typed');
  await expect(code(page)).not.toContainText('typed');

  await app.button('pass.hlsl edited').click();
  await page.locator('.view-line', { hasText: 'float3 colour' }).click({ position: { x: 95, y: 8 } });
  await app.button('Watch').click();
  await expectColour(app, 'colour', [0, 51, 255]);

  await app.button('Debug').click();
  await page.getByRole('region', { name: 'Debugger' }).getByRole('list', { name: 'Call stack' }).waitFor();
  await page.keyboard.press('F5');
  await expect(code(page)).toContainText(/Result\(0,\s0\)\s=\s\(0,\s0.2,\s1,\s1\)/);
});

test('a compiler that fails to arrive, hangs or dies is started again, and the code stays', async ({
  app,
  page,
  context,
}) => {
  await page.clock.install();
  await app.open(BLANK, 'no reference');
  await context.route(/compiler-naga/, (route) => route.abort());
  await app.dropFile('toy.glsl', Buffer.from(toy('1, 0, 0')));
  await expect(app.alert).toContainText('could not be downloaded');
  await context.unrouteAll();
  await app.button('Run again').click();
  await expectColour(app, 'image', [255, 0, 0]);
  await expect(app.button('toy.glsl.wgsl')).toBeVisible();

  // The preprocessor would take years over this condition.
  const doublings = Array.from({ length: 60 }, (_, n) => `#define M${n + 1} (M${n} + M${n})\n`).join('');
  await app.type(toy('0, 1, 0', `#define M0 1\n${doublings}#if M60\n#endif\n`), true);
  await expect(async () => {
    await page.clock.fastForward(31_000);
    await expect(app.alert).toContainText('was stopped', { timeout: 500 });
  }).toPass();
  await expect(code(page)).toContainText('#if M60');
  await app.type(toy('0, 1, 0'), true);
  await expectColour(app, 'image', [0, 255, 0]);

  await page
    .workers()
    .findLast((worker) => COMPILER.test(worker.url()))!
    .evaluate(() => void setTimeout(close));
  await app.type(toy('0, 0, 1'), true);
  await expectColour(app, 'image', [0, 0, 255]);
});

test.describe('offline', () => {
  test.use({ serviceWorkers: 'allow' });

  test('the compilers that were used are kept, and no others', async ({ app, page, host }) => {
    const server = createServer(sirv('dist/site'));
    await app.open(`${await host(server)}/#/scratch?v=1&template=dither`, 'no reference');
    const kept = () =>
      page.evaluate(async () => {
        await navigator.serviceWorker.ready;
        const requests = await (await caches.open((await caches.keys())[0])).keys();
        return requests.flatMap(({ url }) => /compiler-\w+|translate\.worker/.exec(url) ?? []).sort();
      });
    await expect.poll(kept).toEqual(['compiler-glslang', 'compiler-naga', 'translate.worker']);
    stop(server);

    await page.reload();
    await expect(app.verdict).toContainText('no reference');
    await app.type(toy('1, 1, 0'), true);
    await expect
      .poll(() => app.countPixels('image', (colour) => colour.join() === '255,255,0'))
      .toBeGreaterThan(1000);
  });
});
