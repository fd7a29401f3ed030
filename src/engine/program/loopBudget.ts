import { visitAst, type FnElem } from 'wesl/core';
import { InputError } from '../../core/errors';
import type { StopBinding } from '../stopFlag';
import { computeFunctions } from './reflect';
import type { Insertion } from './splice';
import type { Syntax } from './syntax';

export interface Guarded {
  insertions: Insertion[];
  /** The offset of each loop in the plain text. A loop that runs out stores its number here, plus 1, in the stop flag. */
  loopOffsets: number[];
}

export interface GuardOptions {
  budget: number;
  stop: StopBinding;
  /** There is workgroup memory to spare, which lets groups that have not started leave once a loop has run out. */
  leaveEarly: boolean;
}

/** WGSL's limits: the parameters of a function, and the words of its variables. */
const MOST_PARAMETERS = 255;
const MOST_COUNTERS = 2048;

/** Starts the name of a rewrite's own function whose loops are known to end, and so are not counted. */
export const BOUNDED_HELPER = 'texelscope_bounded_';

// These are functions so that a local of the program's, named `vec2u` for instance, cannot hide what they use.
const STOP_FLAGS = {
  texture: `var texelscope_stop: texture_storage_2d<r32uint, read_write>;
fn texelscope_stopAt(at: u32) { textureStore(texelscope_stop, vec2(0u), vec4(at)); }
fn texelscope_isStopped() -> bool { return textureLoad(texelscope_stop, vec2(0u)).x != 0u; }`,
  buffer: `var<storage, read_write> texelscope_stop: atomic<u32>;
fn texelscope_stopAt(at: u32) { atomicStore(&texelscope_stop, at); }
fn texelscope_isStopped() -> bool { return atomicLoad(&texelscope_stop) != 0u; }`,
};

/** Whether the program has given a name that this kind of flag needs a meaning of its own, as `alias vec4 = vec4f` does. */
export function hidesStopFlag({ code }: Syntax, kind: StopBinding['kind']): boolean {
  const needed = new Set(STOP_FLAGS[kind].match(/\w+(?=[(<])/g));
  return [...code.matchAll(/\b(?:alias|const|fn|struct)\s+(\w+)/g)].some(([, name]) => needed.has(name));
}

const GROUP_FLAG = `
var<workgroup> texelscope_stopped: u32;
fn texelscope_groupIsStopped() -> bool {
  if (texelscope_isStopped()) { texelscope_stopped = 1u; }
  return workgroupUniformLoad(&texelscope_stopped) != 0u;
}`;

class TooManyPaths extends InputError {}

/**
 * Rewrites a program so that every loop ends.
 *
 * Each loop has a counter for each call path that reaches it. The entry point declares them all and hands
 * them down as pointers, and none is ever reset, so nested loops add up instead of multiplying.
 * A shared or `private` counter is simpler, but makes every barrier in a loop non-uniform. So it serves only
 * a program with too many paths, and there only the functions that lead to no barrier.
 */
export function guardLoops(syntax: Syntax, options: GuardOptions): Guarded {
  try {
    return rewrite(syntax, options, () => false);
  } catch (error) {
    if (!(error instanceof TooManyPaths)) throw error;
    const needsUniformity = /Barrier\b|workgroupUniformLoad|\b(subgroup|quad)[A-Z]/;
    return rewrite(syntax, options, (fn) =>
      [...syntax.reachableFrom(fn)].every(
        (used) => used.kind !== 'fn' || !needsUniformity.test(syntax.textOf(used)),
      ),
    );
  }
}

function rewrite(
  syntax: Syntax,
  { budget, stop, leaveEarly }: GuardOptions,
  countsPrivately: (fn: FnElem) => boolean,
): Guarded {
  const insertions: Insertion[] = [];
  const loopOffsets: number[] = [];
  const counterCounts = new Map<FnElem, number>();
  const entries = computeFunctions(syntax);
  const appended = [`@group(0) @binding(${stop.binding}) ${STOP_FLAGS[stop.kind]}`, GROUP_FLAG];
  const insert = (offset: number, text: string) => insertions.push({ offset, text });
  const counters = (first: number, count: number) =>
    Array.from({ length: count }, (_, i) => `texelscope_spent${first + i}`);

  function guard(fn: FnElem): number {
    const known = counterCounts.get(fn);
    if (known !== undefined) return known;
    if (fn.name.ident.originalName.startsWith(BOUNDED_HELPER)) return 0;
    const entry = entries.includes(fn);
    const isPrivate = countsPrivately(fn);
    let count = 0;
    let hasLoop = false;
    visitAst(fn.body, (node) => {
      if (node.kind === 'for' || node.kind === 'while' || node.kind === 'loop') {
        const number = loopOffsets.push(node.start);
        const spent = isPrivate ? `texelscope_total${number}` : (entry ? '' : '*') + counters(count++, 1)[0];
        if (isPrivate) appended.push(`var<private> ${spent} = 0u;`);
        insert(
          syntax.after('{', node.body.start),
          ` if (${spent} >= ${budget}u) { texelscope_stopAt(${number}u); break; } ${spent} += 1u;`,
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
      if (count > (entry ? MOST_COUNTERS : MOST_PARAMETERS - fn.params.length)) throw tooManyPaths(fn);
    });

    if (entry) {
      const declarations = counters(0, count).map((name) => ` var ${name} = 0u;`);
      const leave =
        leaveEarly && (count > 0 || isPrivate) ? ' if (texelscope_groupIsStopped()) { return; }' : '';
      insert(syntax.after('{', fn.body.start), declarations.join('') + leave);
    } else {
      insert(
        syntax.after('(', fn.name.end),
        counters(0, count)
          .map((name) => `${name}: ptr<function, u32>, `)
          .join(''),
      );
    }
    // A loop that used to leave only by `return` can now fall out of the function's end. A local may hide the type's name.
    if (hasLoop && fn.returnType && fn.body.body.at(-1)?.kind !== 'return') {
      const alias = `texelscope_Result${fn.start}`;
      appended.push(`alias ${alias} = ${syntax.textOf(fn.returnType)};`);
      insert(fn.body.end - 1, `return ${alias}();`);
    }
    counterCounts.set(fn, count);
    return count;
  }

  for (const node of syntax.declarations) if (node.kind === 'fn') guard(node);

  insert(syntax.code.length, `\n${appended.join('\n')}\n`);
  return { insertions, loopOffsets };
}

function tooManyPaths({ name }: FnElem): Error {
  return new TooManyPaths(
    `${name.ident.originalName} reaches too many loops for each to be counted. Call its functions from fewer places`,
  );
}
