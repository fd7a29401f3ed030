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
