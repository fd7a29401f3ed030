import { useState, type ReactNode } from 'react';
import { attempt } from '../notices';
import { deleteDraft, listDrafts, readDraft, useDraftChanges, writeDraft, type Draft } from './draftStore';
import { presentDraft, restoreDraft } from './saving';

/** Every draft in this browser. The last one deleted can be brought back. */
export function DraftList({ onRestored }: { onRestored: () => void }): ReactNode {
  useDraftChanges();
  const [deleted, setDeleted] = useState<Draft>();
  const drafts = listDrafts();
  const remove = (draft: Draft) => {
    setDeleted(draft);
    deleteDraft(draft.id);
  };
  const bringBack = (draft: Draft) => {
    setDeleted(undefined);
    writeDraft(draft);
  };
  return (
    <div className="drafts">
      <p className="muted">
        {drafts.length > 0
          ? 'Saved in this browser as you type.'
          : 'No drafts yet. Code is saved here as you type it.'}
        {deleted && (
          <button className="link" onClick={() => bringBack(deleted)}>
            Undo delete
          </button>
        )}
      </p>
      <ul aria-label="Drafts">
        {drafts.map((draft) => (
          <li key={draft.id}>
            <input
              type="text"
              aria-label="Name of the draft"
              data-typing
              value={draft.name}
              onChange={({ target }) => writeDraft({ ...(readDraft(draft.id) ?? draft), name: target.value })}
            />
            <button onClick={() => attempt(restoreDraft(draft).then(onRestored))}>Restore</button>
            <button onClick={() => remove(draft)}>Delete</button>
            <span className="muted">
              {new Date(draft.savedAt).toLocaleString(undefined, {
                dateStyle: 'medium',
                timeStyle: 'medium',
              })}
              {draft.id === presentDraft() && ' · open here'}
            </span>
          </li>
        ))}
      </ul>
    </div>
  );
}
