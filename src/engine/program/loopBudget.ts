import { visitAst, type FnElem } from 'wesl/core';
import { InputError } from '../../core/errors';
import { STOP_FLAG_BINDING } from '../stopFlag';
import { isEntryPoint } from './reflect';
import type { Insertion } from './splice';
import type { Syntax } from './syntax';

export interface Guarded {
  insertions: Insertion[];
  /** The offset of each loop in the plain text. A loop that runs out stores its number here, plus 1, in the stop flag. */
  loopOffsets: number[];
}

/** WGSL's limits: the parameters of a function, and the words of its variables. */
const MOST_PARAMETERS = 255;
const MOST_COUNTERS = 2048;

/** Starts the name of a rewrite's own function whose loops are known to end, and so are not counted. */
export const BOUNDED_HELPER = 'texelscope_bounded_';

const PRELUDE = `
@group(0) @binding(${STOP_FLAG_BINDING}) var texelscope_stop: texture_storage_2d<r32uint, read_write>;
var<workgroup> texelscope_stopped: u32;
`;

// Once one loop has run out, groups that have not started yet leave at once.
const LEAVE_IF_STOPPED = `
if (textureLoad(texelscope_stop, vec2u()).x != 0u) { texelscope_stopped = 1u; }
if (workgroupUniformLoad(&texelscope_stopped) != 0u) { return; }`;

/**
 * Rewrites a program so that every loop ends.
 *
 * Each loop has a counter for each call path that reaches it. The entry point declares them all and hands
 * them down as pointers, and none is ever reset, so nested loops add up instead of multiplying.
 * A shared or `private` counter would be simpler, but would make every barrier in a loop non-uniform.
 */
export function guardLoops(syntax: Syntax, budget: number): Guarded {
  const { code } = syntax;
  const insertions: Insertion[] = [];
  const loopOffsets: number[] = [];
  const counterCounts = new Map<FnElem, number>();
  const insert = (offset: number, text: string) => insertions.push({ offset, text });
  const counters = (first: number, count: number) =>
    Array.from({ length: count }, (_, i) => `texelscope_spent${first + i}`);

  function guard(fn: FnElem): number {
    const known = counterCounts.get(fn);
    if (known !== undefined) return known;
    if (fn.name.ident.originalName.startsWith(BOUNDED_HELPER)) return 0;
    const entry = isEntryPoint(fn);
    let count = 0;
    let hasLoop = false;
    visitAst(fn.body, (node) => {
      if (node.kind === 'for' || node.kind === 'while' || node.kind === 'loop') {
        const spent = (entry ? '' : '*') + counters(count++, 1)[0];
        const stop = `textureStore(texelscope_stop, vec2u(), vec4u(${loopOffsets.push(node.start)}u));`;
        insert(
          syntax.after('{', node.body.start),
          ` if (${spent} >= ${budget}u) { ${stop} break; } ${spent} += 1u;`,
        );
        hasLoop = true;
      } else if (node.kind === 'call-expression' && node.function.kind === 'ref') {
        const callee = syntax.globalFor(node.function.ident)?.declElem;
        const passed = counters(count, callee?.kind === 'fn' ? guard(callee) : 0);
        count += passed.length;
        insert(
          syntax.after('(', node.function.end),
          passed.map((name) => `${entry ? '&' : ''}${name}, `).join(''),
        );
      }
      if (count > (entry ? MOST_COUNTERS : MOST_PARAMETERS - fn.params.length)) throw tooManyLoops(fn);
    });

    if (entry) {
      const declarations = counters(0, count).map((name) => ` var ${name} = 0u;`);
      insert(syntax.after('{', fn.body.start), declarations.join('') + (count > 0 ? LEAVE_IF_STOPPED : ''));
    } else {
      insert(
        syntax.after('(', fn.name.end),
        counters(0, count)
          .map((name) => `${name}: ptr<function, u32>, `)
          .join(''),
      );
    }
    // A loop that used to leave only by `return` can now fall out of the function's end.
    if (hasLoop && fn.returnType && fn.body.body.at(-1)?.kind !== 'return') {
      insert(fn.body.end - 1, `return ${code.slice(fn.returnType.start, fn.returnType.end)}();`);
    }
    counterCounts.set(fn, count);
    return count;
  }

  for (const node of syntax.declarations) if (node.kind === 'fn') guard(node);

  insert(code.length, PRELUDE);
  return { insertions, loopOffsets };
}

function tooManyLoops({ name }: FnElem): Error {
  return new InputError(
    `${name.ident.originalName} reaches too many loops for each to be counted. Call its functions from fewer places`,
  );
}
