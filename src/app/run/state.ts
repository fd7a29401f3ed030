import { create } from 'zustand';
import type { Comparisons } from '../../core/compare';
import type { Fields } from '../../core/field';
import type { Gpu } from '../../engine/device';
import type { Problem } from '../../core/problems';
import type { PassTime } from '../../engine/timing';
import type { Shown } from '../../viewer/labView';

export type Verdict =
  { state: 'checking' } | { state: 'none'; reason: string } | { state: 'ruled'; comparisons: Comparisons };

export interface Timing {
  microseconds: number;
  clock: 'gpu' | 'wall';
  passes: PassTime[];
}

/** What running the document has given. None of it is saved. */
export interface RunState {
  gpu?: Gpu;
  /** Side A's inputs, even if the job that uses them was refused. */
  loaded?: { lab: string; inputs: Fields };
  /** The last good runs. */
  a?: Shown;
  b?: Shown;
  /** Why the present document does not run. */
  failure?: string;
  /** The cause lies outside the document, such as a lost connection, so running it again may help. */
  passing?: boolean;
  problems: Problem[];
  /** The code was running when a page died, and waits for the user's word. */
  paused: boolean;
  verdict: Verdict;
  timing?: Timing;
}

export const useRun = create<RunState>(() => ({
  problems: [],
  paused: false,
  verdict: { state: 'checking' },
}));
