import { pause } from '../../core/steps';
import { openGpu, OutOfMemoryError, type Gpu } from '../../engine/device';
import { attempt, dismissNotice, notify } from '../notices';
import { useDocument } from '../store';
import { Session } from './session';
import { useRun } from './state';

/** A browser needs a moment to restart its GPU process. */
const RESTART_MS = 1000;
/** A replacement that is lost this soon was lost to the document, and running that again would only repeat it. */
const RELAPSE_MS = 10_000;

let session: Session | undefined;
/** Set while the page has no device, and waits for the user's word to ask for one. */
let tryAgain: (() => void) | undefined;

export async function requestGpu(): Promise<Gpu | undefined> {
  return navigator.gpu && openGpu(navigator.gpu, { largeBuffers: true });
}

/** Runs the document from now on, and on a new device if this one is lost. */
export function startRunning(gpu: Gpu): void {
  attempt(keepRunning(gpu));
}

async function keepRunning(first: Gpu): Promise<never> {
  for (let gpu = first; ;) {
    const since = performance.now();
    session = new Session(gpu);
    // The runner watches its own allocations. These are the canvases' and the views'.
    gpu.device.addEventListener('uncapturederror', ({ error }) => {
      if (error instanceof GPUOutOfMemoryError) notify(new OutOfMemoryError().message, 'error');
    });
    await gpu.device.lost;
    session.stop();
    session = undefined;
    useRun.setState({
      a: undefined,
      b: undefined,
      timing: undefined,
      verdict: { state: 'none', reason: 'not run' },
    });
    if (gpu !== first && performance.now() - since < RELAPSE_MS)
      await untilAskedAgain('The GPU was lost twice in a row. Use a smaller input, or run it again');
    gpu = await replacement();
    notify('The GPU was reset, and the work goes on');
  }
}

async function replacement(): Promise<Gpu> {
  const request = () => requestGpu().catch(() => undefined);
  for (;;) {
    const gpu = (await request()) ?? (await pause(RESTART_MS).then(request));
    if (gpu) return gpu;
    await untilAskedAgain(
      'The GPU was lost, and the browser gave no other. Run again, or reload the page; your work is kept in its address',
    );
  }
}

async function untilAskedAgain(failure: string): Promise<void> {
  dismissNotice();
  useRun.setState({ failure, passing: true, paused: false, problems: [] });
  const unsubscribe = useDocument.subscribe(({ work }, before) => work !== before.work && runAgain());
  await new Promise<void>((resolve) => (tryAgain = resolve));
  tryAgain = undefined;
  unsubscribe();
}

/** Runs the same document again, after a file that it needs has arrived or something has failed to. */
export function runAgain(): void {
  session?.refresh();
  tryAgain?.();
}

export function resumePausedCode(): void {
  if (session) attempt(session.resume());
}
