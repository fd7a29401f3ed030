import { existsSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { launch, type Browser, type Page } from 'puppeteer-core';
import { EDITOR_FRAME } from '../tools/bench/page/editing';
import { swiftShaderEnvironment } from '../src/cli/chromium.js';
import { installedFirefox } from '../tools/firefox.js';
import { everyPreset, expectToRun, visit, watchLeastDevice } from './tour/tour';

// Playwright drives only its own patched Firefox, so these tests drive the one that users have with Puppeteer.

const NO_FIREFOX = 'Firefox was not found: install it, or name it in FIREFOX';

let firefox: Browser | undefined;
let page: Page;

test.beforeAll(async () => {
  const executablePath = await installedFirefox();
  if (!executablePath && process.env.CI) throw new Error(NO_FIREFOX);
  if (!executablePath) console.warn(`Skipped. ${NO_FIREFOX}`);
  test.skip(!executablePath, NO_FIREFOX);
  firefox = await launch({
    browser: 'firefox',
    executablePath,
    defaultViewport: { width: 1280, height: 720 },
    // The system's drivers come first; SwiftShader is for a computer that has none.
    env: { ...process.env, ...(!existsSync('/usr/share/vulkan/icd.d') && swiftShaderEnvironment()) },
    extraPrefsFirefox: {
      'dom.webgpu.enabled': true,
      'gfx.webgpu.ignore-blocklist': true,
      'dom.events.testing.asyncClipboard': true,
    },
  });
});
test.afterAll(() => firefox?.close());

test.beforeEach(async () => {
  page = await firefox!.newPage();
});
test.afterEach(() => page.close());

const textOf = (selector: string) =>
  page.$$eval(selector, (all) => all.map((each) => each.textContent.replaceAll('\xa0', ' ')).join('\n'));
const expectText = (selector: string, text: string) => expect.poll(() => textOf(selector)).toContain(text);
const expectVerdict = (text: string) => expectText('[role=status][aria-label=Verdict]', text);
const press = (name: string) =>
  page.locator(`::-p-xpath(//button[normalize-space()="${name}" or @aria-label="${name}"])`).click();

async function withControl(key: 'End' | 'Home' | 'f' | 'v' | 'z'): Promise<void> {
  const modifier = process.platform === 'darwin' ? 'Meta' : 'Control';
  await page.keyboard.down(modifier);
  await page.keyboard.press(key);
  await page.keyboard.up(modifier);
}

async function append(text: string): Promise<void> {
  await page.locator(EDITOR_FRAME).click();
  await page.evaluate((pasted) => navigator.clipboard.writeText(pasted), text);
  await withControl('End');
  await withControl('v');
}

test('Firefox runs every preset, tuned and literal, at the default limits', async ({ baseURL }) => {
  test.setTimeout(600_000);
  await page.evaluateOnNewDocument(watchLeastDevice);
  await page.goto(`${baseURL}#/detile?v=1`);
  await expectVerdict('matches');
  await expectToRun(await everyPreset(), (fragment) => page.evaluate(visit, fragment));
});

test('Firefox edits, watches and checks a kernel, opens a file and copies a link', async ({ baseURL }) => {
  await page.goto(`${baseURL}#/scratch?v=1&template=blank&width=24&height=16`);
  await append('\nfn broken() { let x: u32 = 1.5; }');
  await expectText('main [role=alert]', 'expected to be `u32`');
  await withControl('z');
  await append(
    '\n//! budget 1000\n//! pass spin: 1\n@compute @workgroup_size(1) fn spin() { var on = true; while (on) {} }',
  );
  await expectText('main [role=alert]', 'did not end');
  await withControl('z');

  await append(`
//! pass stray: 1
@compute @workgroup_size(1) fn stray(@builtin(global_invocation_id) id: vec3u) { let seen = out_result[id.x + 384]; }`);
  await expectVerdict('no reference');
  await press('Inspect');
  await expectText('[aria-label=Inspect]', 'Index 384 is out of bounds');
  await press('Stop inspecting');
  await press('Debug');
  await expectText('[aria-label=Variables]', '(0, 0, 0)');
  await press('Stop debugging');
  await page.locator(EDITOR_FRAME).click();
  await withControl('Home');
  await withControl('f');
  await page.waitForSelector('.find-widget.visible');
  await page.keyboard.type('uv =');
  await page.waitForSelector('.currentFindMatch');
  await page.keyboard.press('Escape');
  await page.keyboard.press('ArrowLeft');
  await press('Watch');
  await expectText('figure[aria-label=uv]', 'f32 [16, 24, 2]');

  await page.locator('a[href="#/vision"]').click();
  await expectVerdict('matches');
  const picture = (await page.$('input[type=file]'))!;
  await picture.uploadFile('vectors/vision/scene-131x67.npy');
  await expectText('figure', '[67, 131]');
  await expectVerdict('matches');
  await press('Copy link');
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain('z.files=');
});
