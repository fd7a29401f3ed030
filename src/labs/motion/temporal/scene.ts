import { createField, type Fields } from '../../../core/field';
import { createJob, withCodeOf, type Job } from '../../../core/job';
import type { Params } from '../../../core/params';
import { knownParams } from '../../../core/resolve';
import lab from '../lab';
import { LOOP_FRAMES } from './frames';

export const [WIDTH, HEIGHT] = [128, 128];
const JITTER_PHASES = 32;

/** They give the kernel its shapes; the values come from the scene, on the GPU. */
const SHAPES: Fields = {
  depth: createField('f32', [HEIGHT, WIDTH]),
  geometry: createField('f16', [HEIGHT, WIDTH, 2]),
};

/** The digits of `index` in `base`, mirrored about the point: Halton's sequence. */
function radicalInverse(index: number, base: number): number {
  return index === 0 ? 0 : ((index % base) + radicalInverse(Math.floor(index / base), base)) / base;
}

function swayAt(frame: number): number[] {
  const angle = (4 * Math.PI * frame) / LOOP_FRAMES;
  return [22 * Math.sin(angle), 7 * Math.sin(2 * angle)];
}

export interface SceneFrame {
  /** What the scene and the accumulation read. */
  values: Record<string, number | number[]>;
  /** The user's kernel, and the built-in one cut down to plain 3×3 dilation. */
  kernels: { current: Job; plain: Job };
}

/** The scene keeps the job's code, dilation parameters and upscaling ratio, and brings its own jitter and motion. */
export function sceneFrame(job: Job, frame: number): SceneFrame {
  const { inputs } = job;
  const params = knownParams(lab, job.params);
  const [height, width] = inputs.depth.shape;
  const renderWidth = Math.max(1, Math.round((WIDTH * Number(params.renderWidth)) / width));
  const renderHeight = Math.max(1, Math.round((HEIGHT * Number(params.renderHeight)) / height));
  const jitter = [2, 3].map((base) => radicalInverse(1 + (frame % JITTER_PHASES), base) - 0.5);
  const own: Params = { ...params, renderWidth, renderHeight, jitterX: jitter[0], jitterY: jitter[1] };
  const jobWith = (changes: Params) => createJob(lab, { params: { ...own, ...changes }, inputs: SHAPES });
  return {
    values: {
      width: WIDTH,
      height: HEIGHT,
      renderWidth,
      renderHeight,
      frame,
      jitter,
      sway: swayAt(frame),
      lastSway: swayAt(frame - 1),
      reversedZ: Number(params.reversedZ),
    },
    kernels: { current: withCodeOf(job, jobWith({})), plain: jobWith({ maxRadius: 1 }) },
  };
}
