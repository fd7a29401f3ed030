import { proxy } from 'comlink';
import { useCallback, useEffect, useRef, useState } from 'react';
import type { Field } from '../../../core/field';
import type { Task } from '../../../core/lab';
import { WorkerClient } from '../../../viewer/workerClient';
import type { BuilderApi } from './builder.worker';
import type { RefitParams } from '../params';

const CANCELLED = new Error('the build was cancelled');

/** A worker that holds a scene. Stopping it is the way to cancel. */
export function startBuilder(scene: Task<RefitParams>): {
  call: WorkerClient<BuilderApi>['call'];
  stop: () => void;
} {
  const client = new WorkerClient<BuilderApi>(
    () => new Worker(new URL('./builder.worker.ts', import.meta.url), { type: 'module' }),
  );
  const loaded = client.call((api) => api.load(scene));
  return { call: (work) => loaded.then(() => client.call(work)), stop: () => client.stop(CANCELLED) };
}

/** Gives a handler for a builder's failures. It throws them in the next render, so that the panel shows the cause. */
export function useBuildFailure(): (error: unknown) => void {
  const [failure, setFailure] = useState<unknown>();
  const report = useCallback((error: unknown) => {
    if (error !== CANCELLED) setFailure(error);
  }, []);
  if (failure) throw failure;
  return report;
}

export interface Rebuilt {
  /** The latest tree, which may be of an earlier time. */
  children?: Field;
  /** How far the tree for the present time has come; 1 once it is there. */
  share: number;
}

/** Builds a tree for `time`. Times that pass while it is busy are skipped. Nothing is built unless `wanted`. */
export function useRebuilt(scene: Task<RefitParams>, time: number, wanted: boolean): Rebuilt {
  const [built, setBuilt] = useState<{ scene: Task; time: number; children: Field }>();
  const [share, setShare] = useState(0);
  const onFailure = useBuildFailure();
  const request = useRef<(time: number) => void>(undefined);

  useEffect(() => {
    if (!wanted) return;
    const { call, stop } = startBuilder(scene);
    let latest: number;
    let queue = Promise.resolve();
    request.current = (asked) => {
      latest = asked;
      queue = queue
        .then(async () => {
          if (asked !== latest) return;
          setBuilt({
            scene,
            time: asked,
            children: await call((api) => api.rebuild(asked, proxy(setShare))),
          });
          setShare(0);
        })
        .catch(onFailure);
    };
    return () => {
      request.current = undefined;
      latest = NaN;
      stop();
    };
  }, [scene, wanted, onFailure]);
  useEffect(() => request.current?.(time), [scene, wanted, time]);

  const current = built?.scene === scene ? built : undefined;
  return { children: current?.children, share: current?.time === time ? 1 : Math.min(share, 0.99) };
}
