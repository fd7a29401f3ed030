// What `inspect --json` and `trace --json` print, and what the library gives. docs/debugging.md describes them.

export interface ReportedFinding {
  kind: 'race' | 'bounds' | 'nan' | 'unwritten';
  /** A race has two, those of its two accesses. The other kinds have one. */
  lines: number[];
  /** The file of each line. */
  files: string[];
  message: string;
  /** How to mend it, if that is known. */
  advice?: string;
  pass?: string;
  /** Counts the run's dispatches from 0. */
  dispatch?: number;
  /** The global id of the invocation that was seen at each line. */
  invocations: number[][];
  /** Of a race: the memory, such as `tile[3]`, and the barrier that would order the two accesses, if one can. */
  address?: string;
  barrier?: string;
}

export interface InspectionReport {
  findings: ReportedFinding[];
  /** What was not checked, in sentences. */
  skipped: string[];
}

export interface TraceRequest {
  /** The `global_invocation_id` to follow. */
  id: number[];
  /** Only dispatches of this entry point are tried. */
  pass?: string;
  /** Counts the run's dispatches from 0. By default, the first that has this invocation. */
  dispatch?: number;
  /** Functions that must not be left out. */
  into?: string[];
}

/** A vector, an array or a matrix's columns are a list, and a struct is an object. NaN, infinities and pointers are strings. */
export type PlainValue = number | boolean | string | PlainValue[] | { [member: string]: PlainValue };

export interface ReportedStep {
  line: number;
  kind:
    | 'enter'
    | 'parameter'
    | 'declare'
    | 'assign'
    | 'atomic'
    | 'branch'
    | 'call'
    | 'return'
    | 'barrier'
    | 'other';
  file: string;
  function: string;
  /** How many calls deep it is. */
  depth: number;
  /** Of a parameter, a declaration or an assignment. Indices are filled in and pointers followed, as in `tile[3].sum`. */
  name?: string;
  value?: PlainValue;
  /** Of the other kinds: the keyword, or the function that is called. */
  what?: string;
  /** A branch's condition or selector, or what a function returns. */
  result?: PlainValue;
  /** Of an atomic operation. */
  address?: string;
  operand?: PlainValue;
}

export interface TraceReport {
  pass: string;
  /** Counts the run's dispatches from 0. */
  dispatch: number;
  invocation: number[];
  steps: ReportedStep[];
  /** The invocation went on after the last step. */
  cutShort: boolean;
  /** The outputs in which the traced run differs from the plain one. */
  differing: string[];
  /** The functions whose steps were not recorded. */
  leftOut: string[];
  /** The last three, in sentences. */
  caveats: string[];
}

/** For an inspection or a trace, which can take several seconds. */
export interface ProgressOptions {
  /** Called before each stage that may take a while. */
  onProgress?: (stage: string) => void;
  /** Stops the work at the end of the stage that is under way. */
  signal?: AbortSignal;
}
