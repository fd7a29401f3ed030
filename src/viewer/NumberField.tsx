import { useState, type ReactNode } from 'react';

interface Props {
  label: string;
  value: number;
  onCommit: (value: number) => void;
  /** Marks the value as one that is not allowed. */
  invalid?: boolean;
  /** As wide as its text. */
  fitted?: boolean;
  /** What the up and down keys add. */
  step?: number;
  format?: (value: number) => string;
}

/** Takes decimals, exponents and 0x hex. A comma is not guessed at, since 1,024 could mean two things. */
function parseNumber(text: string): number {
  return text.trim() === '' ? NaN : Number(text.replace('−', '-'));
}

/** A typed number, which counts on Enter or on leaving. Text that is no number stays, marked, until Escape. */
export function NumberField({
  label,
  value,
  onCommit,
  invalid,
  fitted,
  step,
  format = String,
}: Props): ReactNode {
  const [draft, setDraft] = useState<{ text: string; of: number }>();
  const typed = draft?.of === value ? draft.text : undefined;
  const text = typed ?? format(value);
  const unreadable = typed !== undefined && !Number.isFinite(parseNumber(typed));
  const commit = () => {
    if (typed === undefined || unreadable) return;
    setDraft(undefined);
    onCommit(parseNumber(typed));
  };
  return (
    <input
      className={fitted ? 'number fitted' : 'number'}
      style={fitted ? { width: `calc(${text.length}ch + 10px)` } : undefined}
      aria-label={label}
      data-typing={typed}
      aria-invalid={invalid || unreadable}
      title={unreadable ? 'Type a number, with a point for decimals' : undefined}
      spellCheck={false}
      value={text}
      onChange={({ target }) => setDraft({ text: target.value, of: value })}
      onBlur={commit}
      onKeyDown={(event) => {
        if (event.key === 'Enter') commit();
        if (event.key === 'Escape') setDraft(undefined);
        if (!step || (event.key !== 'ArrowUp' && event.key !== 'ArrowDown')) return;
        event.preventDefault();
        onCommit(Number((value + (event.key === 'ArrowUp' ? step : -step)).toPrecision(12)));
      }}
    />
  );
}
