interface Span {
  start: number;
  end: number;
}

/** Every comment of a shader. Block comments nest in WGSL, but not in the languages that come from C. */
export function commentsIn(text: string, nesting = true): Span[] {
  const comments: Span[] = [];
  const opening = /\/\/[^\n\v\f\r\u0085\u2028\u2029]*|\/\*/g;
  const delimiter = nesting ? /\/\*|\*\//g : /\*\//g;
  for (let found; (found = opening.exec(text));) {
    if (found[0] === '/*') {
      delimiter.lastIndex = opening.lastIndex;
      for (let depth = 1; depth > 0;) {
        const next = delimiter.exec(text);
        // One that is never closed is left for the compiler to report.
        if (!next) return comments;
        depth += next[0] === '/*' ? 1 : -1;
      }
      opening.lastIndex = delimiter.lastIndex;
    }
    comments.push({ start: found.index, end: opening.lastIndex });
  }
  return comments;
}

/** Replaces stretches of text, given in order, with spaces. Everything else keeps its offset and its line. */
export function blankOut(text: string, spans: Span[]): string {
  const pieces = spans.map(
    ({ start, end }, index) =>
      text.slice(start, end).replace(/[^\n]/g, ' ') + text.slice(end, spans[index + 1]?.start),
  );
  return text.slice(0, spans[0]?.start) + pieces.join('');
}

export function withoutComments(text: string): string {
  return blankOut(text, commentsIn(text));
}
