import { changes, conflict } from './accesses';
import type { AccessLog } from './records';
import type { Site } from './rewrite';

/** A racy line tends to race everywhere, so only this many of its addresses are looked at closely in each search. */
const ADDRESSES_A_SITE = 64;
const SEVERAL = 0xffffffff;

const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));

/**
 * Looks for conflicts on one variable in one dispatch, between accesses whose `owners` differ.
 * The variable's memory is cut into cells, as large as its accesses allow.
 */
export class ConflictSearch {
  private readonly cellBytes: number;
  /** For each cell: 0, or the owner who changed it plus 1, or SEVERAL. All zeros between calls. */
  private readonly changers: Uint32Array;
  /** By site. */
  private readonly bytes: Uint32Array;
  private readonly changing: Uint8Array;
  private readonly lookedAt: Uint32Array;

  constructor(
    private readonly log: AccessLog,
    private readonly sites: Site[],
    private readonly owners: Uint32Array,
    accesses: Uint32Array,
  ) {
    this.bytes = Uint32Array.from(sites, ({ bytes }) => bytes);
    this.changing = Uint8Array.from(sites, (site) => Number(changes(site)));
    this.lookedAt = new Uint32Array(sites.length);
    let cellBytes = this.bytes[log.site[accesses[0]]];
    let end = 0;
    for (let i = 0; i < accesses.length; i++) {
      const offset = log.offset[accesses[i]];
      const bytes = this.bytes[log.site[accesses[i]]];
      if (offset % cellBytes !== 0 || bytes % cellBytes !== 0) cellBytes = gcd(gcd(offset, cellBytes), bytes);
      end = Math.max(end, offset + bytes);
    }
    this.cellBytes = cellBytes;
    this.changers = new Uint32Array(end / cellBytes);
  }

  /** The pairs that conflict, among accesses that no barrier parts. */
  pairsIn(accesses: Uint32Array): number[][] {
    const { log, sites, owners } = this;
    const contested = this.contestedCells(accesses);
    if (contested.size === 0) return [];
    // Two owners for each site are enough to find a pair with any other access.
    const witnesses = new Map([...contested].map((cell): [number, number[]] => [cell, []]));
    for (const access of accesses) {
      for (let cell = this.firstCell(access), end = this.endCell(access); cell < end; cell++) {
        const known = witnesses.get(cell);
        const alike = known?.filter((other) => log.site[other] === log.site[access]);
        if (alike?.length === 0 || (alike?.length === 1 && owners[alike[0]] !== owners[access]))
          known!.push(access);
      }
    }
    return [...witnesses.values()].flatMap((known) =>
      known.flatMap((a, index) =>
        known
          .slice(index + 1)
          .filter((b) => owners[a] !== owners[b] && conflict(sites[log.site[a]], sites[log.site[b]]))
          .map((b) => [a, b]),
      ),
    );
  }

  /** Cells that one owner changes and another touches. */
  private contestedCells(accesses: Uint32Array): Set<number> {
    const { log, owners, changers, changing, lookedAt } = this;
    const contested = new Set<number>();
    const changed: number[] = [];
    for (let i = 0; i < accesses.length; i++) {
      const access = accesses[i];
      if (!changing[log.site[access]]) continue;
      const owner = owners[access] + 1;
      for (let cell = this.firstCell(access), end = this.endCell(access); cell < end; cell++) {
        if (changers[cell] === 0) changed.push(cell);
        changers[cell] = changers[cell] === 0 || changers[cell] === owner ? owner : SEVERAL;
      }
    }
    for (let i = 0; changed.length > 0 && i < accesses.length; i++) {
      const access = accesses[i];
      const site = log.site[access];
      for (let cell = this.firstCell(access), end = this.endCell(access); cell < end; cell++) {
        if (
          changers[cell] === 0 ||
          changers[cell] === owners[access] + 1 ||
          lookedAt[site] >= ADDRESSES_A_SITE
        )
          continue;
        if (!contested.has(cell)) lookedAt[site]++;
        contested.add(cell);
      }
    }
    for (const cell of changed) changers[cell] = 0;
    return contested;
  }

  private firstCell(access: number): number {
    return this.log.offset[access] / this.cellBytes;
  }

  private endCell(access: number): number {
    return (this.log.offset[access] + this.bytes[this.log.site[access]]) / this.cellBytes;
  }
}
