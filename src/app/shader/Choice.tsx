import type { ReactNode } from 'react';

interface Props {
  label: string;
  value: string;
  options: readonly string[];
  /** The words for the empty value, if that can be chosen. */
  none?: string;
  onChange: (value: string) => void;
}

/** A labelled list to choose from. It also lists a present value that is not among the options. */
export function Choice({ label, value, options, none, onChange }: Props): ReactNode {
  return (
    <label>
      {label}
      <select aria-label={label} value={value} onChange={({ target }) => onChange(target.value)}>
        {none && <option value="">{none}</option>}
        {[...new Set([...options, value])].filter(Boolean).map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    </label>
  );
}
