import { useMemo, type ReactNode } from 'react';
import type { ViewProps } from '../../../viewer/labView';
import { formatStores, MAX_TYPED_STORES, parseStores } from '../store/list';
import './surface.css';
import { useDraft } from './useDraft';

export default function StoreList({ shown, actions }: ViewProps): ReactNode {
  const { stores } = shown.job.inputs;
  const tooLong = stores.shape[0] > MAX_TYPED_STORES;
  const settled = useMemo(() => (tooLong ? '' : formatStores(stores)), [stores, tooLong]);
  const { text, problem, type } = useDraft(settled, (typed) => {
    const parsed = parseStores(typed);
    actions.setInputs({ stores: parsed }, undefined, 'store list');
    return formatStores(parsed);
  });
  return (
    <div className="store-list">
      <textarea
        aria-label="List of stores"
        aria-invalid={problem !== undefined}
        placeholder={tooLong ? 'Too long to edit here.\nType or paste to replace it.' : '4, 0, 0xff0000ff, 4'}
        spellCheck={false}
        wrap="off"
        value={text}
        onChange={({ target }) => type(target.value)}
      />
      {problem ? (
        <p role="alert">{problem}</p>
      ) : (
        <p className="muted">A line is: byte x, y, value, byte count</p>
      )}
    </div>
  );
}
