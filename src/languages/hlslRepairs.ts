import { ProgramError, type Problem } from '../core/problems';
import { convertingProperty } from './hlslLibrary';
import { conversionsFor } from './hlslConversions';
import { errorWhere, ownLines, scanTo, textOf, type Line } from './listing';

// Valid HLSL that Slang refuses. Its messages say where, so code that compiles is never touched.

/** Puts `text` in the place of `length` characters. */
interface Edit {
  offset: number;
  length: number;
  text: string;
}

/** An edit, or declarations that go before the user's code. */
export type Repair = Edit | string;

/** One fault may hide the next: a method that is made mutating makes those that call it so, one in each round. */
const MOST_ROUNDS = 12;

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

/** An argument that can be assigned to ends in a name or a bracket, so a property can follow it. */
function convertArgument(text: string, offset: number, from: string, to: string): Repair[] {
  const { name, code } = convertingProperty(from, to);
  const end = scanTo(text, offset, ',;');
  return /[,)]/.test(text[end]) ? [code, { offset: end, length: 0, text: `.${name}` }] : [];
}

/** The memory of an atomic operation cannot be converted, so its other arguments are. The last gets the old value. */
function convertAtomicOperands(text: string, offset: number, type: string): Repair[] {
  const isComparing = /CompareStore\s*\([^(]*$/.test(text.slice(Math.max(0, offset - 200), offset));
  const ends = [scanTo(text, offset, ',')];
  while (text[ends.at(-1)!] === ',') ends.push(scanTo(text, ends.at(-1)! + 1, ','));
  return ends.slice(1).flatMap((end, index): Repair[] => {
    const start = ends[index] + 1;
    if (index > 0 && end === ends.at(-1) && !isComparing)
      return ['int', 'uint'].flatMap((from) => convertArgument(text, start, from, type));
    return [
      { offset: start, length: 0, text: `${type}(` },
      { offset: end, length: 0, text: ')' },
    ];
  });
}

/** Slang refuses an initial value after `uniform`, which a global can do without, and after `const` with no `static`. */
function allowInitialValue(text: string, offset: number): Edit[] {
  const start = Math.max(0, offset - 200);
  const found = /\b(uniform|extern)(?=[^;{}]*$)/.exec(text.slice(start, offset));
  if (found) return [{ offset: start + found.index, length: found[0].length, text: '' }];
  const constant = /\bconst(?=[^;{}]*$)/.exec(text.slice(start, offset));
  return constant ? [{ offset: start + constant.index, length: 0, text: 'static ' }] : [];
}

function repairsFor(lines: Line[], text: string, { file, line, column, message }: Problem): Repair[] {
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
  const [, from, to] = /l-value.* cast from '(.*?)' to '(.*?)'/.exec(message) ?? [];
  const conversions = conversionsFor(message, text, offset);
  if (conversions.length > 0) return conversions;
  if (from && /\bInterlocked\w+\s*\([^(,]*$/.test(text.slice(Math.max(0, offset - 200), offset)))
    return convertAtomicOperands(text, offset, from);
  if (from) return convertArgument(text, offset, from, to);
  if (/l-value|mutating method/.test(message)) return markMutating(text, offset);
  if (message.startsWith('global const variable with initializer')) return allowInitialValue(text, offset);
  return [];
}

/** `lines` with the repairs, or nothing if it has them all already. */
function repaired(lines: Line[], repairs: Repair[]): Line[] | undefined {
  let text = textOf(lines);
  const added = [...new Set(repairs.filter((each) => typeof each === 'string'))].filter(
    (code) => !text.includes(code),
  );
  const edits = new Map(
    repairs.filter((each) => typeof each !== 'string').map((edit) => [`${edit.offset} ${edit.text}`, edit]),
  );
  if (added.length + edits.size === 0) return undefined;
  for (const edit of [...edits.values()].sort((a, b) => b.offset - a.offset))
    text = text.slice(0, edit.offset) + edit.text + text.slice(edit.offset + edit.length);
  const edited = text.split('\n').map((own, index) => ({ text: own, origin: lines[index].origin }));
  return added.flatMap(ownLines).concat(edited);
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
    const text = textOf(lines);
    const repairs = error.problems.flatMap((problem) => repairsFor(lines, text, problem));
    const next = repaired(lines, repairs);
    if (!next) throw error;
    return withRepairs(next, compile, round + 1);
  }
}
