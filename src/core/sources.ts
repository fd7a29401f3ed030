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
  const available = { ...builtIn, ...edits };
  const files = { [main]: available[main] };
  const queue = [main];
  for (const path of queue) {
    const text = files[path];
    if (text.length > limits.sourceCharacters) {
      throw new InputError(`${path} has ${text.length} characters; the limit is ${limits.sourceCharacters}`);
    }
    for (const imported of importsOf(text, Object.keys(available))) {
      if (imported in files) continue;
      files[imported] = available[imported];
      queue.push(imported);
    }
  }
  return { main, files, edited: queue.some((path) => files[path] !== builtIn[path]) };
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
  const programs = [main, ...Object.keys(edits)].map((path) => selectSources(builtIn, edits, path));
  return Object.assign({}, ...programs.filter(({ edited }) => edited).map(({ files }) => files));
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
