import { filterValues } from '../../core/records';
import { languageOfName } from '../../core/shader';
import { reachableFiles } from '../../core/sources';
import { endingOf } from './recognise';

// Works out which of many dropped files is the shader, and what its includes are called in a document.

type Texts = Record<string, string>;

const foldersOf = (path: string) => path.split('/').slice(0, -1);

/** The files that could run, in the order of their paths. One that another of them includes comes last. */
export function candidatesIn(texts: Texts): string[] {
  const named = Object.keys(texts)
    .filter((path) => languageOfName(path) !== undefined)
    .sort();
  const runnable = named.filter((path) => endingOf(texts[path]));
  // An entry point may stand in an include, or be made by a macro.
  const likely = runnable.length > 0 ? runnable : named;
  if (likely.length < 2 || likely.length > MOST_COMPARED) return likely;
  const included = new Set(likely.flatMap((path) => Object.keys(reachableFiles(texts, path)).slice(1)));
  const tops = likely.filter((path) => !included.has(path));
  return tops.length > 0 ? tops : likely;
}

/** Among more shaders than this, the user chooses without our reading what each includes. */
const MOST_COMPARED = 32;

/** `texts` by their paths from the folder `root`. */
function seenFrom(root: string[], texts: Texts): Texts {
  const entries = Object.entries(texts).map(([path, text]) => {
    const parts = path.split('/');
    const shared = root.findIndex((folder, at) => folder !== parts[at] || at === parts.length - 1);
    const common = shared < 0 ? root.length : shared;
    return [[...root.slice(common).map(() => '..'), ...parts.slice(common)].join('/'), text];
  });
  return Object.fromEntries(entries);
}

/**
 * The shader at `path` and all that it reaches. Paths start from the shader's own folder, or from the one above it
 * under which the most of its imports are found, as when that is the root of its package.
 */
export function gatherShader(texts: Texts, path: string): { main: string; texts: Texts } {
  const folders = foldersOf(path);
  const choices = Array.from({ length: folders.length + 1 }, (_, up) => {
    const depth = folders.length - up;
    const main = path.split('/').slice(depth).join('/');
    return { main, texts: reachableFiles(seenFrom(folders.slice(0, depth), texts), main) };
  });
  const count = (choice: { texts: Texts }) => Object.keys(choice.texts).length;
  return choices.reduce((best, each) => (count(each) > count(best) ? each : best));
}

/** Dropped files as further files of the shader `main`, from whichever folder lets it reach the most of them. */
export function asIncludes(texts: Texts, present: Texts, main: string): Texts {
  const roots = new Set(
    Object.keys(texts).flatMap((path) => foldersOf(path).map((_, at, all) => all.slice(0, at + 1).join('/'))),
  );
  // A file that comes alone has no folder, and replaces the one of its name.
  const byName = Object.entries(texts).map(([path, text]) => {
    const same = Object.keys(present).filter((each) => `/${each}`.endsWith(`/${path}`));
    return [same.length === 1 ? same[0] : path, text];
  });
  const choices: Texts[] = [
    Object.fromEntries(byName),
    ...[...roots].slice(0, MOST_COMPARED).map((root) => seenFrom(root.split('/'), texts)),
  ];
  const used = choices.map((choice) => {
    const reached = reachableFiles({ ...present, ...choice }, main);
    return filterValues(choice, (_, path) => Object.hasOwn(reached, path));
  });
  return used.reduce((best, each) => (Object.keys(each).length > Object.keys(best).length ? each : best));
}
