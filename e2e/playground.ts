import { expect, test as base, type Locator, type Page } from '@playwright/test';
import { decode } from 'fast-png';
import { clickEditor } from '../tools/bench/page/editing';

export type Colour = [number, number, number];

/** The page, in the terms that the tests speak. */
export class Playground {
  readonly verdict: Locator;
  readonly timing: Locator;
  readonly alert: Locator;
  readonly details: Locator;

  constructor(readonly page: Page) {
    this.verdict = page.getByRole('status', { name: 'Verdict' });
    this.timing = page.getByRole('button', { name: /\d (µs|m?s)( in software)?$/ });
    this.alert = page.locator('#root').getByRole('alert');
    this.details = page.getByRole('tabpanel');
  }

  /** Opens a fragment or a whole link, and waits for the verdict. */
  async open(link: string, verdict = 'matches'): Promise<void> {
    await this.page.goto(link.startsWith('#') ? `/${link}` : link);
    await expect(this.verdict).toContainText(verdict);
  }

  async expectMatches(): Promise<void> {
    await expect(this.verdict).toContainText('matches');
  }

  panel(title: string): Locator {
    return this.page.getByRole('figure', { name: title, exact: true });
  }

  button(name: string): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  /** The typed value beside a slider. */
  value(label: string): Locator {
    return this.page.getByRole('textbox', { name: `${label} value`, exact: true });
  }

  /** Opens the folded group that holds a control, if there is one. */
  async unfold(label: string): Promise<void> {
    const has = this.page.getByLabel(label, { exact: true });
    const heading = this.page.locator('details.group:not([open])', { has }).locator('summary');
    if ((await heading.count()) > 0) await heading.click();
  }

  async setValue(label: string, value: number): Promise<void> {
    await this.unfold(`${label} value`);
    await this.value(label).fill(String(value));
    await this.value(label).press('Enter');
  }

  async choose(label: string, value: string): Promise<void> {
    await this.unfold(label);
    await this.page.getByRole('combobox', { name: label, exact: true }).selectOption(value);
  }

  /** Drags a slider's thumb through `shares` of its track. */
  async drag(label: string, ...shares: number[]): Promise<void> {
    const slider = this.page.getByRole('slider', { name: label, exact: true });
    await slider.scrollIntoViewIfNeeded();
    const { x, y, width, height } = (await slider.boundingBox())!;
    await this.page.mouse.move(x + width * shares[0], y + height / 2);
    await this.page.mouse.down();
    for (const share of shares.slice(1))
      await this.page.mouse.move(x + width * share, y + height / 2, { steps: 4 });
    await this.page.mouse.up();
  }

  /** Where a texel is on the screen, in a picture of `size` that is not zoomed. */
  async pointOf(title: string, [x, y]: number[], [width, height]: number[]): Promise<[number, number]> {
    await this.panel(title).scrollIntoViewIfNeeded();
    const box = (await this.panel(title).locator('.picture').boundingBox())!;
    const scale = Math.min(box.width / width, box.height / height);
    return [
      box.x + box.width / 2 + (x + 0.5 - width / 2) * scale,
      box.y + box.height / 2 + (y + 0.5 - height / 2) * scale,
    ];
  }

  /** What the screen shows at a texel. */
  async colourAt(title: string, texel: number[], size: number[]): Promise<Colour> {
    const [x, y] = (await this.pointOf(title, texel, size)).map(Math.floor);
    const { data } = decode(await this.page.screenshot({ clip: { x, y, width: 1, height: 1 } }));
    return [data[0], data[1], data[2]];
  }

  /** How many of a panel's drawn pixels `accept` takes. */
  async countPixels(title: string, accept: (colour: Colour) => boolean): Promise<number> {
    await this.panel(title).scrollIntoViewIfNeeded();
    const clip = (await this.panel(title).locator('.panel-body').boundingBox())!;
    const { data, channels } = decode(await this.page.screenshot({ clip }));
    let count = 0;
    for (let at = 0; at < data.length; at += channels)
      count += Number(accept([data[at], data[at + 1], data[at + 2]]));
    return count;
  }

  /** Types at the end of the editor's text, or with `replace` in place of it. */
  async type(text: string, replace = false): Promise<void> {
    await clickEditor(this.page);
    await this.page.keyboard.press(replace ? 'ControlOrMeta+a' : 'ControlOrMeta+End');
    await this.page.evaluate((pasted) => navigator.clipboard.writeText(pasted), text);
    await this.page.keyboard.press('ControlOrMeta+v');
  }

  async openFile(name: string, bytes: Uint8Array): Promise<void> {
    const chooser = this.page.waitForEvent('filechooser');
    await this.button('Open file').click();
    await (
      await chooser
    ).setFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(bytes) });
  }

  async dropFile(name: string, bytes: Uint8Array): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      (file) => {
        const transfer = new DataTransfer();
        transfer.items.add(
          new File([Uint8Array.from(atob(file.base64), (byte) => byte.charCodeAt(0))], file.name),
        );
        return transfer;
      },
      { name, base64: Buffer.from(bytes).toString('base64') },
    );
    await this.page.getByRole('main').dispatchEvent('drop', { dataTransfer });
  }

  copyLink(): Promise<string> {
    return this.copyWith('Copy link');
  }

  /** Presses a button, and gives the link, or the text with a link in it, that it copies. */
  async copyWith(button: string): Promise<string> {
    await this.page.evaluate(() => navigator.clipboard.writeText(''));
    await this.button(button).click();
    const read = () => this.page.evaluate(() => navigator.clipboard.readText());
    await expect.poll(read).toContain('#/');
    return read();
  }
}

interface Fixtures {
  app: Playground;
  /** Someone else's browser: a new context, with nothing stored. */
  stranger: Playground;
}

/** A test fails if its page throws, or if WebGPU objects to anything. */
async function lend(page: Page, provide: (playground: Playground) => Promise<void>): Promise<void> {
  const faults: string[] = [];
  page.on('pageerror', ({ message }) => faults.push(message));
  page.on(
    'console',
    (message) => / - While |Content Security Policy/.test(message.text()) && faults.push(message.text()),
  );
  await provide(new Playground(page));
  expect(faults).toEqual([]);
}

export const test = base.extend<Fixtures>({
  app: ({ page }, provide) => lend(page, provide),
  stranger: async ({ browser }, provide) => {
    const context = await browser.newContext();
    await lend(await context.newPage(), provide);
    await context.close();
  },
});

export { expect };

/** Points again if need be: the editor drops a hover when it is laid out anew, as when a message comes. */
export async function expectHover(target: Locator, text: string, position?: { x: number; y: number }) {
  await expect(async () => {
    await target.page().mouse.move(0, 0);
    // A marker lies under the text, which is what takes the pointer.
    await target.hover({ force: true, position });
    await expect(target.page().locator('.monaco-hover:visible')).toContainText(text, { timeout: 5000 });
  }).toPass({ timeout: 40_000 });
}
