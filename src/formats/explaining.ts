import { InputError, messageOf } from '../core/errors';

/** Whatever a library trips over in a damaged file, the user is told that it is damaged. */
export async function explaining<T>(format: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    // A TypeError speaks only of the library's own variables.
    const detail = cause instanceof TypeError ? '' : ` (${messageOf(cause)})`;
    throw new InputError(
      `this ${format} file is damaged, cut short or of a kind that is not supported${detail}`,
      { cause },
    );
  }
}
