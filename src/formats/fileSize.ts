import { InputError } from '../core/errors';
import { limits } from '../core/limits';

/** Enough of a file's start to tell its limit by. */
export const START_BYTES = 16;

export function checkFileSize(byteLength: number, limit: number = limits.fieldBytes): void {
  if (byteLength === 0) throw new InputError('the file is empty');
  if (byteLength > limit) throw new InputError(`it has ${byteLength} bytes; the limit is ${limit}`);
}
