import { useState, type ReactNode } from 'react';
import { bitsOf, dtypes, type Field } from '../../../../core/field';
import { formatValue } from '../../../../core/text';
import { parseElement } from '../../intrinsic/elements';

interface Props {
  field: Field;
  index: number;
  label: string;
  /** Left out, the element is only shown. */
  onChange?: (bits: number) => void;
}

function Editor({ field, index, label, onChange }: Required<Props>): ReactNode {
  const [draft, setDraft] = useState<string>();
  const bits = draft === undefined ? undefined : parseElement(draft, field.dtype);
  const unreadable = draft !== undefined && bits === undefined;
  const commit = () => {
    if (bits === undefined) return;
    setDraft(undefined);
    onChange(bits);
  };
  return (
    <input
      className="number"
      aria-label={label}
      aria-invalid={unreadable}
      data-typing={draft}
      title={`A number that fits in ${field.dtype}, or its bits after 0x`}
      spellCheck={false}
      value={draft ?? formatValue(field, index)}
      onChange={({ target }) => setDraft(target.value)}
      onBlur={commit}
      onKeyDown={({ key }) => (key === 'Enter' ? commit() : key === 'Escape' && setDraft(undefined))}
    />
  );
}

/** One value with its bytes, highest first, and their bits. A click flips a bit. */
export function Element({ field, index, label, onChange }: Props): ReactNode {
  const bits = bitsOf(field)[index];
  const bytes = [3, 2, 1, 0].slice(-dtypes[field.dtype].bytes);
  return (
    <div className="element">
      {onChange ? (
        <Editor field={field} index={index} label={label} onChange={onChange} />
      ) : (
        <output aria-label={label} aria-live="off">
          {formatValue(field, index)}
        </output>
      )}
      <div className="bytes">
        {bytes.map((byte) => (
          <div key={byte}>
            <div className={onChange ? 'bits editable' : 'bits'} aria-hidden>
              {[7, 6, 5, 4, 3, 2, 1, 0].map((place) => {
                const bit = 8 * byte + place;
                return (
                  <i
                    key={bit}
                    className={(bits >>> bit) & 1 ? 'set' : undefined}
                    title={`bit ${bit}`}
                    onClick={() => onChange?.((bits ^ (1 << bit)) >>> 0)}
                  />
                );
              })}
            </div>
            {((bits >>> (8 * byte)) & 0xff).toString(16).padStart(2, '0')}
          </div>
        ))}
      </div>
    </div>
  );
}
