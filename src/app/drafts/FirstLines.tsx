import { useMemo, type ReactNode } from 'react';
import { decodeLink } from '../../core/link';
import { own } from '../../core/records';
import './firstLines.css';

const LINES = 3;

function firstLinesOf(fragment: string, program?: string): string {
  try {
    const { edits, shader } = decodeLink(fragment).document.a;
    const text = own(edits, shader?.main ?? `${program}.wgsl`) ?? Object.values(edits)[0] ?? '';
    return (text.match(/^.*\S.*$/gm) ?? []).slice(0, LINES).join('\n');
  } catch {
    // Restoring the draft says why it cannot be read.
    return '';
  }
}

/** The start of a draft's code, to tell it from others of the same name. */
export function FirstLines({ fragment, program }: { fragment: string; program?: string }): ReactNode {
  const lines = useMemo(() => firstLinesOf(fragment, program), [fragment, program]);
  return lines && <pre className="first-lines">{lines}</pre>;
}
