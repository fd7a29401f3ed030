import { setupLines } from '../../core/directiveLines';

// The table's forms only write directives. These functions read and change them.

export const PATTERNS = ['zeros', 'ramp', 'random'] as const;

/** A directive in the parts that a form shows. Those that it does not have are empty. */
export interface Parts {
  /** Such as `output sums`. */
  subject: string;
  dtype: string;
  /** What stands in the square brackets. */
  shape: string;
  /** All that follows the colon and any shape, less the levels. */
  rest: string;
  /** `levels`, perhaps with their number. */
  levels: string;
}

export function partsOf(directive: string): Parts {
  const [, subject = '', dtype = '', shape = '', rest = '', levels = ''] =
    /^([^:]*?) ?: ?(?:([fiu]\d+) ?\[(.*)\] ?)?(.*?) ?(\blevels\b.*)?$/.exec(directive) ?? [];
  return { subject, dtype, shape, rest, levels };
}

export function directiveOf({ subject, dtype, shape, rest, levels }: Parts): string {
  return [`${subject}:`, dtype && `${dtype}[${shape}]`, rest, levels].filter(Boolean).join(' ');
}

function lineOf(setup: string, directive: string): number {
  return (setupLines(setup).find(({ words }) => words === directive)?.place.line ?? 0) - 1;
}

export function hasLine(setup = '', directive: string): boolean {
  return lineOf(setup, directive) >= 0;
}

/** The set-up with `after` in place of `before`, or at its end if it has no such line. Without `after`, the line goes. */
export function withLine(setup = '', before: string, after?: string): string {
  const lines = setup.trim() === '' ? [] : setup.trimEnd().split(/\r\n|\r|\n/);
  const at = lineOf(setup, before);
  return lines.toSpliced(at < 0 ? lines.length : at, 1, ...(after ? [after] : [])).join('\n');
}
