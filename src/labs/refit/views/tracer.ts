import type { Field, Fields } from '../../../core/field';
import { createJob, withCodeOf, type Job } from '../../../core/job';
import { compileJob } from '../../../engine/compileJob';
import type { Run } from '../../../engine/runner';
import type { Runners } from '../../../engine/runners';
import { oneFile } from '../../../core/sources';
import type { Size } from '../../../viewer/projection';
import lab from '../lab';
import type { Camera } from './camera';
import raysSource from './rays.wgsl?raw';

/** A camera's rays, traced. It holds until its runners start another. */
export interface Traced {
  run: Run;
  camera: Camera;
  /** In rays. */
  size: Size;
}

/**
 * Casts a camera's rays with the program in the editor. The rays never leave the GPU.
 * If the mesh has `previousVertices`, the tree is fitted to those alone, and so is stale.
 */
export async function trace(
  runners: Runners,
  shown: Job,
  mesh: Fields,
  camera: Camera,
  size: Size,
): Promise<Traced> {
  const rays: Field = { dtype: 'f32', shape: [size.width * size.height, 8], data: new Float32Array() };
  const own = createJob(lab, {
    params: { op: 'trace', quantizer: shown.params.quantizer },
    inputs: { ...mesh, rays },
  });
  const job = withCodeOf(shown, { ...own, values: { ...own.values, refitCount: 1 } });
  const wanted = ['hitT', 'hitPrim', 'steps'];
  const [ofCamera] = await Promise.all([
    runners.start('camera', {
      sources: oneFile('views/rays.wgsl', raysSource),
      inputs: {},
      outputs: { rays },
      values: { ...camera, ...size },
    }),
    // The two programs compile side by side.
    compileJob(runners.device, job, { wanted }),
  ]);
  const resident = { rays: ofCamera.fields.find('out_rays')! };
  return { run: await runners.start('trace', job, { wanted, resident }), camera, size };
}
