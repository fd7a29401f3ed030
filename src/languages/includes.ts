import { codeLines, findIncluded, includedBy } from '../core/includes';
import { errorAt, type Place } from '../core/problems';
import type { Line } from './listing';

/** Includes are written out once for each mention, so a few files could otherwise make a text of any length. */
const MOST_LINES = 500_000;

/** A file with its includes written out. The compiler's own preprocessor then decides which of them count. */
export function inlineIncludes(files: Record<string, string>, main: string): Line[] {
  const lines: Line[] = [];
  const paths = Object.keys(files);
  const read = new Map<string, string[]>();

  const add = (file: string, includers: string[]) => {
    if (!read.has(file))
      read.set(
        file,
        codeLines(files[file]).map((line) => line.trimEnd()),
      );
    const texts = read.get(file)!;
    const guard = `TEXELSCOPE_ONCE_${paths.indexOf(file)}`;
    const once = texts.some((text) => /^\s*#\s*pragma\s+once\b/.test(text));
    if (once) lines.push({ text: `#ifndef ${guard}` }, { text: `#define ${guard}` });
    for (const [index, text] of texts.entries()) {
      const column = Math.max(0, text.search(/\S/)) + 1;
      const origin: Place = { file, line: index + 1, column, length: Math.max(1, text.trim().length) };
      const path = includedBy(text);
      const found = path && findIncluded(files, file, path);
      if (lines.length > MOST_LINES)
        throw errorAt(origin, `With its includes, a shader has at most ${MOST_LINES} lines`);
      if (path && !found) lines.push({ text: `#error ${missingFile(path)}`, origin });
      else if (!found) lines.push({ text: /^\s*#\s*(line|pragma\s+once)\b/.test(text) ? '' : text, origin });
      // A file that is still being read has a guard, or would never end.
      else if (!includers.includes(found)) add(found, [...includers, found]);
    }
    if (once) lines.push({ text: '#endif' });
  };
  add(main, [main]);
  return lines;
}

export function missingFile(path: string): string {
  return `"${path} was not found. Drop it on the page, or name its folder with --include"`;
}
