import { elementCount } from '../../../core/field';
import { inShortSteps } from '../../../core/steps';
import type { Grid } from '../dispatches';
import { ConflictSearch } from './conflicts';
import type { AccessLog } from './records';
import type { Instrumented, Site } from './rewrite';

/** Two accesses that nothing puts in order. Where one invocation makes both, it makes them in this order. */
export interface Race {
  dispatch: number;
  /** Its id. */
  variable: number;
  acrossGroups: boolean;
  /** One invocation had been at its site more often than the other since the last barrier, as in two rounds of a loop. */
  acrossRounds: boolean;
  /** `turn` counts that invocation's earlier accesses at that site. */
  accesses: { site: number; invocation: number; offset: number; turn: number }[];
}

/** Sorts accesses by a small whole number that `keys` has for each, keeping the order among equals, and gives each run of them. */
function bucketsBy(accesses: Uint32Array, keys: Uint32Array): Uint32Array[] {
  let least = keys[accesses[0]];
  let most = least;
  let isSorted = true;
  for (let i = 1; i < accesses.length; i++) {
    const key = keys[accesses[i]];
    isSorted &&= key >= most;
    least = Math.min(least, key);
    most = Math.max(most, key);
  }
  if (least === most) return [accesses];
  const starts = new Uint32Array(most - least + 2);
  for (let i = 0; i < accesses.length; i++) starts[keys[accesses[i]] - least + 1]++;
  for (let key = 1; key < starts.length; key++) starts[key] += starts[key - 1];
  const [sorted, next] = [isSorted ? accesses : new Uint32Array(accesses.length), starts.slice()];
  for (let i = 0; !isSorted && i < accesses.length; i++)
    sorted[next[keys[accesses[i]] - least]++] = accesses[i];
  const buckets: Uint32Array[] = [];
  for (let key = 0; key <= most - least; key++)
    if (starts[key + 1] > starts[key]) buckets.push(sorted.subarray(starts[key], starts[key + 1]));
  return buckets;
}

/** An invocation's accesses at one site, in the order that it made them. */
function visits(log: AccessLog, accesses: Uint32Array, invocation: number, site: number): Uint32Array {
  return accesses.filter((access) => log.invocation[access] === invocation && log.site[access] === site);
}

/**
 * Orders a pair as an invocation that makes both accesses does: in their own rounds if one does that, and otherwise in
 * their first. If none reaches both sites, the earlier line comes first.
 */
function inProgramOrder(
  log: AccessLog,
  sites: Site[],
  accesses: Uint32Array,
  pair: number[],
): { ordered: number[]; acrossRounds: boolean } {
  const both = pair.map((access) => log.site[access]);
  const made = pair.map((access) => both.map((site) => visits(log, accesses, log.invocation[access], site)));
  const rounds = pair.map((access, side) => made[side][side].indexOf(access));
  const [a, b] =
    [rounds, [0, 0]]
      .flatMap((wanted) => made.map((own) => own.map((atSite, side) => atSite.at(wanted[side]))))
      .find((found): found is number[] => !found.includes(undefined)) ??
    both.map((site) => sites[site].place.line);
  return { ordered: a <= b ? pair : pair.toReversed(), acrossRounds: rounds[0] !== rounds[1] };
}

function describeAccess(
  { site, invocation, offset, dispatch }: AccessLog,
  access: number,
): Race['accesses'][number] {
  let turn = 0;
  for (let earlier = access - 1; dispatch[earlier] === dispatch[access]; earlier--)
    turn += Number(invocation[earlier] === invocation[access] && site[earlier] === site[access]);
  return { site: site[access], invocation: invocation[access], offset: offset[access], turn };
}

/**
 * One race for each pair of sites that has any. Within a workgroup, accesses are in order if a barrier of their
 * space lies between them, which is when their epochs differ. Across workgroups nothing orders them.
 * So the order in which this run happened to make them plays no part.
 */
export async function findRaces(
  log: AccessLog,
  { sites, variables }: Instrumented,
  grids: Grid[],
): Promise<Race[]> {
  const races = new Map<string, Race>();
  function search(conflicts: ConflictSearch, among: Uint32Array, acrossGroups: boolean): void {
    const [dispatch, variable] = [log.dispatch[among[0]], log.variable[among[0]]];
    for (const pair of conflicts.pairsIn(among)) {
      const key = [
        variable,
        acrossGroups,
        ...pair.map((access) => log.site[access]).sort((a, b) => a - b),
      ].join();
      if (races.has(key)) continue;
      const { ordered, acrossRounds } = inProgramOrder(log, sites, among, pair);
      const accesses = ordered.map((access) => describeAccess(log, access));
      races.set(key, { dispatch, variable, acrossGroups, acrossRounds, accesses });
    }
  }

  const lanes = grids.map(({ groupSize }) => elementCount(groupSize));
  const [everything, groups] = [new Uint32Array(log.length), new Uint32Array(log.length)];
  for (let access = 0; access < log.length; access++) {
    everything[access] = access;
    groups[access] = log.invocation[access] / lanes[log.dispatch[access]];
  }
  const dispatches = log.length > 0 ? bucketsBy(everything, log.dispatch) : [];
  for (const accesses of dispatches.flatMap((inDispatch) => bucketsBy(inDispatch, log.variable))) {
    if (variables[log.variable[accesses[0]] - 1].space !== 'workgroup')
      search(new ConflictSearch(log, sites, groups, accesses), accesses, true);
    const within = new ConflictSearch(log, sites, log.invocation, accesses);
    await inShortSteps(
      bucketsBy(accesses, groups).map((inGroup) => () => {
        for (const inEpoch of bucketsBy(inGroup, log.epoch)) search(within, inEpoch, false);
      }),
    );
  }
  return [...races.values()];
}
