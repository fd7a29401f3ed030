import type { Span } from '../../../core/syntaxTree';
import type { Syntax } from '../../program/syntax';
import { BARRIERS, builtInOf, calleeOf, callsIn, isLoop } from '../references';
import { changes, type Access } from './accesses';

const holds = (outer: Span, inner: Span) => outer.start <= inner.start && inner.end <= outer.end;

/**
 * Whether an `atomicLoad` is written to run while other invocations change its variable: as the first half of an update,
 * as a flag to leave early, or in a loop that waits. Any other load wants a finished value, and needs a barrier before it.
 */
export function isPolling(syntax: Syntax, load: Access, all: Access[]): boolean {
  const { fn, target, variables, ancestors } = load;
  const barriers = callsIn(fn.body).filter((call) => {
    const callee = calleeOf(syntax, call);
    const calls = callee ? [...syntax.reachableFrom(callee)].flatMap(callsIn) : [call];
    return calls.some((each) => BARRIERS.includes(builtInOf(syntax, each)));
  });
  const hasBarrier = (span: Span) => barriers.some((barrier) => holds(span, barrier));
  const rivals = all.filter(
    (other) => other.fn === fn && changes(other) && other.variables.some((each) => variables.includes(each)),
  );
  const decided = ancestors.find(
    (node) => 'condition' in node && node.condition && holds(node.condition, target),
  );
  const isFollowed = rivals.some(
    ({ kind, by }) =>
      by!.end > target.end &&
      !hasBarrier({ start: target.end, end: by!.end }) &&
      (kind !== 'store' || decided),
  );
  const waits = ancestors
    .filter(isLoop)
    .filter((loop) => !hasBarrier(loop))
    .some(
      (loop) =>
        loop === decided || (loop.kind === 'loop' && decided) || rivals.some(({ by }) => holds(loop, by!)),
    );
  return isFollowed || waits;
}
