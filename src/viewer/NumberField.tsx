import { useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';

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
  /** Says why a typed number cannot be taken. */
  refuse?: (value: number) => string | undefined;
}

/** Takes decimals, exponents and 0x hex. A comma is not guessed at, since 1,024 could mean two things. */
function parseNumber(text: string): number {
  return text.trim() === '' ? NaN : Number(text.replace('−', '-'));
}

/** A typed number, which counts on Enter or on leaving. Text that cannot be taken stays, marked, until Escape leaves the field. */
export function NumberField({
  label,
  value,
  onCommit,
  invalid,
  fitted,
  step,
  format = String,
  refuse,
}: Props): ReactNode {
  const [draft, setDraft] = useState<{ text: string; of: number }>();
  const typed = draft?.of === value ? draft.text : undefined;
  const text = typed ?? format(value);
  const faultOf = (number: number) =>
    Number.isFinite(number) ? refuse?.(number) : 'Type a number, with a point for decimals';
  const fault = typed === undefined ? undefined : faultOf(parseNumber(typed));
  const commit = () => {
    if (typed === undefined || fault) return;
    setDraft(undefined);
    onCommit(parseNumber(typed));
  };
  return (
    <input
      className={fitted ? 'number fitted' : 'number'}
      style={fitted ? { width: `calc(${text.length}ch + 10px)` } : undefined}
      ref={(input) => input?.setCustomValidity(fault ?? '')}
      aria-label={label}
      data-typing={typed}
      aria-invalid={invalid || Boolean(fault)}
      title={fault}
      spellCheck={false}
      value={text}
      onChange={({ target }) => setDraft({ text: target.value, of: value })}
      onBlur={commit}
      onKeyDown={(event) => {
        const input = event.currentTarget;
        if (event.key === 'Enter' && input.reportValidity()) commit();
        if (event.key === 'Escape') {
          // Leaving would commit the text, so it is dropped first.
          flushSync(() => setDraft(undefined));
          input.blur();
        }
        if (!step || (event.key !== 'ArrowUp' && event.key !== 'ArrowDown')) return;
        event.preventDefault();
        onCommit(Number((value + (event.key === 'ArrowUp' ? step : -step)).toPrecision(12)));
      }}
    />
  );
}
