import { InputError } from './errors';

/** A place in the user's own text. Lines and columns count from 1. */
export interface Place {
  file: string;
  line: number;
  column: number;
  length: number;
}

export interface Problem extends Place {
  severity: 'error' | 'warning';
  message: string;
}

/** The first line of a message, after its place. */
export function messageAt({ file, line, column }: Place, message: string): string {
  return `${file}:${line}:${column}: ${message.split('\n')[0]}`;
}

/** A program cannot be compiled, run or brought to an end. */
export class ProgramError extends InputError {
  override name = 'ProgramError';

  constructor(readonly problems: Problem[]) {
    const problem = problems.find(({ severity }) => severity === 'error') ?? problems[0];
    super(messageAt(problem, problem.message));
  }
}

export function errorAt(place: Place, message: string): ProgramError {
  return new ProgramError([{ ...place, severity: 'error', message }]);
}

export function placeIn(file: string, text: string, offset: number, length = 1): Place {
  const before = text.slice(0, offset).split('\n');
  return { file, line: before.length, column: before.at(-1)!.length + 1, length: Math.max(1, length) };
}
