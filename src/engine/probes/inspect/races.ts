import { elementCount } from '../../../core/field';
import type { Grid } from '../dispatches';
import { changes, isAtomic } from './accesses';
import type { AccessLog } from './records';
import type { Instrumented, Site } from './rewrite';

/** Two accesses that nothing puts in order. Where one invocation makes both, it makes them in this order. */
export interface Race {
  dispatch: number;
  /** Its id. */
  variable: number;
  acrossGroups: boolean;
  /** `turn` counts that invocation's earlier accesses at that site. */
  accesses: { site: number; invocation: number; offset: number; turn: number }[];
}

/** A racy line tends to race everywhere, so only this many of its addresses are looked at closely in each dispatch. */
const ADDRESSES_A_SITE = 64;
const SEVERAL = 0xffffffff;

/** Whether two invocations may not make these accesses to one address without a barrier in between. */
function conflict(a: Site, b: Site): boolean {
  if (!isAtomic(a) || !isAtomic(b)) return changes(a) || changes(b);
  // Atomics are never undefined, but a reset or a read that meets an update has a result that depends on the order.
  const kinds = [a.kind, b.kind].sort().join(' ');
  return !a.polling && !b.polling && ['load store', 'load update', 'store update'].includes(kinds);
}

/** Sorts by a small whole number, keeping the order among equals, and gives each run of them. */
function* bucketsBy(accesses: Uint32Array, keyOf: (access: number) => number): Generator<Uint32Array> {
  let [least, most] = [Infinity, 0];
  const keys = accesses.map(keyOf);
  for (const key of keys) [least, most] = [Math.min(least, key), Math.max(most, key)];
  if (most <= least) return yield accesses;
  const starts = new Uint32Array(most - least + 2);
  for (const key of keys) starts[key - least + 1]++;
  for (let key = 1; key < starts.length; key++) starts[key] += starts[key - 1];
  const [sorted, next] = [new Uint32Array(accesses.length), starts.slice()];
  for (let i = 0; i < keys.length; i++) sorted[next[keys[i] - least]++] = accesses[i];
  for (let key = 0; key <= most - least; key++)
    if (starts[key + 1] > starts[key]) yield sorted.subarray(starts[key], starts[key + 1]);
}

const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));

/** Looks for races on one variable in one dispatch. Its memory is cut into cells, as large as its accesses allow. */
class Search {
  private readonly cellBytes: number;
  /** For each cell: 0, or who changed it plus 1, or SEVERAL. All zeros between calls. */
  private readonly changers: Uint32Array;
  private readonly changing: boolean[];
  private readonly lookedAt: Uint32Array;

  constructor(
    private readonly log: AccessLog,
    private readonly sites: Site[],
    accesses: Uint32Array,
  ) {
    let [cellBytes, end] = [0, 0];
    for (const access of accesses) {
      const [offset, { bytes }] = [log.offset(access), sites[log.site(access)]];
      cellBytes = gcd(gcd(offset, cellBytes), bytes);
      end = Math.max(end, offset + bytes);
    }
    this.cellBytes = cellBytes;
    this.changers = new Uint32Array(end / cellBytes);
    this.changing = sites.map(changes);
    this.lookedAt = new Uint32Array(sites.length);
  }

  /** The pairs that conflict, among accesses that are in no order unless they have the same owner. */
  pairsIn(accesses: Uint32Array, ownerOf: (access: number) => number): number[][] {
    const { log, sites } = this;
    const contested = this.contestedCells(accesses, ownerOf);
    if (contested.size === 0) return [];
    // Two owners for each site are enough to find a pair with any other access.
    const witnesses = new Map([...contested].map((cell): [number, number[]] => [cell, []]));
    for (const access of accesses) {
      for (let cell = this.firstCell(access), end = this.endCell(access); cell < end; cell++) {
        const known = witnesses.get(cell);
        const alike = known?.filter((other) => log.site(other) === log.site(access));
        if (alike?.length === 0 || (alike?.length === 1 && ownerOf(alike[0]) !== ownerOf(access)))
          known!.push(access);
      }
    }
    return [...witnesses.values()].flatMap((known) =>
      known.flatMap((a, index) =>
        known
          .slice(index + 1)
          .filter((b) => ownerOf(a) !== ownerOf(b) && conflict(sites[log.site(a)], sites[log.site(b)]))
          .map((b) => [a, b]),
      ),
    );
  }

