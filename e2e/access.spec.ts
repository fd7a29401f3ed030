import type { Page } from '@playwright/test';
import axeCore from 'axe-core';
import { expect, test } from './playground';

declare const axe: typeof axeCore;

/** Asks axe about one part of the page: everything in the dark theme, and contrast again in the light one. */
async function audit(page: Page, part = 'body'): Promise<void> {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    // The editor follows a moment later, and axe takes its background for that of the text beneath it.
    await page
      .locator(`.monaco-editor.${colorScheme === 'dark' ? 'vs-dark' : 'vs'}`)
      .first()
      .waitFor();
    const runOnly = colorScheme === 'light' ? ['color-contrast'] : undefined;
    const violations = await page.evaluate(
      async (asked) =>
        (await axe.run(asked.part, { resultTypes: ['violations'], runOnly: asked.runOnly })).violations,
      { part, runOnly },
    );
    const faults = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .map(({ id, nodes: [{ html, failureSummary }] }) => `${id}: ${html} ${failureSummary}`);
    expect.soft(faults, `${await page.title()}, ${part}, ${colorScheme}`).toEqual([]);
  }
}

test('axe finds no serious fault in any lab, dialog or tab, and no two commands share a key', async ({
  app,
  page,
}) => {
  await app.open('#/detile?v=1&use.preset=ps5');
  await page.locator('.view-lines').waitFor();
  await page.evaluate(axeCore.source);
  for (const tab of await page.getByRole('tab').all()) {
    await tab.click();
    await audit(page, '.details');
  }
  await page.getByRole('tab').first().click();
  for (const [button, content] of [
    ['Gallery', 'img'],
    ['Command palette', 'li'],
    ['Keys', 'dt'],
    ['Export', 'h3'],
    ['Find layout', 'select'],
  ]) {
    await app.button(button).click();
    await page.getByRole('dialog').locator(content).first().waitFor();
    await audit(page, 'dialog');
    await page.keyboard.press('Escape');
  }

  for (const lab of await page.getByRole('navigation').getByRole('link').all()) {
    await lab.click();
    await expect(lab).toHaveAttribute('aria-current');
    await expect(app.verdict).not.toContainText('checking');
    await expect(page.getByText('Loading…')).toHaveCount(0);
    await audit(page);

    await page.keyboard.press('?');
    await page.getByRole('dialog').waitFor();
    const keys = await page
      .locator('dialog section', { hasNotText: /^In (a|the) / })
      .locator('dd')
      .allTextContents();
    expect(keys.length).toBeGreaterThan(40);
    expect(keys.filter((key, at) => keys.indexOf(key) !== at)).toEqual([]);
    await page.keyboard.press('Escape');
  }
});
