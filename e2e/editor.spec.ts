import { readFileSync } from 'node:fs';
import { expect, Playground, test } from './playground';

/** Writes zeros for everything, and spins at line 6 for as long as `spin` holds. */
const program = (spin: string) => `//! pass main: ceil(width * height / 64)
struct Params { width: u32 }
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> out_linear: array<u32>;
@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
  while ${spin} { out_linear[id.x] += 1u; }
}`;

const VAN_IS_DRAWN = ([red, green]: number[]) => red > green + 50;

test('broken code is marked at its own line, and mending it brings the verdict back', async ({
  app,
  page,
}) => {
  await app.open('#/detile?v=1');
  await page.getByLabel('Imported files').selectOption('lib/dispatch.wgsl');
  await app.type('fn broken( {');
  await expect(app.alert).toContainText(
    `lib/dispatch.wgsl:${readFileSync('src/labs/lib/dispatch.wgsl', 'utf8').split('\n').length}:`,
  );
  await expect(page.locator('.squiggly-error').first()).toBeVisible();
  await expect(page.locator('.panels.stale')).toBeVisible();
  await expect(app.verdict).not.toContainText('matches');
  expect(await app.countPixels('Detiled picture', VAN_IS_DRAWN)).toBeGreaterThan(300);

  await page.keyboard.press('ControlOrMeta+z');
  await app.expectMatches();
  await expect(app.alert).toHaveCount(0);
});

test('wrong code differs, with a count and a jump to the first wrong texel', async ({ app, page }) => {
  await app.open('#/detile?v=1');
  await app.type(program('false'), true);
  await expect(app.verdict).toHaveText('differs in 196,608 texels');
  await app.button('Go to first').click();
  await expect(page.getByRole('tab', { name: 'Texel (0, 0)' })).toBeVisible();
  await expect(app.details).toContainText('got 0 (0x00)');
  await app.button('Reset code').click();
  await app.expectMatches();
});

test('an endless loop ends in a message that names its line, and the picture stays', async ({ app }) => {
  await app.open('#/detile?v=1');
  await app.type(program('params.width > 0u'), true);
  await expect(app.alert).toContainText('The loop at line 6 did not end');
  await expect.poll(() => app.countPixels('Detiled picture', VAN_IS_DRAWN)).toBeGreaterThan(300);
});

/** Gives a new tab on code whose page ended just as that code began to run, before any mark could be taken away. */
async function reopenAfterEnd(app: Playground, end: 'dies' | 'is closed'): Promise<Playground> {
  await app.open('#/detile?v=1');
  await app.page.evaluate((closed) => {
    Storage.prototype.removeItem = () => {};
    // A tab that is being closed goes on working for a moment.
    if (closed) dispatchEvent(new PageTransitionEvent('pagehide'));
  }, end === 'is closed');
  await app.type(program('false'), true);
  await expect(app.verdict).toContainText('differs');
  const link = await app.copyLink();
  await app.page.close();

  const next = new Playground(await app.page.context().newPage());
  await next.page.goto(link);
  return next;
}

test('code that was running when its page died opens paused', async ({ app }) => {
  const next = await reopenAfterEnd(app, 'dies');
  await expect(next.verdict).toHaveText('paused');
  await next.button('Run anyway').click();
  await expect(next.verdict).toContainText('differs');
});

test('code that began to run as its tab was closed is not paused', async ({ app }) => {
  const next = await reopenAfterEnd(app, 'is closed');
  await expect(next.verdict).toContainText('differs');
});

test("a pinned side keeps its own code through a preset, and its errors are not taken for side A's", async ({
  app,
}) => {
  await app.open('#/detile?v=1');
  await app.type('fn broken( {');
  await expect(app.alert).toContainText('detile/tuned.wgsl');
  await app.button('Pin as B').click();
  await app.button('Reset code').click();
  await app.choose('Preset', 'morton');
  await expect(app.alert).toContainText('Side B: detile/tuned.wgsl');
  await app.button('Remove side B').click();
  await app.expectMatches();
});

test('a fault in a pass that these parameters leave out is still reported', async ({ app }) => {
  await app.open('#/scratch?v=1&template=blank&width=24&height=16', 'no reference');
  await app.type('\n//! pass wide: 1 if width > 99\n@compute @workgroup_size(4096) fn wide() {}');
  await expect(app.alert).toContainText('4096');
});
