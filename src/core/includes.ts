import { own } from './records';

// How a file in HLSL, Slang or GLSL names others.

const INCLUDE = /^\s*#\s*include\s*["<]([^">]+)[">]/;
const IMPORT = /^\s*(?:__exported\s+)?import\s+(?:"([^"]+)"|([\w.]+))\s*;/;

/** The lines of a file, with comments blanked. Columns stay where they were. */
export function codeLines(text: string): string[] {
  return text
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .replace(/"[^"\n]*"|\/\/[^\n]*|\/\*[^]*?(?:\*\/|$)/g, (found) =>
      found.startsWith('"') ? found : found.replace(/[^\n]/g, ' '),
    )
    .split('\n');
}

export function includedBy(line: string): string | undefined {
  return INCLUDE.exec(line)?.[1].replaceAll('\\', '/');
}

/** The module that a line of Slang imports, and the paths that it may have. Slang also reads `_` as `-`. */
export function importedBy(line: string): { name: string; paths: string[] } | undefined {
  const [, quoted, dotted] = IMPORT.exec(line) ?? [];
  const name = quoted ?? dotted?.replaceAll('.', '/');
  if (!name) return undefined;
  const path = name.endsWith('.slang') ? name : `${name}.slang`;
  return { name, paths: [...new Set([path, path.replaceAll('_', '-')])] };
}

/** The paths that a text may ask for, as it writes them. Some may stand under an `#if` that is false. */
export function includedPaths(text: string): string[] {
  const written = codeLines(text).flatMap((line) => includedBy(line) ?? importedBy(line)?.paths ?? []);
  // Unity names a file by its package, whose folder is called something else.
  return [...new Set(written.flatMap((path) => [path, path.replace(/^Packages\/[^/]+\//, '')]))];
}

function normalise(path: string): string {
  const parts: string[] = [];
  for (const part of path.split('/')) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

/**
 * The file that `from` means by `path`: beside it, or under the top folder. Failing that, it is the one file whose
 * path ends alike in any letter case, since files that are dropped one by one have no folders.
 */
export function findIncluded(files: Record<string, string>, from: string, path: string): string | undefined {
  const exact = [`${from}/../${path}`, path].map(normalise).find((each) => own(files, each) !== undefined);
  if (exact) return exact;
  const tail = (each: string) => `/${normalise(each).replaceAll('../', '').toLowerCase()}`;
  const alike = Object.keys(files).filter(
    (each) => each !== from && (tail(each).endsWith(tail(path)) || tail(path).endsWith(tail(each))),
  );
  return alike.length === 1 ? alike[0] : undefined;
}
