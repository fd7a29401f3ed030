import { useMemo } from 'react';
import type { Field } from '../../../core/field';
import type { ViewProps } from '../../../viewer/labView';
import type { Size } from '../../../viewer/projection';
import { useGpuWork, type GpuWork } from '../../../viewer/useGpuWork';
import { drawable } from '../drawable';
import { hasTree, type RefitParams } from '../params';
import { treeOfTask } from '../plan';
import { sphereOf } from '../pose';
import { cameraOf } from './camera';
import { lookOf, sceneOf } from './state';
import { trace, type Traced } from './tracer';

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

/** Traces the scene as the document has it. */
export function useTraced(
  props: ViewProps<RefitParams>,
  { children, stale, box }: Request,
): { traced?: Traced; failure?: string } {
  const { gpu, job } = props.shown;
  const [{ yaw, pitch, zoom }] = lookOf(props);

  const depth = hasTree(job.params) ? treeOfTask(job).levelCount : 1;
  const size = useMemo(() => {
    if (!box) return undefined;
    const rays = RAYS[gpu.software ? 'software' : 'hardware'] * Math.min(1, DEEP / depth);
    const most = Math.sqrt(rays / (box.width * box.height));
    const scale = Math.min(gpu.software ? 0.75 : devicePixelRatio, most);
    return { width: Math.ceil(box.width * scale), height: Math.ceil(box.height * scale) };
  }, [box, gpu, depth]);

  const work = useMemo((): GpuWork<Traced> | undefined => {
    if (!children || !size) return undefined;
    return (runners) => {
      const scene = sceneOf(job);
      const camera = cameraOf({ yaw, pitch, zoom }, sphereOf(drawable(scene, 0, children).vertices), size);
      return trace(runners, job, drawable(scene, job.params.time, children, stale), camera, size);
    };
  }, [job, children, stale, size, yaw, pitch, zoom]);
  const { result: traced, failure } = useGpuWork(props.shown, work);
  return { traced, failure };
}
