import type { Timing } from './bench';
import { markdownTable, ratioCell } from './markdown';

/** Times are microseconds. */
export interface Row {
  name: string;
  tuned?: Timing;
  literal?: Timing;
  /** A plain copy that moves as many bytes. */
  copy: number;
  peer?: number;
}

/** A Markdown table, with any timings by pass and any wrong outputs listed below it. */
export function formatTable(rows: Row[]): string {
  const time = (microseconds?: number) => microseconds?.toFixed(1) ?? '';
  const notes: string[] = [];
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
