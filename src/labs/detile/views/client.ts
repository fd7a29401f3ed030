import { WorkerClient } from '../../../viewer/workerClient';
import type { ToolsApi } from './tools.worker';

/** A worker of its own for each caller, so that cancelling one stops no other. */
export function toolsClient(): WorkerClient<ToolsApi> {
  return new WorkerClient(
    () => new Worker(new URL('./tools.worker.ts', import.meta.url), { type: 'module' }),
  );
}
