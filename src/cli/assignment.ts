import { InputError } from '../core/errors';

export function splitAssignment(flag: string, text: string): [string, string] {
  const at = text.indexOf('=');
  if (at < 1) throw new InputError(`${flag} takes NAME=VALUE, not "${text}"`);
  return [text.slice(0, at).trim(), text.slice(at + 1)];
}

/** Collects a flag that may repeat. */
export const gather = (value: string, earlier: string[] = []): string[] => [...earlier, value];
