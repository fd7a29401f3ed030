import { proxy } from 'comlink';
import { create } from 'zustand';
import { errorAt, placeIn, ProgramError } from '../../core/problems';
import type { Translation, TranslationRequest } from '../../core/translation';
import { DEADLINE_SECONDS, HUNG } from '../../languages/compilers/deadline';
import { WorkerClient } from '../../viewer/workerClient';
import { keepCompilers } from '../offline';
import type { TranslateApi } from './translate.worker';

/** The compiler that is on its way. It has started once a shader has been compiled with it. */
export const useCompilerLoad = create<{ load?: { title: string; share: number } }>(() => ({}));

const client = new WorkerClient<TranslateApi>(
  () => new Worker(new URL('./translate.worker.ts', import.meta.url), { type: 'module' }),
);

async function inWorker(request: TranslationRequest): Promise<Translation> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const restartClock = () => {
    clearTimeout(timer);
    const hung = errorAt(placeIn(request.main, '', 0), `The compiler ${HUNG}`);
    timer = setTimeout(() => client.stop(hung), 1000 * DEADLINE_SECONDS);
  };
  const progress = (title: string, share: number) => {
    if (timer === undefined) return;
    useCompilerLoad.setState({ load: { title, share } });
    // A slow download is no hang.
    if (share < 1) clearTimeout(timer);
    else restartClock();
  };
  restartClock();
  try {
    const result = await client.call(async (api) => api.translate(request, proxy(progress)));
    keepCompilers(
      request.language === 'hlsl' || request.language === 'slang'
        ? ['slang', 'glslang', 'naga']
        : ['glslang', 'naga'],
    );
    if ('problems' in result) throw new ProgramError(result.problems);
    return result;
  } finally {
    clearTimeout(timer);
    timer = undefined;
    useCompilerLoad.setState({ load: undefined });
  }
}

/** Two sides may each have a shader that is waiting. Older requests are texts that were typed over. */
const MOST_WAITING = 2;
const waiting: { request: TranslationRequest; resolve: (result: Promise<Translation>) => void }[] = [];
let isWorking = false;

async function work(): Promise<void> {
  isWorking = true;
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const result = inWorker(next.request);
    next.resolve(result);
    await result.catch(() => {});
  }
  isWorking = false;
}

/** Compiles one shader at a time, the newest first. A compiler that hangs or dies is started afresh for the next. */
export function translateInWorker(request: TranslationRequest): Promise<Translation> {
  return new Promise((resolve) => {
    waiting.push({ request, resolve });
    if (waiting.length > MOST_WAITING)
      waiting.shift()!.resolve(Promise.reject(new Error('A newer text took the place of this one')));
    if (!isWorking) void work();
  });
}
