import { ProgramError, type Problem } from '../core/problems';
import { errorWhere, textOf, type Line } from './listing';

// Valid HLSL that Slang refuses. Its messages say where, so code that compiles is never touched.

/** Puts `text` in the place of `length` characters. */
interface Edit {
  offset: number;
  length: number;
  text: string;
}

/** A method that is made mutating makes those that call it so, one in each round. */
const MOST_ROUNDS = 8;

/** The offsets of the braces that are open at `offset`, from the outermost. */
function openBraces(text: string, offset: number): number[] {
  const open: number[] = [];
  for (const { index, 0: brace } of text.slice(0, offset).matchAll(/[{}]/g)) {
    if (brace === '{') open.push(index);
    else open.pop();
  }
  return open;
}

/** Before HLSL 2021, a loop's variable lived on after the loop. */
function hoistLoopVariable(text: string, offset: number, name: string): Edit[] {
  const braces = openBraces(text, offset);
  const loop = new RegExp(
    `(?=\\[|for)(?<=[;{}]\\s*)((?:\\[[^\\]]*\\]\\s*)*for\\s*\\(\\s*)(\\w+)[ \\t]+(?=${name}\\s*=[^,;]*;)`,
    'g',
  );
  const found = [...text.slice(0, offset).matchAll(loop)].findLast(({ index }) =>
    braces.includes(openBraces(text, index).at(-1)!),
  );
  if (!found) return [];
  const [whole, start, type] = found;
  return [{ offset: found.index, length: whole.length, text: `${type} ${name}; ${start}` }];
}

/** Any method of HLSL may change its struct. One of Slang's has to say so. */
function markMutating(text: string, offset: number): Edit[] {
  const braces = openBraces(text, offset);
  const headerOf = (brace: number) => /[^;{}]*$/.exec(text.slice(Math.max(0, brace - 1000), brace))![0];
  const struct = braces.findLastIndex((brace) => /\b(struct|class)\b/.test(headerOf(brace)));
  const body = braces.at(struct + 1);
  if (struct < 0 || !body || /\b(mutating|static)\b/.test(headerOf(body))) return [];
  return [{ offset: body - headerOf(body).length, length: 0, text: '[mutating]' }];
}

function editsFor(lines: Line[], text: string, { file, line, column, message }: Problem): Edit[] {
  const index = lines.findIndex(({ origin }) => origin?.file === file && origin.line === line);
  const offset = textOf(lines.slice(0, index)).length + column;
  const name = /^undefined identifier '(\w+)'/.exec(message)?.[1];
  if (name) return hoistLoopVariable(text, offset, name);
  if (/^\s*template\s*</.test(lines[index].text))
    throw errorWhere(
      [lines[index]],
      /\S/,
      "The compiler has none of HLSL 2021's templates; write the code out for each type",
    );
  return /l-value|mutating method/.test(message) ? markMutating(text, offset) : [];
}

/** Compiles `lines`, and again with repairs for as long as the faults are of a kind that has one. */
export async function withRepairs<T>(
  lines: Line[],
  compile: (lines: Line[]) => Promise<T>,
  round = 0,
): Promise<T> {
  try {
    return await compile(lines);
  } catch (error) {
    if (!(error instanceof ProgramError) || round === MOST_ROUNDS) throw error;
    let text = textOf(lines);
    const found = error.problems.flatMap((problem) => editsFor(lines, text, problem));
    const edits = [...new Map(found.map((edit) => [edit.offset, edit])).values()];
    if (edits.length === 0) throw error;
    for (const edit of edits.sort((a, b) => b.offset - a.offset))
      text = text.slice(0, edit.offset) + edit.text + text.slice(edit.offset + edit.length);
    const repaired = text.split('\n').map((own, index) => ({ text: own, origin: lines[index].origin }));
    return withRepairs(repaired, compile, round + 1);
  }
}
