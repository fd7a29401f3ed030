import type { Timing } from './bench';
import { markdownTable, ratioCell } from './markdown';

/** Times are microseconds. */
export interface Row {
  name: string;
  /** Shared by the rows that do the same work on different real data. */
  series?: string;
  tuned?: Timing;
  literal?: Timing;
  /** A plain copy that moves as many bytes. */
  copy: number;
  peer?: number;
}

const time = (microseconds?: number) => microseconds?.toFixed(1) ?? '';

/** A headline for each series: the row with the least lead over its native peer or, without peers, the slowest. */
function worstRows(rows: Row[]): string[] {
  const names = new Set(rows.flatMap(({ series }) => series ?? []));
  return [...names].map((series) => {
    const members = rows.filter((row) => row.series === series);
    const raced = members.every(({ peer }) => peer);
    const lead = ({ tuned, peer }: Row) => (raced ? peer! : 1) / tuned!.microseconds;
    const [worst] = members.toSorted((a, b) => lead(a) - lead(b));
    const ratio = raced ? `, ${ratioCell(worst.peer, worst.tuned!.microseconds, 2)} over native` : '';
    return `Worst real input of ${members.length}: ${worst.name}, ${time(worst.tuned!.microseconds)} µs${ratio}`;
  });
}

/** A Markdown table. Below it are the worst real inputs, any timings by pass and any wrong outputs. */
export function formatTable(rows: Row[]): string {
  const notes = worstRows(rows);
  const cells = rows.map(({ name, tuned, literal, copy, peer }) => {
    for (const [variant, timing] of Object.entries({ tuned, literal })) {
      const passes = timing?.passes?.map(
        (pass) =>
          `${pass.name}${pass.dispatches > 1 ? ` ×${pass.dispatches}` : ''} ${time(pass.microseconds)}`,
      );
      if (passes) notes.push(`${name}, ${variant}: ${passes.join(', ')}`);
      notes.push(...(timing?.faults ?? []).map((fault) => `${name}, ${variant}: ${fault}`));
    }
    const [fast, slow] = [tuned?.microseconds, literal?.microseconds];
    const wrong = tuned?.faults?.length || literal?.faults?.length;
    return [
      name,
      time(fast),
      time(slow),
      time(copy),
      time(peer),
      ratioCell(slow, fast, 2),
      ratioCell(peer, fast, 2),
      wrong ? 'DIFFERS' : (tuned ?? literal)?.faults ? 'matches' : 'no reference',
    ];
  });
  const head = [
    'workload',
    'tuned µs',
    'literal µs',
    'copy µs',
    'native µs',
    'over literal',
    'over native',
    'output',
  ];
  return [markdownTable(head, cells), ...(notes.length > 0 ? ['', ...notes] : [])].join('\n');
}
