import type { ReactNode } from 'react';
import { clamp } from '../../core/numbers';
import { CommandButton } from '../commands/CommandButton';
import { NumberField } from '../NumberField';
import './grids.css';

interface Props {
  /** What is counted, in lower case. */
  noun: string;
  value: number;
  first: number;
  last: number;
  /** What the buttons add. */
  stride?: number;
  onChange: (value: number) => void;
}

/** Moves through a long list: back, on, or to a typed place. */
export function Pager({ noun, value, first, last, stride = 1, onChange }: Props): ReactNode {
  const go = (to: number) => onChange(clamp(Math.round(to), first, last));
  const what = stride === 1 ? noun : `${stride} ${noun}s`;
  return (
    <span className="pager">
      <CommandButton
        group="This lab"
        title={`Previous ${what}`}
        keys={[',']}
        aria-label={`Previous ${what}`}
        disabled={value <= first}
        run={() => go(value - stride)}
      >
        ‹
      </CommandButton>
      <CommandButton
        group="This lab"
        title={`Next ${what}`}
        keys={['.']}
        aria-label={`Next ${what}`}
        disabled={value >= last}
        run={() => go(value + stride)}
      >
        ›
      </CommandButton>
      {noun}
      <NumberField label={`Go to ${noun}`} value={value} step={1} fitted onCommit={go} />
      of {first === 1 ? '' : `${first} to `}
      {last.toLocaleString('en')}
    </span>
  );
}
