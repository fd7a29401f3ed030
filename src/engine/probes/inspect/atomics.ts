import type { Span } from '../../../core/syntaxTree';
import type { Syntax } from '../../program/syntax';
import { BARRIERS, builtInOf, calleeOf, callsIn, isLoop } from '../references';
import { changes, isAtomic, type Access, type SharedMemory, type Space } from './accesses';

/** What the code around an atomic access says about its purpose. */
export interface AtomicUse {
  builtIn: string;
  /** It is a load that expects its value to be changing. */
  polling: boolean;
  /** Its pass takes tickets or waits for flags in a buffer, which may put accesses in an order that no barrier shows. */
  amidSignals: boolean;
}

const COUNTING = ['atomicAdd', 'atomicSub'];

const holds = (outer: Span, inner: Span) => outer.start <= inner.start && inner.end <= outer.end;

/**
 * Whether an `atomicLoad` is written to run while other invocations change its variable: as the first half of an update,
 * as a flag to leave early, or in a loop that waits. Any other load wants a finished value, and needs a barrier before it.
 */
function isPolling(syntax: Syntax, load: Access, all: Access[]): boolean {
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

export function atomicUseOf(syntax: Syntax, access: Access, memory: SharedMemory): AtomicUse | undefined {
  if (!isAtomic(access) || access.by?.kind !== 'call-expression') return undefined;
  const polls = (each: Access) => each.kind === 'load' && isPolling(syntax, each, memory.accesses);
  const takesTicket = (each: Access) => isAtomic(each) && changes(each) && each.ancestors[0].kind !== 'call';
  return {
    builtIn: builtInOf(syntax, access.by),
    polling: polls(access),
    amidSignals: memory
      .alongside(access)
      .some((other) => other.variables[0].space === 'storage' && (polls(other) || takesTicket(other))),
  };
}

/**
 * Judges atomic accesses of two kinds that meet on one address with no barrier between them, in the order in which the
 * program has them. That is never undefined, and lock-free code does it on purpose. So it is a `race` only where two
 * phases plainly run into each other, and `unknown` where the code may or may not be right for either order.
 */
export function judgeAtomics(first: AtomicUse, second: AtomicUse, space: Space): 'race' | 'unknown' | 'fine' {
  if (first.polling) return 'fine';
  if (second.polling) return 'unknown';
  if (space !== 'workgroup') {
    // Buffers are where workgroups talk to each other, so only a count that is cleared late or read early is certain.
    const isClearedLate = first.builtIn === 'atomicStore' && COUNTING.includes(second.builtIn);
    const isReadEarly =
      COUNTING.includes(first.builtIn) && second.builtIn === 'atomicLoad' && !second.amidSignals;
    return isClearedLate || isReadEarly ? 'race' : 'unknown';
  }
  // An exchange may take a lock that the later access gives back, and a compare-exchange tolerates other updates.
  const mayBeLock = first.builtIn.includes('Exchange') && second.builtIn !== 'atomicLoad';
  const mayRetry = second.builtIn === 'atomicCompareExchangeWeak' && first.builtIn !== 'atomicStore';
  return mayBeLock || mayRetry ? 'unknown' : 'race';
}
