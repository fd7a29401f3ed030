import { createRoot } from 'react-dom/client';
import { messageOf } from '../core/errors';
import { setTranslator } from '../languages';
import { watchLoads } from '../viewer/loadFailure';
import './base.css';
import { followAddress } from './address/follow';
import { keepWatches } from './debug/follow';
import { keepDrafts } from './drafts/saving';
import { translateInWorker } from './languages/translator';
import { headStart } from './run/headStart';
import { requestGpu, startRunning } from './run/start';
import { startWithoutGpu } from './run/withoutGpu';
import { takeToken } from './shader/following';
import { App } from './shell/App';

watchLoads();
setTranslator(translateInWorker);
const root = createRoot(document.querySelector('#root')!);

/** Under `texelscope SHADER` that shader comes first, since the address may not hold it yet. */
async function openDocument(): Promise<void> {
  const token = takeToken();
  const followDisk = token && (await (await import('./shader/followDisk')).arrive(token));
  await followAddress();
  followDisk?.();
}

async function start(): Promise<void> {
  if (/[?&]embed\./.test(location.hash))
    return root.render(await (await import('./embed/start')).startEmbed());
  const opening = requestGpu().catch(() => undefined);
  await openDocument();
  headStart(opening);
  const gpu = await opening;
  keepDrafts();
  keepWatches();
  if (gpu) startRunning(gpu);
  else startWithoutGpu();
  root.render(<App />);
}

start().catch((error: unknown) =>
  root.render(
    <p className="empty" role="alert">
      Texelscope could not start ({messageOf(error)}). Reload the page to try again.
    </p>,
  ),
);
