import { InputError } from './errors';

/** Reads macros and `@if` flags, each written as NAME or NAME=VALUE. A bare name has the value 1. */
export function parseDefines(texts: string[], subject = 'A macro'): Record<string, string> {
  const entries = texts.map((text) => {
    const [, name, value = '1'] = /^(\p{ID_Continue}+(?:\([\w, ]*\))?)(?:\s*=\s*(.*))?$/su.exec(text) ?? [];
    if (!name) throw new InputError(`${subject} takes NAME or NAME=VALUE, not "${text}"`);
    return [name, value];
  });
  return Object.fromEntries(entries);
}

export function formatDefines(defines: Record<string, string> = {}): string[] {
  return Object.entries(defines).map(([name, value]) => `${name}=${value}`);
}
