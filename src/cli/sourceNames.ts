import { messageOf } from '../core/errors';
import { ProgramError } from '../core/problems';

/** The user's files that stand in for a lab's own, by the path that they took over. */
export const sourceNames = new Map<string, string>();

/** An error's message, with a program's file called what the user calls it. */
export function describeFailure(error: unknown): string {
  if (!(error instanceof ProgramError)) return messageOf(error);
  return new ProgramError(
    error.problems.map((problem) => ({ ...problem, file: sourceNames.get(problem.file) ?? problem.file })),
  ).message;
}
