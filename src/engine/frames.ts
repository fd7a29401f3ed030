import { describeType, type FieldType } from '../core/field';
import type { Compiled } from './compileJob';

/** Knows which frame a runner's kept buffers hold, so that playing costs one frame at a time. */
export class FrameHistory {
  private last?: { identity: unknown[]; frame: number; settings: string };

  forget(): void {
    this.last = undefined;
  }

  /**
   * The frames to run, in order, for the buffers to hold the job's frame. A change of code, input or size
   * starts again from 0. So does a change of parameter, unless it is playing: then the next frame takes it up.
   */
  framesFor({ job, playing }: Compiled, kept: FieldType[]): number[] {
    const { frame = 0 } = job;
    const settings = JSON.stringify(job.values);
    const identity = [JSON.stringify(job.sources), ...Object.values(job.inputs), ...kept.map(describeType)];
    const { last } = this;
    this.last = { identity, frame, settings };
    const goesOn =
      last?.identity.every((part, index) => part === identity[index]) &&
      (frame > last.frame || (frame === last.frame && (playing || settings === last.settings)));
    const first = goesOn ? last!.frame + 1 : 0;
    return Array.from({ length: frame + 1 - first }, (_, index) => first + index);
  }
}
