/** Something that the user supplied cannot be used. The message names the cause and is shown as it is. */
export class InputError extends Error {
  override name = 'InputError';
}

export function messageOf(error: unknown): string {
  if (error instanceof RangeError && /allocation failed|Failed to allocate/i.test(error.message))
    return 'There is not enough memory; use a smaller input, or close other programs';
  return error instanceof Error ? error.message : String(error);
}

/** Runs `work`, and refuses with `subject` (a file's name, say) in front of whatever goes wrong. */
export async function blaming<T>(subject: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw new InputError(`${subject}: ${messageOf(cause)}`, { cause });
  }
}
