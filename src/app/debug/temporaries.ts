import type { LineNote } from '../../editor/debugMarks';

// Code from another language has variables that its compilers made up. They should not crowd out the user's own.

/** Slang's are `_S1` and so on, and naga's `_e1`. */
export function isTemporary(name: string): boolean {
  return /^_[Se]\d+$/.test(name);
}

/** Leaves out a temporary whose value a later note on its line repeats. */
export function withoutRepeats(notes: LineNote[]): LineNote[] {
  return notes.filter(({ file, line, text }, at) => {
    const [name, value] = text.split(' = ');
    const repeats = (later: LineNote) =>
      later.file === file && later.line === line && later.text.endsWith(` = ${value}`);
    return !isTemporary(name) || !notes.slice(at + 1).some(repeats);
  });
}
