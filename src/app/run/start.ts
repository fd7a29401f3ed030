import { openGpu, type Gpu } from '../../engine/device';
import { attempt, notify } from '../notices';
import { Session } from './session';
import { useRun } from './state';

let session: Session | undefined;

export async function requestGpu(): Promise<Gpu | undefined> {
  return navigator.gpu && openGpu(navigator.gpu, { largeBuffers: true });
}

/** Runs the document from now on, and on a new device if this one is lost. */
export function startRunning(gpu: Gpu): void {
  session = new Session(gpu);
  attempt(
    gpu.device.lost.then(async () => {
      session?.stop();
      useRun.setState({ a: undefined, b: undefined, verdict: { state: 'none', reason: 'not run' } });
      const replacement = await requestGpu().catch(() => undefined);
      if (!replacement)
        return useRun.setState({
          failure:
            'The GPU was lost, and the browser gave no other. Reload the page; your work is kept in its address',
        });
      notify('The GPU was reset, and the work goes on');
      startRunning(replacement);
    }),
  );
}

/** Runs the same document again, after a file that it needs has arrived. */
export function runAgain(): void {
  session?.refresh();
}

export function resumePausedCode(): void {
  if (session) attempt(session.resume());
}
