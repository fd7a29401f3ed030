import { useEffect, useRef, useState } from 'react';
import type { Field } from '../../../core/field';
import type { Task } from '../../../core/lab';
import type { RefitParams } from '../params';
import type { Builder, Costs } from './builder';

type Scene = Task<RefitParams>;

/** The builder loads only now, since a scene with a tree of its own is drawn without it. */
async function startBuilder(scene: Scene, signal: AbortSignal): Promise<Builder> {
  const { Builder } = await import('./builder');
  return new Builder(scene, signal);
}

/** Gives a way to report a failure. It is thrown in the next render, so that the panel shows the cause. */
function useFailure(): (error: unknown) => void {
  const [failure, setFailure] = useState<unknown>();
  if (failure) throw failure;
  return setFailure;
}

export interface Rebuilt {
  /** The latest tree, which may be of an earlier time. */
  children?: Field;
  /** How far the tree for the present time has come; 1 once it is there. */
  share: number;
}

/** Builds a tree for `time`. Times that pass while it is busy are skipped. Nothing is built unless `wanted`. */
export function useRebuilt(scene: Scene, time: number, wanted: boolean): Rebuilt {
  const [built, setBuilt] = useState<{ scene: Task; time: number; children: Field }>();
  const [share, setShare] = useState(0);
  const fail = useFailure();
  const request = useRef<(time: number) => void>(undefined);

  useEffect(() => {
    if (!wanted) return;
    const ended = new AbortController();
    const builder = startBuilder(scene, ended.signal);
    let latest: number;
    let queue: Promise<unknown> = builder;
    request.current = (asked) => {
      latest = asked;
      queue = queue
        .then(async () => {
          if (asked !== latest || ended.signal.aborted) return;
          setBuilt({ scene, time: asked, children: await (await builder).rebuild(asked, setShare) });
          setShare(0);
        })
        .catch((error: unknown) => ended.signal.aborted || fail(error));
    };
    return () => {
      request.current = undefined;
      ended.abort();
    };
  }, [scene, wanted, fail]);
  useEffect(() => request.current?.(time), [scene, wanted, time]);

  const current = built?.scene === scene ? built : undefined;
  return { children: current?.children, share: current?.time === time ? 1 : Math.min(share, 0.99) };
}

/** The costs at those of `times` that are known so far, in order of time. The first of `times` is 0. */
export function useCosts(scene: Scene, times: number[]): Costs[] {
  const [found, setFound] = useState<{ scene?: Task; costs: Costs[] }>({ costs: [] });
  const fail = useFailure();
  useEffect(() => {
    const ended = new AbortController();
    (async () => {
      const builder = await startBuilder(scene, ended.signal);
      const costs: Costs[] = [];
      for (const time of times) {
        const still = scene.params.deform === 'none' && time > 0;
        costs.push(still ? { ...costs[0], time } : await builder.costs(time));
        setFound({ scene, costs: costs.toSorted((a, b) => a.time - b.time) });
      }
      ended.abort();
    })().catch((error: unknown) => ended.signal.aborted || fail(error));
    return () => ended.abort();
  }, [scene, times, fail]);
  return found.scene === scene ? found.costs : [];
}
