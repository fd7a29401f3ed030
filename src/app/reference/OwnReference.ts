import type { Reference } from '../../core/document';
import type { Fields } from '../../core/field';
import type { Job } from '../../core/job';
import { alike } from '../../core/memo';
import { answersOf, ruleOn, type Ruling } from '../../core/reference/rule';
import type { Gpu } from '../../engine/device';
import { ReferenceWorker } from '../run/reference';
import type { Track } from '../run/track';
import type { Work } from '../store';
import { outputsOf, pageLoaders, solveApart } from './pageTools';

/** Rules on side A against the user's reference. It keeps the last answer, so an edit of the kernel does not run it again. */
export class OwnReference {
  private last?: { subject: unknown; outputs: Fields };
  private readonly judges = new ReferenceWorker();

  constructor(private readonly gpu: Gpu) {}

  async rule({ lab, a }: Work, reference: Reference, track: Track, signal: AbortSignal): Promise<Ruling> {
    signal.throwIfAborted();
    const { job } = track.shown!;
    this.judges.dropAllBut(job);
    // A simulation that was played holds its history, which the reference has not been through.
    const got = await (job.frame ? solveApart(this.gpu, job) : outputsOf(track));
    const solve = (other: Job) => this.solve(other, signal);
    const answers = await answersOf({ labId: lab, side: a, job }, reference, { ...pageLoaders, solve });
    signal.throwIfAborted();
    return ruleOn(job, [got, answers], reference, this.judges);
  }

  destroy(): void {
    this.judges.stop();
  }

  private async solve(job: Job, signal: AbortSignal): Promise<Fields> {
    const { sources, params, inputs } = job;
    const subject = { sources, params, inputs };
    if (alike(this.last?.subject, subject)) return this.last!.outputs;
    signal.throwIfAborted();
    const outputs = await solveApart(this.gpu, job);
    this.last = { subject, outputs };
    return outputs;
  }
}
