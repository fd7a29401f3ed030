import { describeType } from '../core/field';
import type { Job } from '../core/job';
import { omit } from '../core/records';
import type { Run } from './runner';

/** Knows which frame a runner's kept buffers hold, so that playing costs one frame at a time. */
export class FrameHistory {
  private last?: { identity: unknown[]; frame: number; settings: string };

  forget(): void {
    this.last = undefined;
  }

  /**
   * The frames to run, in order, for the buffers to hold the frame of `run`. A change of code, input or size
   * starts again from 0. So does a change of parameter, unless it is playing: then the next frame takes it up.
   */
  framesFor({ compiled: { job }, fields }: Run, kept: string[]): number[] {
    const frame = frameOf(job);
    const settings = JSON.stringify(omit(job.params, 'play'));
    const identity = [
      JSON.stringify(job.sources),
      ...Object.values(job.inputs),
      ...kept.map((name) => describeType(fields.written.get(name)!)),
    ];
    const { last } = this;
    this.last = { identity, frame, settings };
    const goesOn =
      last?.identity.every((part, index) => part === identity[index]) &&
      (frame > last.frame || (frame === last.frame && (job.params.play || settings === last.settings)));
    const first = goesOn ? last!.frame + 1 : 0;
    return Array.from({ length: frame + 1 - first }, (_, index) => first + index);
  }
}

export function frameOf({ params }: Job): number {
  return Number(params.frame ?? 0);
}
