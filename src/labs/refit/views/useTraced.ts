import { useEffect, useMemo, useRef, useState } from 'react';
import { messageOf } from '../../../core/errors';
import type { Field } from '../../../core/field';
import { usePainting } from '../../../viewer/firstPicture';
import type { ViewProps } from '../../../viewer/labView';
import type { Size } from '../../../viewer/projection';
import { drawable } from '../drawable';
import { hasTree, type RefitParams } from '../params';
import { treeOfTask } from '../plan';
import { sphereOf } from '../pose';
import { cameraOf } from './camera';
import { lookOf, sceneOf } from './state';
import { Tracer, type Traced } from './tracer';

/** The most rays in a picture. */
const RAYS = { hardware: 2 ** 20, software: 2 ** 16 };
/** A ray may visit every level, so a deeper tree gets fewer rays, lest one dispatch run for seconds. */
const DEEP = 200;

interface Request {
  /** The tree to trace through. */
  children?: Field;
  stale?: boolean;
  /** In CSS pixels. */
  box?: Size;
}

/** Traces the scene as the document has it. One trace is under way at a time, and only the latest request waits. */
export function useTraced(
  props: ViewProps<RefitParams>,
  { children, stale, box }: Request,
): { traced?: Traced; failure?: string } {
  const { gpu, job } = props.shown;
  const [{ yaw, pitch, zoom }] = lookOf(props);
  const [result, setResult] = useState<{ traced?: Traced; failure?: string }>({});
  usePainting(!result.traced && !result.failure);
  const tracer = useRef<Tracer>(undefined);
  const queue = useRef(Promise.resolve());
  useEffect(() => {
    const made = (tracer.current = new Tracer(gpu));
    return () => made.destroy();
  }, [gpu]);

  const depth = hasTree(job.params) ? treeOfTask(job).levelCount : 1;
  const size = useMemo(() => {
    if (!box) return undefined;
    const rays = RAYS[gpu.software ? 'software' : 'hardware'] * Math.min(1, DEEP / depth);
    const most = Math.sqrt(rays / (box.width * box.height));
    const scale = Math.min(gpu.software ? 0.75 : devicePixelRatio, most);
    return { width: Math.ceil(box.width * scale), height: Math.ceil(box.height * scale) };
  }, [box, gpu, depth]);

  useEffect(() => {
    if (!children || !size) return;
    let wanted = true;
    queue.current = queue.current
      .then(async () => {
        if (!wanted) return;
        const scene = sceneOf(job);
        const camera = cameraOf({ yaw, pitch, zoom }, sphereOf(drawable(scene, 0, children).vertices), size);
        const mesh = drawable(scene, job.params.time, children, stale);
        setResult({ traced: await tracer.current!.trace(job, mesh, camera, size) });
        // A slow trace must end before the next begins, or a drag would queue up seconds of them.
        await (gpu.software ? gpu.device.queue.onSubmittedWorkDone() : new Promise(requestAnimationFrame));
      })
      .catch((error: unknown) => setResult({ failure: messageOf(error) }));
    return () => {
      wanted = false;
    };
  }, [gpu, job, children, stale, size, yaw, pitch, zoom]);
  return result.traced && result.traced.gpu !== gpu ? {} : result;
}
