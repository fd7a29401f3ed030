import type { Comparisons } from './compare';
import type { Variant, View } from './document';
import type { Field, Fields, FieldType } from './field';
import type { CaptureFacts, InputSpecs } from './inputs';
import { joinOperations, type LabOfOperations } from './operations';
import type { Explanation, Panel, Texel } from './panels';
import type { Params, ParamTable } from './params';

export interface OutputSpec extends FieldType {
  /**
   * A `result` (the default) is what the kernel is for, and all that is timed. A `step` is an intermediate,
   * checked and saved like a result. A `view` only feeds a panel, and the reference does not give it.
   */
  role?: 'result' | 'step' | 'view';
  /** Room to set aside, so that a slider which changes the shape allocates nothing. */
  reserveBytes?: number;
  /** The output that says how many rows the kernel filled. `shape` is then the room for them. */
  rowCount?: string;
}

/** What a lab works out on the host before a run. Edited links rely on these names and layouts. */
export interface Plan {
  outputs: Record<string, OutputSpec>;
  /** Numbers that a program can name, beside the parameters. */
  values?: Record<string, number | boolean | readonly number[]>;
  /** Bound as `in_NAME`, and built only if a program asks. Use `memo` for one that is costly. */
  tables?: Record<string, () => Field>;
}

/** Checked parameters and inputs: all that the reference or a program needs. */
export interface Task<P = Params> {
  params: P;
  inputs: Fields;
}

/** Inputs that ship with a lab. Links name a sample by its id, so a released one never changes. */
export interface Sample<P = Params> {
  id: string;
  title: string;
  /** The parameters that describe this data. They give way to the user's. */
  params?: Partial<P>;
  /** Whether it has the inputs of this operation. Reads only parameters with constant defaults. */
  serves?: (params: P) => boolean;
  /** Builds the inputs. Without it they are read from public/samples/LAB-ID.npz. */
  make?: () => Fields;
}

export interface Preset<P = Params> {
  id: string;
  title: string;
  /** One sentence: what to look at. */
  caption: string;
  sample?: string;
  params?: Partial<P>;
  /** Parameters that differ on side B, which is shown beside side A. */
  against?: Partial<P>;
  /** Where to look: a selected texel, a zoom, or the state of the lab's own views. */
  view?: View;
}

/** One file that supplies several inputs, as a mesh does. Documents and `--in` treat `name` as an input's. */
export interface Bundle {
  name: string;
  label: string;
  /** Parameters that the page puts back to their defaults when it opens one, since other values need other inputs. */
  resets: string[];
  /** In the page this runs in a worker, which the user can cancel. `progress` takes a share from 0 to 1. */
  read(bytes: Uint8Array, progress: (share: number) => void): Promise<Fields>;
}

export interface Lab<P = Params> {
  id: string;
  params: ParamTable<P>;
  /** WGSL by path, shared modules included. `a/b.wgsl` is imported as `package::a::b`. */
  files: Record<string, string>;
  /** The first that serves an operation is its default. */
  samples: Sample<P>[];
  /** The lab opens on the first. */
  presets: Preset<P>[];
  bundle?: Bundle;
  /** The parameter that an import fills in with each fact, if `params` has it. */
  captureParams?: Record<keyof CaptureFacts, string>;
  /** Sees only parameters with constant defaults and ranges. */
  inputs(params: P): InputSpecs;
  /** Refuses what the tables of parameters and inputs cannot rule out. Runs at every slider move. */
  plan(task: Task<P>): Plan;
  /** The path of the file to run. Sees only the user's own choices, and no sample's. Links rely on these paths. */
  program(params: P, variant: Variant): string;
  /** Follows the definition in the obvious way. Gives every output but the views. */
  reference(task: Task<P>): Fields;
  /** Rules on outputs that need not match bit for bit. Those that it leaves out must. */
  compare?(task: Task<P>, got: Fields, expected: Fields): Comparisons;
  panels(task: Task<P>): Panel[];
  /** The same texel in another space of panels, if it has a place there. */
  locate?(task: Task<P>, texel: Texel, space: string | undefined): Texel | undefined;
  explain(task: Task<P>, texel: Texel): Explanation | undefined;
  /** Parameters to start from when the user has just opened these inputs. */
  suggest?(params: P, inputs: Fields): Partial<P>;
}

/** Checks a lab, or a lab made of operations, against its own parameter type, which the rest of the program need not know. */
export function defineLab<P>(lab: Lab<P> | LabOfOperations<P>): Lab;
export function defineLab(lab: Lab | LabOfOperations): Lab {
  return 'operations' in lab ? joinOperations(lab) : lab;
}
