import type { Comparisons } from './compare';
import type { Code, Reference, Variant, View } from './document';
import type { Fields } from './field';
import type { GpuJob } from './gpuJob';
import type { CaptureFacts, InputSpecs } from './inputs';
import type { Explanation, Owner, Panel, Texel } from './panels';
import type { Params, ParamTable } from './params';
import type { SetupRow } from './shader';
import type { Sources } from './sources';

/** What a lab works out on the host before a run. A program can name its `values` beside the parameters. */
export interface Plan extends Omit<GpuJob, 'sources' | 'inputs'> {
  /** Where code declares the lab: that code, with what was inferred in its set-up. */
  sources?: Sources;
  /** By output: the columns of an integer table that hold the bits of f32 values. */
  floatColumns?: Record<string, readonly number[]>;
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
  make?: (from: Fields) => Fields;
  /** A file of public/samples, whose fields `make` is given. */
  from?: string;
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
  reference?: Reference;
  /** Where to look: a selected texel, a zoom, or the state of the lab's own views. */
  view?: View;
}

/** How a lab moves with time. The page's one transport plays it. */
export interface Clock {
  frame: number;
  /** After this many it starts again. */
  frames: number;
  framesASecond: number;
  /** The present frame in words, such as "frame 12". */
  label: string;
  /** Each frame builds on the last, so a slow GPU slows the clock, and no frame is skipped. */
  cumulative?: boolean;
  /** It plays unless the user has paused it. */
  autoplay?: boolean;
  /** The parameters that give a frame. Without this the kernel does not move, and views follow `view.lab.frame`. */
  paramsAt?(frame: number): Params;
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

/** `to` is one past the last row. */
export interface Rows {
  from: number;
  to: number;
}

/** A reference that can work on some rows of its outputs, which all have the same height. The page gives each core a share. */
export interface Bands {
  /** The rows of each input that these rows of the outputs depend on. They may run past its ends. Other inputs are not read. */
  reach(rows: Rows): Record<string, Rows>;
  /** Gives just these rows of each output. Those in `kept` are known already. */
  reference(rows: Rows, kept: Fields): Fields;
  /** By output: parameters that cannot affect it. It is kept while only those change. */
  ignores?: Record<string, readonly string[]>;
}

/** Never changes once it is loaded. Where code declares the lab, other code gives another lab. */
export interface Lab<P = Params> {
  /** The folder with its views, its sample files and its reference. A fork has that of the lab that it came from. */
  id: string;
  /** The code declares the parameters, inputs and outputs, so it has no variants. */
  declaredInCode?: boolean;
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
  /** What is allowed but can hardly be meant. The command line says it, since it has no picture that would. */
  doubt?(task: Task<P>): string | undefined;
  /** Where code declares the lab: how each of its variables is supplied. Unlike `plan`, it refuses nothing. */
  setup?(task: Task<P>): SetupRow[];
  /** Where code declares the lab: why that code cannot be read. `plan` refuses with it. */
  fault?: unknown;
  /** Present for code in another language: the WGSL of the last text that compiled, or none yet. */
  translated?: Sources['translated'];
  /** The path of the file to run. Sees only the user's own choices, and no sample's. Links rely on these paths. */
  program(params: P, variant: Variant): string;
  /** Follows the definition in the obvious way. Gives every output but the views. */
  reference?(task: Task<P>): Fields | Promise<Fields>;
  bands?(task: Task<P>): Bands | undefined;
  /** Rules on outputs that need not match bit for bit. Those that it leaves out must. A band starts at `firstRow`. */
  compare?(task: Task<P>, got: Fields, expected: Fields, firstRow?: number): Comparisons;
  panels(task: Task<P>): Panel[];
  /** The same texel in another space of panels, if it has a place there. */
  locate?(task: Task<P>, texel: Texel, space: string | undefined): Texel | undefined;
  /** What an element of an output that has no picture belongs to. */
  ownerOf?(task: Task<P>, output: string, position: number[]): Owner | undefined;
  explain(task: Task<P>, texel: Texel): Explanation | undefined;
  clock?(params: P, view: View): Clock | undefined;
  /** The parameters that tell a program where the user points: at the hovered texel while playing, or else the selected one. */
  pointAt?: (texel: Texel | undefined) => Params;
  /** Parameters to start from when the user has just opened these inputs. */
  suggest?(params: P, inputs: Fields): Partial<P>;
}

/** A port of a native kernel. It always has a reference, which is plain code. */
export interface PortedLab<P = Params> extends Lab<P> {
  reference(task: Task<P>): Fields;
}

/** Makes the lab that some code declares. `ported` loads another lab by its id, if there is one. */
export type LabMaker = (code: Code, ported: (id: string) => Promise<PortedLab | undefined>) => Promise<Lab>;

/** The labs of a document's sides. They differ only where code declares the lab. */
export interface Labs {
  a: Lab;
  b: Lab;
  /** Of the user's reference, if that is a program. */
  reference?: Lab;
}
