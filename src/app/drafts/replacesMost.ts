/** Fewer lines than this are quickly typed again. */
const LEAST_LINES = 3;

const linesOf = (text: string) =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line.length > 1);

/** Whether one edit took away most of a file's lines, as a paste over it does. A rename or a change of indentation does not. */
export function replacesMost(before: string, after: string): boolean {
  const [old, kept] = [linesOf(before), new Set(linesOf(after))];
  const gone = old.filter((line) => !kept.has(line)).length;
  return gone >= LEAST_LINES && gone > old.length / 2;
}
