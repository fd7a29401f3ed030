import * as v from 'valibot';
import type { Task } from '../../../core/lab';
import { alike, memo } from '../../../core/memo';
import type { ViewProps } from '../../../viewer/labView';
import type { RefitParams } from '../params';
import type { Tree } from '../tree';
import './refit.css';

export const MAX_PITCH = 1.5;
export const [MIN_ZOOM, MAX_ZOOM] = [0.25, 64];

const between = (min: number, max: number, fallback: number) =>
  v.fallback(v.pipe(v.number(), v.minValue(min), v.maxValue(max)), fallback);

/** What the views keep in the link. Angles are in radians. */
const lookSchema = v.object({
  yaw: between(-1e6, 1e6, 0.45),
  pitch: between(-MAX_PITCH, MAX_PITCH, 0.45),
  zoom: between(MIN_ZOOM, MAX_ZOOM, 1),
  boxes: v.fallback(v.picklist(['none', 'exact', 'quantised']), 'exact'),
  level: v.pipe(between(0, 2 ** 31, 1), v.transform(Math.round)),
  colours: v.fallback(v.picklist(['level', 'treelet']), 'level'),
});

export type Look = v.InferOutput<typeof lookSchema>;

export function lookOf({ view, actions }: ViewProps): [Look, (change: Partial<Look>) => void] {
  return [
    v.parse(lookSchema, view.lab ?? {}),
    (change) => actions.setView({ lab: { ...view.lab, ...change } }),
  ];
}

export function pickedNode({ view: { selected } }: ViewProps, { nodeCount }: Tree): number | undefined {
  return selected && !selected.space && selected.x < nodeCount ? selected.x : undefined;
}

const firstOfItsKind = memo((scene: Task<RefitParams>) => scene, 2, alike);

/** The primitives and how they move: the same object for as long as only the time or the dispatch changes. */
export function sceneOf(job: Task<RefitParams>): Task<RefitParams> {
  const { op, geometry, deform, primitiveOffset, primitiveCount } = job.params;
  const params = { op, geometry, deform, primitiveOffset, primitiveCount } as RefitParams;
  return firstOfItsKind({ params, inputs: job.inputs });
}
