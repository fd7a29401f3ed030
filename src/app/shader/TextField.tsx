import { useState, type ChangeEvent, type KeyboardEvent, type ReactNode } from 'react';

interface Props {
  label: string;
  value: string;
  placeholder?: string;
  /** Takes several lines, so Enter starts another and Ctrl+Enter applies them. */
  lines?: boolean;
  onCommit: (text: string) => void;
}

/** Labelled text, which counts on Enter or on leaving. */
export function TextField({ label, value, placeholder, lines, onCommit }: Props): ReactNode {
  const [draft, setDraft] = useState<{ text: string; of: string }>();
  const typed = draft?.of === value ? draft.text : undefined;
  const text = typed ?? value;
  const commit = () => typed !== undefined && typed !== value && onCommit(typed.trim());
  const shared = {
    value: text,
    placeholder,
    spellCheck: false,
    'data-typing': typed,
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) =>
      setDraft({ text: target.value, of: value }),
    onBlur() {
      commit();
      setDraft(undefined);
    },
    onKeyDown({ key, ctrlKey, metaKey }: KeyboardEvent) {
      const applies = key === 'Enter' && (!lines || ctrlKey || metaKey);
      if (applies) commit();
      if (applies || key === 'Escape') setDraft(undefined);
    },
  };
  return (
    <label className={lines ? 'grows lines' : 'grows'}>
      {label}
      {lines ? (
        <textarea {...shared} aria-label={label} rows={Math.min(8, text.split('\n').length + 1)} />
      ) : (
        <input {...shared} type="text" />
      )}
    </label>
  );
}
