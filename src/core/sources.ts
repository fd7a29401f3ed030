import { InputError } from './errors';
import { limits } from './limits';

/** A program's text: its main file and every file that it imports. */
export interface Sources {
  main: string;
  files: Record<string, string>;
  /** Differs from what ships, so it cannot be trusted to end. */
  edited: boolean;
}

export function selectSources(
  builtIn: Record<string, string>,
  edits: Record<string, string>,
  main: string,
): Sources {
  const files = reachableFiles({ ...builtIn, ...edits }, main);
  for (const [path, { length }] of Object.entries(files)) {
    if (length > limits.sourceCharacters)
      throw new InputError(`${path} has ${length} characters; the limit is ${limits.sourceCharacters}`);
  }
  return { main, files, edited: differs(files, builtIn) };
}

/** `main`, then every file that it imports, directly or not. */
export function reachableFiles(available: Record<string, string>, main: string): Record<string, string> {
  const reached = new Set([main]);
  for (const path of reached) {
    for (const imported of importsOf(available[path] ?? '', Object.keys(available))) reached.add(imported);
  }
  return Object.fromEntries([...reached].map((path) => [path, available[path]]));
}

function differs(files: Record<string, string>, builtIn: Record<string, string>): boolean {
  return Object.entries(files).some(([path, text]) => text !== builtIn[path]);
}

/**
 * Edits as a link carries them: with the text of every module that an edited program imports,
 * so that it still runs after those modules change.
 */
export function pinEdits(
  builtIn: Record<string, string>,
  edits: Record<string, string>,
  main: string,
): Record<string, string> {
  const programs = [main, ...Object.keys(edits)].map((path) =>
    reachableFiles({ ...builtIn, ...edits }, path),
  );
  return Object.assign({}, ...programs.filter((files) => differs(files, builtIn)));
}

/** Matches paths by their words, not by a parse, so that it works on text that is half typed. */
function importsOf(text: string, paths: string[]): string[] {
  const mentions = (text.match(/\b(package|super)::(\w+::)*(\w+|\{[^;]*)/g) ?? []).map((path) =>
    path.split(/\W+/),
  );
  return paths.filter((path) => {
    const [folder, name] = path.replace('.wgsl', '').split('/');
    return mentions.some((words) => words.includes(name) && (words.includes(folder) || words[0] === 'super'));
  });
}
