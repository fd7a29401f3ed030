import { createRoot } from 'react-dom/client';
import { messageOf } from '../core/errors';
import { watchLoads } from '../viewer/loadFailure';
import './base.css';
import { followAddress, takeStartingAddress } from './address';
import { keepWatches } from './debug/follow';
import { keepDrafts } from './drafts/saving';
import { requestGpu, startRunning } from './run/start';
import { App } from './shell/App';

watchLoads();
const root = createRoot(document.querySelector('#root')!);

async function start(): Promise<void> {
  const address = takeStartingAddress();
  if (/[?&]embed\./.test(location.hash))
    return root.render(await (await import('./embed/start')).startEmbed());
  // Without WebGPU the address is left as it is, to be opened somewhere else.
  const [gpu] = await Promise.all([
    requestGpu().catch(() => undefined),
    navigator.gpu && followAddress(address),
  ]);
  if (!gpu) {
    const { NoGpu } = await import('./shell/NoGpu');
    return root.render(<NoGpu />);
  }
  keepDrafts();
  keepWatches();
  startRunning(gpu);
  root.render(<App />);
}

start().catch((error: unknown) =>
  root.render(
    <p className="empty" role="alert">
      Texelscope could not start ({messageOf(error)}). Reload the page to try again.
    </p>,
  ),
);
