import { typeOfDecl, type FnElem } from 'wesl/core';
import type { Syntax } from '../../program/syntax';
import {
  BARRIERS,
  builtInOf,
  calleeOf,
  callsIn,
  isStore,
  referenceOf,
  targetOf,
  typeOf,
  visitRunning,
} from '../references';
import { wordCount } from './values';

export interface Choice {
  /** About how many words the rewritten entry point may store, once every call is inlined. */
  budget: number;
  /** Functions that must be traced, whatever that costs. */
  into: string[];
}

/** Arrays are recorded by a loop, so a long one costs no more to build than this. */
const MOST_WORDS_A_VALUE = 16;

interface Facts {
  /** The words that its own statements record. */
  words: number;
  calls: FnElem[];
  /** It changes something other than its own variables, or waits at a barrier. */
  hasEffects: boolean;
}

function factsOf(syntax: Syntax, fn: FnElem): Facts {
  const calls = callsIn(fn.body);
  const facts = {
    words: 2 + fn.params.length,
    calls: calls.flatMap((call) => calleeOf(syntax, call) ?? []),
    hasEffects: calls
      .map((call) => builtInOf(syntax, call))
      .some((name) => BARRIERS.includes(name) || name === 'textureStore' || /^atomic(?!Load)/.test(name)),
  };
  visitRunning(fn.body, (node) => {
    const target = isStore(node) ? targetOf(node) : node.kind === 'return' ? node.value : undefined;
    const declared = node.kind === 'let' || node.kind === 'var' ? node.name.decl.ident : undefined;
    const type = target ? typeOf(syntax, target) : declared && typeOfDecl(declared, syntax.context);
    if (type || 'condition' in node)
      facts.words += 1 + Math.min(MOST_WORDS_A_VALUE, type ? wordCount(type) : 1);
    if (target && isStore(node))
      facts.hasEffects ||= referenceOf(syntax, target)?.root.declElem?.kind !== 'var';
  });
  return facts;
}

/**
 * Drivers inline every call, and the time that they take grows faster than the code. So while a trace is over its
 * budget, the function whose inlined copies cost most is left out. Only a function that just gives a value can be.
 */
export function chooseFunctions(
  syntax: Syntax,
  entry: FnElem,
  { budget, into }: Choice,
): { traced: Set<FnElem>; leftOut: string[] } {
  const nameOf = (fn: FnElem) => fn.name.ident.originalName;
  const reachedFrom = (fn: FnElem) => [...syntax.reachableFrom(fn)].filter((node) => node.kind === 'fn');
  const facts = new Map(reachedFrom(entry).map((fn) => [fn, factsOf(syntax, fn)]));
  const isNeeded = (fn: FnElem) => facts.get(fn)!.hasEffects || into.includes(nameOf(fn));
  const optional = new Set([...facts.keys()].filter((fn) => fn !== entry && !reachedFrom(fn).some(isNeeded)));
  // A function reaches more than any that it calls, so this puts callers first.
  const callersFirst = [...facts.keys()]
    .map((fn) => ({ fn, reach: reachedFrom(fn).length }))
    .sort((a, b) => b.reach - a.reach);
  const dropped = new Set<FnElem>();
  for (;;) {
    const copies = new Map([[entry, 1]]);
    for (const { fn } of callersFirst)
      for (const callee of copies.has(fn) ? facts.get(fn)!.calls : [])
        if (!dropped.has(callee)) copies.set(callee, (copies.get(callee) ?? 0) + copies.get(fn)!);
    const costOf = (fn: FnElem) => copies.get(fn)! * facts.get(fn)!.words;
    const [dearest] = [...copies.keys()]
      .filter((fn) => optional.has(fn))
      .sort((a, b) => costOf(b) - costOf(a));
    const total = [...copies.keys()].reduce((sum, fn) => sum + costOf(fn), 0);
    if (dearest && total > budget) dropped.add(dearest);
    else
      return {
        traced: new Set(copies.keys()),
        leftOut: [...facts.keys()].filter((fn) => !copies.has(fn)).map(nameOf),
      };
  }
}
