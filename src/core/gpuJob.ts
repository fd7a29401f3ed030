import type { Field, Fields, FieldType } from './field';
import type { Sources } from './sources';

export interface OutputSpec extends FieldType {
  /**
   * A `result` (the default) is what the kernel is for, and all that is timed. A `step` is an intermediate,
   * checked and saved like a result. A `view` only feeds a panel, and the reference does not give it.
   */
  role?: 'result' | 'step' | 'view';
  /** The lab's reference does not give this output, although it is no view. */
  unreferenced?: boolean;
  /** Room to set aside, so that a slider which changes the shape allocates nothing. */
  reserveBytes?: number;
  /** The output that says how many rows the kernel filled. `shape` is then the room for them. */
  rowCount?: string;
  /** No program writes this output. The host makes it from the output `from`, or else from the input of that name. */
  derived?: { from: string; make: (source: Field) => Promise<Field> };
}

/** All that the engine needs for a run. Edited links rely on the names and layouts that a lab puts here. */
export interface GpuJob {
  sources: Sources;
  /** Bound as `in_NAME`. */
  inputs: Fields;
  /** Bound as `out_NAME`. */
  outputs: Record<string, OutputSpec>;
  /** Numbers that directives, uniform members and overrides can name. */
  values?: Record<string, number | boolean | readonly number[]>;
  /** Overrides that keep their own default, even if a value has their name. */
  keptDefaults?: string[];
  /** Bound as `in_NAME`, and built only if a program asks. Use `memo` for one that is costly. */
  tables?: Record<string, () => Field>;
  /** For a program that moves with time. It reads this as `frame`, or in seconds as `time`. */
  frame?: number;
}

export const FRAMES_A_SECOND = 60;
