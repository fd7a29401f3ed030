import { errorAt, type Place, type ProgramError } from '../core/problems';

/** A line of the text that a compiler is given. `origin` is the user's line that it stands for. */
export interface Line {
  text: string;
  origin?: Place;
}

/** Lines of our own. */
export function ownLines(text: string): Line[] {
  return text.split('\n').map((line) => ({ text: line }));
}

export function textOf(lines: Line[]): string {
  return lines.map(({ text }) => text).join('\n');
}

/** Replaces across line ends. What is taken out leaves its line ends behind, so every line keeps its origin. */
export function replaceIn(lines: Line[], pattern: RegExp, replace: (...groups: string[]) => string): Line[] {
  const lineEnds = (text: string) => text.split('\n').length - 1;
  const replaced = textOf(lines).replace(pattern, (...groups: string[]) => {
    const text = replace(...groups);
    return text + '\n'.repeat(lineEnds(groups[0]) - lineEnds(text));
  });
  return replaced.split('\n').map((text, index) => ({ text, origin: lines[index].origin }));
}

/** The user's line for line `number`, counted from 1. A line of our own takes the user's line before it, or else the first. */
export function originOf(lines: Line[], number: number): Place {
  const before = lines.slice(0, number).findLast(({ origin }) => origin);
  return (before ?? lines.find(({ origin }) => origin))!.origin!;
}

/** An error at the first of the user's lines that matches, or else at the top. */
export function errorWhere(lines: Line[], pattern: RegExp, message: string): ProgramError {
  const index = lines.findIndex(({ text, origin }) => origin && pattern.test(text));
  return errorAt(originOf(lines, index + 1), message);
}

/** The offset of the first of `stops` that stands outside all brackets, or else of the bracket that closes around `from`. */
export function scanTo(code: string, from: number, stops: string): number {
  let depth = 0;
  for (let at = from; at < code.length; at++) {
    if (depth === 0 && stops.includes(code[at])) return at;
    if ('([{'.includes(code[at])) depth++;
    else if (')]}'.includes(code[at]) && --depth < 0) return at;
  }
  return code.length;
}
