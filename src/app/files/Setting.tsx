import type { ReactNode } from 'react';
import { formatNumber } from '../../core/text';
import { NumberField } from '../../viewer/NumberField';

interface Props<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

function Setting({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <label className="setting">
      <span>{label}</span>
      {children}
    </label>
  );
}

/** `options` are values, or pairs of a value and its words. */
export function Choice({
  label,
  value,
  onChange,
  options,
}: Props<string> & { options: (string | string[])[] }): ReactNode {
  return (
    <Setting label={label}>
      <select value={value} title={value} onChange={({ target }) => onChange(target.value)}>
        {options.map((option) => {
          const [id, words = id] = [option].flat();
          return (
            <option key={id} value={id}>
              {words}
            </option>
          );
        })}
      </select>
    </Setting>
  );
}

export function Amount({ label, value, onChange, input }: Props<number> & { input: string }): ReactNode {
  return (
    <Setting label={label}>
      <NumberField label={`${label} of ${input}`} value={value} format={formatNumber} onCommit={onChange} />
    </Setting>
  );
}

export function Tick({ label, value = false, onChange }: Props<boolean | undefined>): ReactNode {
  return (
    <Setting label={label}>
      <input
        type="checkbox"
        checked={value}
        onChange={({ target }) => onChange(target.checked || undefined)}
      />
    </Setting>
  );
}
