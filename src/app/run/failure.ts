import { InputError, messageOf } from '../../core/errors';
import { ProgramError } from '../../core/problems';
import { OutOfMemoryError } from '../../engine/device';
import type { Failure } from './state';
import { PausedError } from './track';

/** Whether the same document might run at another try. */
function isRetryable(error: unknown): boolean {
  if (error instanceof Error && error.cause) return isRetryable(error.cause);
  return error instanceof OutOfMemoryError || !(error instanceof InputError);
}

/** A message about the set-up names the command line's flags in brackets. In the page, the table does their work. */
export function withoutFlags(text: string): string {
  return text
    .replace(/ \(--(in|set|setup|entry|define)\b[^)]*\)/g, '')
    .replace(/--define (\w+=VALUE|NAME)/g, '"$1" in the set-up\'s macros');
}

export function failureFrom(error: unknown): Failure {
  return {
    message: withoutFlags(messageOf(error)),
    problems: error instanceof ProgramError ? error.problems : undefined,
    remedy: error instanceof PausedError ? 'resume' : isRetryable(error) ? 'retry' : undefined,
  };
}

/** Names side B in a failure, so that its lines are not looked for in the editor, which shows side A. */
export function onSideB<T>(work: Promise<T>): Promise<T> {
  return work.catch((error: unknown) => {
    throw error instanceof PausedError ? error : new Error(`Side B: ${messageOf(error)}`, { cause: error });
  });
}
