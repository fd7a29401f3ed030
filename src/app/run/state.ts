import { create } from 'zustand';
import type { Fields } from '../../core/field';
import type { Problem } from '../../core/problems';
import type { Ruling } from '../../core/reference/rule';
import type { Gpu } from '../../engine/device';
import type { PassTime } from '../../engine/timing';
import type { Shown } from '../../viewer/labView';

/** `reason` is a few words for the header, and `cause` says why the user's reference gave no answer. */
export type Verdict = { state: 'none'; reason: string; cause?: string } | ({ state: 'ruled' } & Ruling);

export interface Timing {
  microseconds: number;
  clock: 'gpu' | 'wall';
  passes: PassTime[];
}

/** Why the present document does not run. */
export interface Failure {
  message: string;
  problems?: Problem[];
  /**
   * With `retry`, the cause lies outside the document, such as a lost connection. With `resume`, the code was
   * running when a page died, and it waits for the user's word.
   */
  remedy?: 'retry' | 'resume';
}

/**
 * Where the present document stands. Every change of it goes back to `starting`, and any phase can end in `failed`:
 *
 *     starting ─▶ checking ─▶ done
 */
export type Status =
  /** Loading and compiling. The last document's failure stays on the screen until this one is known to run. */
  | { phase: 'starting'; failure?: Failure }
  /** The pictures are of this document, and the verdict is on its way. */
  | { phase: 'checking' }
  | { phase: 'done'; verdict: Verdict }
  | { phase: 'failed'; failure: Failure };

/** What running the document has given. None of it is saved. */
export interface RunState {
  gpu?: Gpu;
  status: Status;
  /** Side A's inputs, even if the job that uses them was refused. */
  loaded?: { lab: string; inputs: Fields };
  /** The last good runs. */
  a?: Shown;
  b?: Shown;
  /** What the compiler said about side A's last good program. */
  warnings: Problem[];
  timing?: Timing;
  /** The page has drawn its first pictures, or knows that there are none. The editor loads only then. */
  drawn: boolean;
}

export type Publish = (change: Partial<RunState>) => void;

export const useRun = create<RunState>(() => ({ status: { phase: 'starting' }, warnings: [], drawn: false }));

export function failureOf({ status }: Pick<RunState, 'status'>): Failure | undefined {
  return 'failure' in status ? status.failure : undefined;
}

const NO_PROBLEMS: Problem[] = [];

export function problemsOf(state: RunState): Problem[] {
  const failure = failureOf(state);
  return failure ? (failure.problems ?? NO_PROBLEMS) : state.warnings;
}
