/** The first column is set left, and the rest right. */
export function markdownTable(head: string[], cells: string[][]): string {
  const widths = head.map((title, column) =>
    Math.max(title.length, ...cells.map((row) => row[column].length)),
  );
  const line = (row: string[]) =>
    `| ${row.map((cell, column) => (column ? cell.padStart(widths[column]) : cell.padEnd(widths[0]))).join(' | ')} |`;
  const rule = widths.map((width, column) => '-'.repeat(width - 1) + (column ? ':' : '-'));
  return [line(head), line(rule), ...cells.map(line)].join('\n');
}

/** Such as `2.5×`, or an empty cell if either figure is missing. */
export function ratioCell(more: number | undefined, less: number | undefined, decimals: number): string {
  return more && less ? `${(more / less).toFixed(decimals)}×` : '';
}
