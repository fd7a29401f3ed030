import type { ReactNode } from 'react';
import { bitsOf, createField, valueAt, type Field } from '../../../core/field';
import { formatBits, formatValue } from '../../../core/text';
import type { ViewProps } from '../../../viewer/labView';
import { Steps } from '../../../viewer/Steps';
import { explainConversion } from '../half/explain';
import { parseFloatBits } from '../half/number';
import './surface.css';
import { useDraft } from './useDraft';

/** A longer array would not travel well in a link, so a typed number takes its place. */
const MAX_EDITED = 4096;

/** A NaN's payload shows only in its bits. */
function wording(values: Field, index: number): string {
  return Number.isNaN(valueAt(values, index)) ? formatBits(values, index) : formatValue(values, index);
}

/** The selected value, which can be typed over, and how it converts. */
export default function NumberView({ shown, view, actions }: ViewProps): ReactNode {
  const { values } = shown.job.inputs;
  const dtype = values.dtype as 'f32' | 'f16';
  const index = Math.min(view.selected?.y ?? 0, values.data.length - 1);
  const { text, problem, type } = useDraft(wording(values, index), (typed) => {
    const keeps = values.data.length <= MAX_EDITED;
    const [edited, at] = keeps ? [createField(dtype, values.shape), index] : [createField(dtype, [1]), 0];
    if (keeps) bitsOf(edited).set(bitsOf(values));
    bitsOf(edited)[at] = parseFloatBits(typed, dtype);
    actions.setInputs({ values: edited }, undefined, 'number');
    return wording(edited, at);
  });
  return (
    <div className="typed-number whole">
      <input
        type="text"
        aria-label="A number or its bits"
        aria-invalid={problem !== undefined}
        placeholder="A number, or its bits as 0x…"
        spellCheck={false}
        value={text}
        onChange={({ target }) => type(target.value)}
      />
      {problem ? <p role="alert">{problem}</p> : <Steps steps={[explainConversion(values, index)]} />}
    </div>
  );
}
