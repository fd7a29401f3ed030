import type { GpuJob } from '../../../core/gpuJob';
import type { Job } from '../../../core/job';
import { mapValues } from '../../../core/records';
import { submit } from '../../../engine/commands';
import { boundBytes, Memory, type GpuField } from '../../../engine/memory';
import { readField } from '../../../engine/readback';
import { compileJob, type RunOptions } from '../../../engine/compileJob';
import { Runner, type Run } from '../../../engine/runner';
import { oneFile } from '../../../core/sources';
import accumulateSource from '../temporal/accumulate.wgsl?raw';
import historySource from '../temporal/history.wgsl?raw';
import { HEIGHT, sceneFrame, WIDTH } from '../temporal/scene';
import sceneSource from '../temporal/scene.wgsl?raw';

export const LANES = ['none', 'plain', 'current'] as const;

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
  private readonly runners = new Map<string, Runner>();
  private readonly runs = new Map<string, Run>();
  private readonly histories: Memory;

  constructor(readonly device: GPUDevice) {
    this.histories = new Memory(device);
  }

  /** `run` is `scene` or a lane. */
  output(run: string, name: string): GpuField | undefined {
    return this.runs.get(run)?.fields.find(`out_${name}`);
  }

  /** Queues a frame on top of the last; frame 0 starts afresh. Only edited code and `while` loops are waited for. */
  async advance(job: Job, frame: number): Promise<void> {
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
      const history = this.histories.allocate(lane, COLOURS);
      const resident = { samples: scene.samples, truth: scene.truth, motion, history };
      const accumulation = {
        sources: oneFile('temporal/accumulate.wgsl', accumulateSource + historySource),
        inputs: {},
        outputs: LANE_OUTPUTS,
        values,
      };
      await this.start(lane, accumulation, { resident });
      const from = this.output(lane, 'colour')!.buffer;
      submit(this.device, [{ kind: 'copy', from, to: history.buffer, bytes: boundBytes(COLOURS) }]);
    }
  }

  /** Each lane's root-mean-square error in the latest frame, where white is 1. */
  readErrors(): Promise<number[]> {
    return Promise.all(
      LANES.map(async (lane) => {
        const { data } = await readField(this.device, this.output(lane, 'rowSquares')!);
        return Math.sqrt([...data].reduce((sum, row) => sum + row) / (WIDTH * HEIGHT));
      }),
    );
  }

  destroy(): void {
    for (const runner of this.runners.values()) runner.destroy();
    this.histories.trim(() => false);
  }

  private async start(name: string, job: GpuJob, options?: RunOptions): Promise<void> {
    const compiled = await compileJob(this.device, job, options);
    const runner = this.runners.get(name) ?? new Runner(this.device);
    this.runners.set(name, runner);
    const run = runner.start(compiled);
    this.runs.set(name, run);
    if (job.sources.edited || run.reports.length > 0) this.runs.set(name, await runner.finish(run));
  }
}
