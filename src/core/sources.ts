import { followsFirstRules, setupLines, type DirectiveLine } from './directiveLines';
import type { ShaderChoices } from './document';
import { InputError } from './errors';
import { modulesNamedIn } from './imports';
import { findIncluded, includedPaths } from './includes';
import { limits } from './limits';
import { omit } from './records';
import { generatedFileOf, type Translation, type TranslationRequest } from './translation';

/** A program's text: its main file and every file that it imports. */
export interface Sources {
  main: string;
  files: Record<string, string>;
  /** Differs from what ships, so it cannot be trusted to end. */
  edited: boolean;
  /** Directives that stand beside those of the main file. */
  setup?: DirectiveLine[];
  /** WESL's `@if` flags. */
  defines?: Record<string, string>;
  /** For another language than WGSL: what `files` were turned into, and by what request. */
  translated?: Pick<Translation, 'wgsl' | 'origins'> & { request: Omit<TranslationRequest, 'files'> };
}

/** A program of our own that is one file. `path` is as in `folder/name.wgsl`. */
export function oneFile(path: string, text: string): Sources {
  return { main: path, files: { [path]: text }, edited: false };
}

/** The text of one of a program's files, or of the WGSL that was generated from them. */
export function textIn({ main, files, translated }: Sources, file: string): string | undefined {
  return translated && file === generatedFileOf(main) ? translated.wgsl : files[file];
}

/** A side's own WGSL. */
export interface Edits {
  edits: Record<string, string>;
  /** Those of `edits` that a link only carried along. */
  imported?: string[];
}

/** The files that the program `main` can import. A link's copies of modules serve only a program that it also carries. */
export function filesFor(
  builtIn: Record<string, string>,
  { edits, imported = [] }: Edits,
  main: string,
): Record<string, string> {
  return { ...builtIn, ...(Object.hasOwn(edits, main) ? edits : omit(edits, ...imported)) };
}

export function selectSources(builtIn: Record<string, string>, side: Edits, main: string): Sources {
  const sources = programFiles(builtIn, side, main);
  checkSourceLengths(sources.files);
  return sources;
}

/** As `selectSources`, but of any length. */
export function programFiles(builtIn: Record<string, string>, side: Edits, main: string): Sources {
  const files = reachableFiles(filesFor(builtIn, side, main), main);
  return { main, files, edited: differs(files, builtIn) };
}

/** Adds the user's set-up and flags. The first release's rules are only for the code that came with them. */
export function withChoices(sources: Sources, { setup, defines }: ShaderChoices = {}): Sources {
  const lines = setupLines(setup).filter((line) => sources.edited || !followsFirstRules([line]));
  if (lines.length === 0 && !defines) return sources;
  return { ...sources, setup: lines, defines };
}

export function checkSourceLengths(files: Record<string, string>): void {
  for (const [path, { length }] of Object.entries(files)) {
    if (length > limits.sourceCharacters)
      throw new InputError(`${path} has ${length} characters; the limit is ${limits.sourceCharacters}`);
  }
}

/** `main`, then every file that it imports, directly or not. */
export function reachableFiles(available: Record<string, string>, main: string): Record<string, string> {
  return reacher(available)(main);
}

/** `reachableFiles` for any number of main files. Each file is read once. */
function reacher(available: Record<string, string>): (main: string) => Record<string, string> {
  const imports = new Map<string, string[]>();
  return (main) => {
    const reached = new Set([main]);
    for (const path of reached) {
      if (!imports.has(path)) imports.set(path, importsOf(path, available));
      for (const imported of imports.get(path)!) reached.add(imported);
    }
    return Object.fromEntries([...reached].map((path) => [path, available[path]]));
  };
}

function differs(files: Record<string, string>, builtIn: Record<string, string>): boolean {
  return Object.entries(files).some(([path, text]) => text !== builtIn[path]);
}

/**
 * Edits as a link carries them: with the text of every module that an edited program imports,
 * so that it still runs after those modules change.
 */
export function pinEdits(builtIn: Record<string, string>, side: Edits, main: string): Edits {
  const own = Object.keys(omit(side.edits, ...(side.imported ?? [])));
  const programs = [
    reachableFiles(filesFor(builtIn, side, main), main),
    ...Object.keys(side.edits).map(reacher({ ...builtIn, ...side.edits })),
  ];
  const edits: Edits['edits'] = Object.assign({}, ...programs.filter((files) => differs(files, builtIn)));
  const imported = Object.keys(edits).filter((path) => !own.includes(path));
  return { edits, imported: imported.length > 0 ? imported : undefined };
}

function importsOf(path: string, available: Record<string, string>): string[] {
  const text = available[path] ?? '';
  const modules = modulesNamedIn(path, text).flatMap(
    (module) => [`${module}.wesl`, `${module}.wgsl`].find((file) => Object.hasOwn(available, file)) ?? [],
  );
  if (/\.w[eg]sl$/i.test(path)) return modules;
  return [...modules, ...includedPaths(text).flatMap((each) => findIncluded(available, path, each) ?? [])];
}
