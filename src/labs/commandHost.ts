import type { Command, Option } from 'commander';
import type { Fields } from '../core/field';
import type { Job } from '../core/job';
import type { Params } from '../core/params';

/** What the command line lends to a lab's own commands, so that they read, write and refuse as all others do. */
export interface CommandHost {
  readFile: (path: string) => Promise<Uint8Array>;
  readText: (path: string) => Promise<string>;
  /** Writes all of the files or none. */
  writeFiles: (files: { path: string; content: () => Uint8Array }[]) => Promise<void>;
  /** A line on stdout, and one on stderr. */
  say: (line: string) => void;
  warn: (line: string) => void;
  /** Tells a terminal what is under way until `work` ends. */
  withProgress: <T>(stage: string, work: () => T | Promise<T>) => Promise<T>;
  /** Collects a flag that may repeat. */
  gather: (value: string, earlier?: string[]) => string[];
  /** The parameters that `--params` and `--set` give. */
  flaggedParams: (flags: { params?: string; set?: string[] }) => Promise<Params>;
  variantOption: () => Option;
  /** Lends `work` a way to get a job's outputs: from the reference if `cpu` is set, and otherwise from the GPU. */
  withSolver: <T>(
    cpu: boolean | undefined,
    work: (solve: (job: Job) => Promise<Fields>) => Promise<T>,
  ) => Promise<T>;
}

/** The default export of each file in a `commands` folder. */
export type AddCommand = (program: Command, host: CommandHost) => void;
