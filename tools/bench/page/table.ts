import { markdownTable } from '../../../src/cli/bench/markdown';
import type { PageRow } from './visit';

export function formatPageTable(rows: PageRow[]): string {
  return markdownTable(
    ['measure', 'value', 'limit', '', 'note'],
    rows.map(({ name, value, unit, limit, note = '' }) => [
      name,
      `${Math.round(value)} ${unit}`,
      limit?.toString() ?? '',
      limit === undefined ? '' : value <= limit ? 'within' : 'OVER',
      note,
    ]),
  );
}