  /** Cells that one owner changes and another touches. */
  private contestedCells(accesses: Uint32Array, ownerOf: (access: number) => number): Set<number> {
    const { log, changers, lookedAt } = this;
    const contested = new Set<number>();
    const writes = accesses.filter((access) => this.changing[log.site(access)]);
    if (writes.length === 0) return contested;
    for (const access of writes) {
      const owner = ownerOf(access) + 1;
      for (let cell = this.firstCell(access), end = this.endCell(access); cell < end; cell++)
        changers[cell] = changers[cell] === 0 || changers[cell] === owner ? owner : SEVERAL;
    }
    for (const access of accesses) {
      const [owner, site] = [ownerOf(access) + 1, log.site(access)];
      for (let cell = this.firstCell(access), end = this.endCell(access); cell < end; cell++) {
        if (changers[cell] === 0 || changers[cell] === owner || lookedAt[site] >= ADDRESSES_A_SITE) continue;
        if (!contested.has(cell)) lookedAt[site]++;
        contested.add(cell);
      }
    }
    for (const access of writes) changers.fill(0, this.firstCell(access), this.endCell(access));
    return contested;
  }

  private firstCell(access: number): number {
    return this.log.offset(access) / this.cellBytes;
  }

  private endCell(access: number): number {
    return (this.log.offset(access) + this.sites[this.log.site(access)].bytes) / this.cellBytes;
  }
}

/** Puts first the access whose site one of the two invocations reaches first; if neither reaches both, the earlier line. */
function inProgramOrder(log: AccessLog, sites: Site[], accesses: Uint32Array, pair: number[]): number[] {
  const both = pair.map(log.site);
  for (const invocation of pair.map(log.invocation)) {
    const own = accesses.filter((access) => log.invocation(access) === invocation).map(log.site);
    const [a, b] = both.map((site) => own.indexOf(site));
    if (a >= 0 && b >= 0) return a <= b ? pair : pair.toReversed();
  }
  return sites[both[0]].place.line <= sites[both[1]].place.line ? pair : pair.toReversed();
}

function turnOf(log: AccessLog, access: number): number {
  let turn = 0;
  for (let earlier = access - 1; earlier >= 0 && log.dispatch(earlier) === log.dispatch(access); earlier--)
    turn += Number(
      log.invocation(earlier) === log.invocation(access) && log.site(earlier) === log.site(access),
    );
  return turn;
}

/**
 * One race for each pair of sites that has any. Within a workgroup, accesses are in order if a barrier of their
 * space lies between them, which is when their epochs differ. Across workgroups nothing orders them.
 * So the order in which this run happened to make them plays no part.
 */
export function findRaces(log: AccessLog, { sites, variables }: Instrumented, grids: Grid[]): Race[] {
  const races = new Map<string, Race>();
  const everything = new Uint32Array(log.length).map((_, index) => index);
  if (log.length === 0) return [];
  for (const inDispatch of bucketsBy(everything, log.dispatch)) {
    const dispatch = log.dispatch(inDispatch[0]);
    const lanes = elementCount(grids[dispatch].groupSize);
    const groupOf = (access: number) => Math.floor(log.invocation(access) / lanes);
    for (const accesses of bucketsBy(inDispatch, log.variable)) {
      const variable = log.variable(accesses[0]);
      const note = (pairs: number[][], among: Uint32Array, acrossGroups: boolean) => {
        for (const pair of pairs) {
          const key = [variable, acrossGroups, ...pair.map(log.site).sort((a, b) => a - b)].join();
          if (races.has(key)) continue;
          const ordered = inProgramOrder(log, sites, among, pair).map((access) => ({
            site: log.site(access),
            invocation: log.invocation(access),
            offset: log.offset(access),
            turn: turnOf(log, access),
          }));
          races.set(key, { dispatch, variable, acrossGroups, accesses: ordered });
        }
      };
      if (variables[variable - 1].space !== 'workgroup')
        note(new Search(log, sites, accesses).pairsIn(accesses, groupOf), accesses, true);
      const search = new Search(log, sites, accesses);
      for (const inGroup of bucketsBy(accesses, groupOf))
        for (const inEpoch of bucketsBy(inGroup, log.epoch))
          note(search.pairsIn(inEpoch, log.invocation), inEpoch, false);
    }
  }
  return [...races.values()];
}
