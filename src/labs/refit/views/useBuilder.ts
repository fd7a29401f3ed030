import { proxy, wrap, type Remote } from 'comlink';
import { useEffect, useRef, useState } from 'react';
import type { Field } from '../../../core/field';
import type { Task } from '../../../core/lab';
import type { BuilderApi } from './builder.worker';
import type { RefitParams } from '../params';

/** A worker that holds a scene. Ending it is the way to cancel: calls under way then never answer. */
export function startBuilder(scene: Task<RefitParams>): { api: Remote<BuilderApi>; stop: () => void } {
  const worker = new Worker(new URL('./builder.worker.ts', import.meta.url), { type: 'module' });
  const api = wrap<BuilderApi>(worker);
  void api.load(scene);
  return { api, stop: () => worker.terminate() };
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
  const request = useRef<(time: number) => void>(undefined);

  useEffect(() => {
    if (!wanted) return;
    const { api, stop } = startBuilder(scene);
    let latest: number;
    let queue = Promise.resolve();
    request.current = (asked) => {
      latest = asked;
      queue = queue.then(async () => {
        if (asked !== latest) return;
        setBuilt({ scene, time: asked, children: await api.rebuild(asked, proxy(setShare)) });
        setShare(0);
      });
    };
    return () => {
      request.current = undefined;
      stop();
    };
  }, [scene, wanted]);
  useEffect(() => request.current?.(time), [scene, wanted, time]);

  const current = built?.scene === scene ? built : undefined;
  return { children: current?.children, share: current?.time === time ? 1 : Math.min(share, 0.99) };
}
