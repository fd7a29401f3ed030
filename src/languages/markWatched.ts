import { InputError } from '../core/errors';
import { codeLines } from '../core/includes';
import type { Span } from '../core/syntaxTree';
import { scanTo } from './listing';

/** A function that gives back its argument. Its call marks the watched expression all the way into the WGSL. */
export const WATCH_FUNCTION = 'texelscopeWatch';

const ASSIGNMENT = /^\s*(?:[-+*/%&|^]|<<|>>)?=(?!=)/;
const NOT_TYPES = /^(return|else|do|case|define)$/;

/** The name at the cursor, with the members and indices that lead to it, and with the arguments or the index that follow. */
function nameAt(code: string, cursor: number): Span {
  const before = /(?:\w+(?:\[[^[\]]*\])*\.)*\w*$/.exec(code.slice(Math.max(0, cursor - 200), cursor))![0];
  let end = cursor + /^\w*/.exec(code.slice(cursor))![0].length;
  while (code[end] === '(' || code[end] === '[') end = scanTo(code, end + 1, '') + 1;
  return { start: cursor - before.length, end };
}

/** The type of the declaration whose name starts at `start`, if it is one. The name may be any of a list. */
function declaredType(code: string, start: number): string | undefined {
  const statement = /[^;{}]*$/.exec(code.slice(Math.max(0, start - 400), start))![0];
  const [, type] =
    /(\w+)\s+$/.exec(statement) ??
    /^\s*(?:for\s*\(|const\s)?\s*(\w+)\s+\w+\s*(?:=[^()]*(?:\([^()]*\)[^()]*)*)?,\s*$/.exec(statement) ??
    [];
  return type && !NOT_TYPES.test(type) ? type : undefined;
}

/**
 * Marks the selection in HLSL, Slang or GLSL, or else the name at the cursor, and says which that is. A name that is
 * being declared or assigned to stands for the value that it gets. No line changes its number.
 */
export function markWatchedSource(text: string, selection: Span, isGlsl: boolean): Span & { marked: string } {
  const code = codeLines(text).join('\n').padStart(text.length);
  const selected = code.slice(selection.start, selection.end).replace(/[\s;]+$/, '');
  const { start, end } = selected.trim()
    ? { start: selection.start + selected.search(/\S/), end: selection.start + selected.length }
    : nameAt(code, selection.start);
  const lineStart = code.lastIndexOf('\n', start - 1) + 1;
  if (start >= end || /^\s*#/.test(code.slice(lineStart, end)))
    throw new InputError('Select an expression in a function, or put the cursor on a variable');
  const around = (from: number, to: number, before: string, after: string) => ({
    start,
    end,
    marked: text.slice(0, from) + before + text.slice(from, to) + after + text.slice(to),
  });

  const type = /^\w+$/.test(code.slice(start, end)) ? declaredType(code, start) : undefined;
  const assignment = ASSIGNMENT.exec(code.slice(end))?.[0];
  const valueEnd = scanTo(code, end, ',;');
  if (assignment && type) {
    const conversion = /^(let|var)$/.test(type) ? '(' : isGlsl ? `${type}(` : `(${type})(`;
    return around(end + assignment.length, valueEnd, ` ${WATCH_FUNCTION}(${conversion}`, '))');
  }
  if (assignment) return around(start, valueEnd, `${WATCH_FUNCTION}(`, ')');
  if (!type) return around(start, end, `${WATCH_FUNCTION}(`, ')');
  const listEnd = scanTo(code, end, ';');
  const body = /^\)[\w\s:]*\{/.exec(code.slice(listEnd))?.[0];
  if (!body) throw new InputError('This has no value here; watch it where it is assigned or read');
  return around(
    listEnd + body.length,
    listEnd + body.length,
    ` ${WATCH_FUNCTION}(${code.slice(start, end)});`,
    '',
  );
}

const SIZES = [2, 3, 4];

/** The function's overloads. The lifting of the SPIR-V puts a mark in the place of each call. */
export const GLSL_WATCH = [
  'float',
  'int',
  'uint',
  'bool',
  ...['vec', 'ivec', 'uvec', 'bvec'].flatMap((vector) => SIZES.map((size) => vector + size)),
  ...SIZES.flatMap((columns) => SIZES.map((rows) => `mat${columns}x${rows}`)),
]
  .map((type) => `${type} ${WATCH_FUNCTION}(const ${type} value) { return value; }`)
  .join('\n');

/** Slang would drop or inline an ordinary function. It writes this one as a call of the GLSL's. */
export const SLANG_WATCH = `T ${WATCH_FUNCTION}<T>(T value) { __intrinsic_asm "${WATCH_FUNCTION}($0)"; }`;
