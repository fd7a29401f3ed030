import type { Line } from '../listing';

const DECLARATION = /^ {4}var (\w+)(: .*);$/;

const indentOf = ({ text }: Line) => text.search(/\S/);

/**
 * naga declares all of a function's variables at its top. This moves each to its first assignment, if that gives it a
 * whole value and all its other uses follow in the same block.
 */
export function sinkDeclarations(lines: Line[]): Line[] {
  const mentions = new Map<string, number[]>();
  for (const [index, { text }] of lines.entries()) {
    for (const [word] of text.matchAll(/(?<![.\w])\w+/g)) {
      if (!mentions.has(word)) mentions.set(word, []);
      mentions.get(word)!.push(index);
    }
  }
  // For each line, the last one that can see what it declares. A `continue` may skip a declaration on its way to `continuing`.
  const scopeEnds: number[] = [];
  const open: number[] = [];
  for (const [index, line] of lines.entries()) {
    const depth = indentOf(line) - Number(line.text.trim() === 'continuing {');
    while (depth >= 0 && open.length > 0 && indentOf(lines[open.at(-1)!]) > depth)
      scopeEnds[open.pop()!] = index - 1;
    if (depth >= 0) open.push(index);
  }

  const result: (Line | undefined)[] = [...lines];
  for (const [index, { text }] of lines.entries()) {
    const [, name, type] = DECLARATION.exec(text) ?? [];
    const [, first, ...later] = mentions.get(name) ?? [];
    if (first === undefined || later[0] === first || (later.at(-1) ?? first) > scopeEnds[first]) continue;
    const { text: assignment, origin } = lines[first];
    if (!assignment.trimStart().startsWith(`${name} = `)) continue;
    result[first] = { text: assignment.replace(name, `var ${name}${type}`), origin };
    result[index] = undefined;
  }
  const kept = result.filter((line) => line !== undefined);
  return kept[0]?.text === '' ? kept.slice(1) : kept;
}
