import { pause } from '../../core/steps';
import { openGpu, OutOfMemoryError, type Gpu } from '../../engine/device';
import { loadViews } from '../../labs/views';
import * as marks from '../../viewer/crashMarks';
import { nextFrame } from '../../viewer/nextFrame';
import { viewsAtRest } from '../../viewer/useGpuWork';
import { pageLoader } from '../files/loader';
import { currentLab, refreshLabs } from '../labs';
import { attempt, dismissNotice, notify } from '../notices';
import { useDocument } from '../store';
import { canvasKillsDevice } from './canvasProbe';
import { PageChecks } from './checks';
import { Session } from './session';
import { failureOf, useRun } from './state';
import { isPlaying, runTransport } from './transport';

/** A browser needs a moment to restart its GPU process. */
const RESTART_MS = 1000;
/** A replacement that is lost this soon was lost to the document, and running that again would only repeat it. */
const RELAPSE_MS = 10_000;

const LOST_TWICE = 'The GPU was lost twice in a row. Use a smaller input, or run it again';
const NO_CANVAS =
  'This browser can compute with WebGPU, but loses the GPU whenever it draws to a canvas. Turn on hardware acceleration in its settings, and start it without --disable-gpu';

let session: Session | undefined;
/** Set while the page has no device, and waits for the user's word to ask for one. */
let tryAgain: (() => void) | undefined;

export async function requestGpu(): Promise<Gpu | undefined> {
  return navigator.gpu && openGpu(navigator.gpu, { largeBuffers: true });
}

/** Runs the document from now on, and on a new device if this one is lost. */
export function startRunning(gpu: Gpu): void {
  useDocument.subscribe(({ work }, before) => work !== before.work && runAgain());
  const drawn = firstPictures(gpu).finally(() => useRun.setState({ drawn: true }));
  attempt(keepRunning(gpu, () => drawn.then(viewsAtRest)));
  runTransport(async () => {
    await Promise.all([session?.ready(), viewsAtRest()]);
    return session !== undefined && !failureOf(useRun.getState());
  });
}

/** Resolves when the page has drawn its first run, or failed to. The editor and the checks would slow that down. */
async function firstPictures({ device }: Gpu): Promise<void> {
  const animationFrame = () => new Promise(requestAnimationFrame);
  await animationFrame();
  await Promise.all([session?.ready(), loadViews(currentLab().id)]);
  // The panels are measured in one frame, and the views inside them in the next. Only then do those start their work.
  for (let frame = 0; frame < 3; frame++) await animationFrame();
  await viewsAtRest();
  await device.queue.onSubmittedWorkDone().catch(() => {});
}

async function keepRunning(first: Gpu, atRest: () => Promise<void>): Promise<never> {
  for (let gpu = first; ;) {
    const since = performance.now();
    const checks = new PageChecks(gpu);
    session = new Session({
      gpu,
      loader: pageLoader,
      publish: useRun.setState,
      marks,
      checks,
      nextFrame,
      viewsAtRest: atRest,
    });
    useRun.setState({ gpu });
    runAgain();
    // The runner watches its own allocations. These are the canvases' and the views'.
    gpu.device.addEventListener('uncapturederror', ({ error }) => {
      if (error instanceof GPUOutOfMemoryError) notify(new OutOfMemoryError().message, 'error');
    });
    await gpu.device.lost;
    session.stop();
    session = undefined;
    useRun.setState({ status: { phase: 'starting' } });
    if (gpu !== first && performance.now() - since < RELAPSE_MS)
      await untilAskedAgain((await canvasKillsDevice(requestGpu)) ? NO_CANVAS : LOST_TWICE);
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

async function untilAskedAgain(message: string): Promise<void> {
  dismissNotice();
  useRun.setState({ status: { phase: 'failed', failure: { message, remedy: 'retry' } } });
  await new Promise<void>((resolve) => (tryAgain = resolve));
  tryAgain = undefined;
}

/** Runs the document, also when it has not changed: after a file that it needs has arrived or something has failed to. */
export function runAgain(): void {
  if (failureOf(useRun.getState())?.remedy === 'retry') refreshLabs();
  session?.run(useDocument.getState().work, isPlaying());
  tryAgain?.();
}

export function resumePausedCode(): void {
  if (session) attempt(session.forgive().then(runAgain));
}
