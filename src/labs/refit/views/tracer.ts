import type { Field, Fields } from '../../../core/field';
import { createJob, withCodeOf, type Job } from '../../../core/job';
import type { Gpu } from '../../../engine/device';
import { compileJob } from '../../../engine/compileJob';
import { Runner, type Run } from '../../../engine/runner';
import { oneFile } from '../../../core/sources';
import type { Size } from '../../../viewer/projection';
import lab from '../lab';
import type { Camera } from './camera';
import raysSource from './rays.wgsl?raw';

/** A camera's rays, traced. It holds until its tracer starts another. */
export interface Traced {
  gpu: Gpu;
  run: Run;
  camera: Camera;
  /** In rays. */
  size: Size;
}

/** Casts a camera's rays with the program in the editor. The rays never leave the GPU. */
export class Tracer {
  private readonly cameraRunner: Runner;
  private readonly runner: Runner;
  private destroyed = false;

  constructor(private readonly gpu: Gpu) {
    this.cameraRunner = new Runner(gpu.device);
    this.runner = new Runner(gpu.device);
  }

  /** If the mesh has `previousVertices`, the tree is fitted to those alone, and so is stale. */
  async trace(shown: Job, mesh: Fields, camera: Camera, size: Size): Promise<Traced> {
    const { device } = this.gpu;
    const { params, sources } = shown;
    const rays: Field = { dtype: 'f32', shape: [size.width * size.height, 8], data: new Float32Array() };
    const job = createJob(lab, {
      params: { op: 'trace', quantizer: params.quantizer },
      inputs: { ...mesh, rays },
    });
    const [ofCamera, ofTrace] = await Promise.all([
      compileJob(device, {
        sources: oneFile('views/rays.wgsl', raysSource),
        inputs: {},
        outputs: { rays },
        values: { ...camera, ...size },
      }),
      compileJob(device, withCodeOf(shown, { ...job, values: { ...job.values, refitCount: 1 } }), {
        wanted: ['hitT', 'hitPrim', 'steps'],
      }),
    ]);
    if (this.destroyed) throw new Error('the view has closed');
    const resident = { rays: this.cameraRunner.start(ofCamera).fields.find('out_rays')! };
    const run = this.runner.start({ ...ofTrace, resident });
    return { gpu: this.gpu, run: sources.edited ? await this.runner.finish(run) : run, camera, size };
  }

  destroy(): void {
    this.destroyed = true;
    this.cameraRunner.destroy();
    this.runner.destroy();
  }
}
