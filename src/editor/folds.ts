/** Lines that can fold under the first of them. They count from 1, and `end` is included. */
export interface Fold {
  start: number;
  end: number;
  directives?: boolean;
}

const isDirective = (line = '') => line.startsWith('//!');
const isComment = (line = '') => line.startsWith('//') && !isDirective(line);

/** Each run of directives, with the comments between them, and each block whose braces end and start a line. */
export function foldsOf(lines: string[]): Fold[] {
  const folds: Fold[] = [];
  const opened: number[] = [];
  let run: Fold | undefined;
  lines.forEach((text, index) => {
    const line = index + 1;
    if (isDirective(text)) {
      if (run) run.end = line;
      else folds.push((run = { start: line, end: line, directives: true }));
    } else if (!isComment(text)) {
      run = undefined;
    }
    const code = text.split('//')[0].trim();
    if (code.startsWith('}') && opened.length > 0) folds.push({ start: opened.pop()!, end: line - 1 });
    if (code.endsWith('{')) opened.push(line);
  });
  return folds.filter(({ start, end }) => end > start);
}

/** How an entry point begins in WGSL, in HLSL and Slang, and in GLSL and Shadertoy code. */
const ENTRY_POINT = /^[^/]*(@(compute|fragment)\b|\[\s*numthreads\b|\bvoid\s+main(Image)?\s*\()/;

/** The line where the first entry point starts, with its comment and attributes. Without one, the first line. */
export function openingLine(lines: string[]): number {
  let index = lines.findIndex((line) => ENTRY_POINT.test(line));
  while (isComment(lines[index - 1]) || /^@[^;{}]*$/.test(lines[index - 1] ?? '')) index--;
  return Math.max(0, index) + 1;
}
