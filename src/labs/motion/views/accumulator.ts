import type { GpuJob } from '../../../core/gpuJob';
import type { Job } from '../../../core/job';
import { mapValues } from '../../../core/records';
import { submit } from '../../../engine/commands';
import { boundBytes, type GpuField } from '../../../engine/memory';
import { readField } from '../../../engine/readback';
import type { RunOptions } from '../../../engine/compileJob';
import type { Run } from '../../../engine/runner';
import type { Runners } from '../../../engine/runners';
import { oneFile } from '../../../core/sources';
import accumulateSource from '../temporal/accumulate.wgsl?raw';
import historySource from '../temporal/history.wgsl?raw';
import { HEIGHT, sceneFrame, WIDTH } from '../temporal/scene';
import sceneSource from '../temporal/scene.wgsl?raw';

export const LANES = ['none', 'plain', 'current'] as const;

const QUEUED_FRAMES = 8;

const COLOURS = { dtype: 'f32', shape: [HEIGHT, WIDTH, 4] } as const;
const SCALARS = { dtype: 'f32', shape: [HEIGHT, WIDTH] } as const;
const SCENE_OUTPUTS = {
  samples: COLOURS,
  truth: COLOURS,
  depth: SCALARS,
  geometry: { dtype: 'f16', shape: [HEIGHT, WIDTH, 2] },
} as const;
const LANE_OUTPUTS = { colour: COLOURS, error: SCALARS, rowSquares: { ...SCALARS, shape: [HEIGHT] } };

/** Plays the scene through three temporal accumulations that differ only in their motion vectors. */
export class Accumulator {
  private readonly runs = new Map<string, Run>();
  /** The latest frame, and the job that made it and every frame before it, if one job did. */
  private reached: { frame: number; job?: Job } = { frame: -1 };

  constructor(private readonly runners: Runners) {}

  /** `run` is `scene` or a lane. */
  output(run: string, name: string): GpuField | undefined {
    return this.runs.get(run)?.fields.find(`out_${name}`);
  }

  /** Shows a frame. While playing, another job takes over at the next frame; otherwise it starts again from frame 0. */
  async reach(job: Job, frame: number, playing: boolean, signal?: AbortSignal): Promise<void> {
    if (frame < this.reached.frame || (!playing && this.reached.job !== job)) this.reached = { frame: -1 };
    while (this.reached.frame < frame) {
      signal?.throwIfAborted();
      const { frame: last, job: maker } = this.reached;
      // A frame that fails halfway leaves histories that are of no frame.
      this.reached = { frame: -1 };
      await this.advance(job, last + 1);
      this.reached = { frame: last + 1, job: last < 0 || maker === job ? job : undefined };
      // Waiting now and then keeps the GPU's queue short, so that a newer request is not stuck behind it.
      if (last + 1 < frame && last % QUEUED_FRAMES === 0)
        await this.runners.device.queue.onSubmittedWorkDone();
    }
  }

  /** Queues a frame on top of the last; frame 0 starts afresh. */
  private async advance(job: Job, frame: number): Promise<void> {
    const { values, kernels } = sceneFrame(job, frame);
    await this.start('scene', {
      sources: oneFile('temporal/scene.wgsl', sceneSource),
      inputs: {},
      outputs: SCENE_OUTPUTS,
      values,
    });
    const scene = mapValues(SCENE_OUTPUTS, (_, name) => this.output('scene', name)!);

    for (const lane of LANES) {
      if (lane !== 'none')
        await this.start(`${lane} kernel`, kernels[lane], { resident: scene, wanted: ['motion'] });
      const motion = this.output(`${lane} kernel`, 'motion') ?? scene.geometry;
      const history = this.runners.memory.allocate(lane, COLOURS);
      const resident = { samples: scene.samples, truth: scene.truth, motion, history };
      const accumulation = {
        sources: oneFile('temporal/accumulate.wgsl', accumulateSource + historySource),
        inputs: {},
        outputs: LANE_OUTPUTS,
        values,
      };
      await this.start(lane, accumulation, { resident });
      const from = this.output(lane, 'colour')!.buffer;
      submit(this.runners.device, [{ kind: 'copy', from, to: history.buffer, bytes: boundBytes(COLOURS) }]);
    }
  }

  /** Each lane's root-mean-square error in the latest frame, where white is 1. */
  readErrors(): Promise<number[]> {
    return Promise.all(
      LANES.map(async (lane) => {
        const { data } = await readField(this.runners.device, this.output(lane, 'rowSquares')!);
        return Math.sqrt([...data].reduce((sum, row) => sum + row) / (WIDTH * HEIGHT));
      }),
    );
  }

  private async start(name: string, job: GpuJob, options?: RunOptions): Promise<void> {
    this.runs.set(name, await this.runners.start(name, job, options));
  }
}
