import { InputError } from '../../../core/errors';
import { describeType, type Field } from '../../../core/field';
import { requireSameType } from '../../../core/metrics/difference';
import type { GpuField } from '../../../engine/memory';
import { compileJob } from '../../../engine/compileJob';
import type { Run, Runner } from '../../../engine/runner';
import { oneFile } from '../../../core/sources';
import historySource from '../temporal/history.wgsl?raw';
import reprojectSource from '../temporal/reproject.wgsl?raw';

export interface Reprojected {
  run: Run;
  /** Root-mean-square residuals over the pixels that have history: along the vectors, and with no motion. */
  residual: number;
  unmoved: number;
}

/** `motion` is asked for only when it is bound, since the kernel's next run may replace its buffer. */
export async function reproject(
  runner: Runner,
  frames: { frame: Field; previousFrame: Field },
  motion: () => GpuField,
): Promise<Reprojected> {
  const { frame, previousFrame } = frames;
  requireSameType('this frame', frame, 'the previous one', previousFrame);
  const [height, width, channels = 1] = frame.shape;
  if (!(width * height > 0) || frame.shape.length > 3 || channels > 4)
    throw new InputError(
      `The frames are ${describeType(frame)}; they need [height, width] and up to 4 channels`,
    );
  const plane = { dtype: 'f32', shape: [height, width] } as const;
  const job = {
    sources: oneFile('temporal/reproject.wgsl', reprojectSource + historySource),
    inputs: frames,
    outputs: {
      reprojected: frame,
      residual: plane,
      unmoved: plane,
      rowSums: { ...plane, shape: [height, 4] },
    },
    values: { width, height, channels, motionSize: motion().shape.slice(0, 2).toReversed() },
  };
  const compiled = await compileJob(runner.device, job);
  const run = await runner.finish(runner.start({ ...compiled, resident: { motion: motion() } }));
  const sums = [0, 0, 0, 0];
  (await runner.read(run, ['rowSums'])).rowSums.data.forEach((sum, index) => (sums[index % 4] += sum));
  const [residual, unmoved] = sums.map((sum) => Math.sqrt(sum / Math.max(1, sums[2])));
  return { run, residual, unmoved };
}
