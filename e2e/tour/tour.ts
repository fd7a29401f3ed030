import { expect } from '@playwright/test';
import { runnerImport } from 'vite';

// A visit to every preset. The functions that run in the page use only the DOM, so any driver can send them.

declare global {
  interface Window {
    faults: string[];
  }
}

type Stop = (typeof import('./presets'))['stops'][number];

/** Runs before the page: gives it the least device that WebGPU allows, and notes whatever goes wrong. */
export function watchLeastDevice(): void {
  const faults: string[] = (window.faults = []);
  addEventListener('error', ({ message }) => faults.push(message));
  addEventListener('unhandledrejection', ({ reason }) => faults.push(String(reason)));
  addEventListener('securitypolicyviolation', ({ violatedDirective, blockedURI }) =>
    faults.push(`${violatedDirective} refused ${blockedURI}`),
  );
  if (!navigator.gpu) return;
  const { requestDevice } = Object.getOwnPropertyDescriptors(GPUAdapter.prototype);
  GPUAdapter.prototype.requestDevice = async function () {
    const device = await requestDevice.value!.call(this);
    device.addEventListener('uncapturederror', ({ error }) => faults.push(error.message));
    return device;
  };
}

/** Runs in the page: opens a link, waits for its own verdict and its panels, and tells how it went. */
export function visit(fragment: string): Promise<{ verdict: string; faults: string[] }> {
  const textsOf = (selector: string) =>
    [...document.querySelectorAll(selector)].map((each) => each.textContent);
  const verdict = () => textsOf('[role=status][aria-label=Verdict]').join();
  const alerts = () => textsOf('#root [role=alert]').filter(Boolean);
  const busy = () =>
    document.querySelector('main [aria-busy=true]') || textsOf('main .empty').includes('Loading…');
  return new Promise((resolve) => {
    const report = (...more: string[]) => {
      observer.disconnect();
      clearTimeout(deadline);
      resolve({ verdict: verdict(), faults: [...window.faults.splice(0), ...alerts(), ...more] });
    };
    const deadline = setTimeout(
      () => report(busy() ? 'a panel was never drawn' : 'no new verdict came'),
      40_000,
    );
    let begun = false;
    const observer = new MutationObserver(() => {
      if (verdict().includes('checking')) begun = true;
      else if (begun && (!busy() || alerts().length > 0)) report();
    });
    observer.observe(document.body, {
      subtree: true,
      childList: true,
      characterData: true,
      attributes: true,
    });
    location.hash = fragment;
  });
}

export async function everyPreset(): Promise<Stop[]> {
  return (await runnerImport<{ stops: Stop[] }>('./e2e/tour/presets.ts')).module.stops;
}

/** `open` runs `visit` in a page that has settled. */
export async function expectToRun(stops: Stop[], open: typeof visit): Promise<void> {
  expect(stops).not.toHaveLength(0);
  for (const { lab, preset, variant, fragment, verdict } of stops) {
    expect
      .soft(await open(fragment), `${lab} ${preset}, ${variant}`)
      .toEqual({ verdict: expect.stringContaining(verdict), faults: [] });
  }
}
