import { useState, type ReactNode } from 'react';
import { attempt } from '../notices';
import { tryStorage } from '../../viewer/storage';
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
  const bringBack = async (draft: Draft) => {
    writeDraft(draft);
    setDeleted(undefined);
  };
  const rename = async (draft: Draft, name: string) =>
    writeDraft({ ...(readDraft(draft.id) ?? draft), name });
  const none = tryStorage('localStorage', Boolean)
    ? 'No drafts yet. Code is saved here as you type it.'
    : 'This browser denies the page storage, so there are no drafts. Copy the link to keep your code.';
  return (
    <div className="drafts">
      <p className="muted">
        {drafts.length > 0 ? 'Saved in this browser as you type.' : none}
        {deleted && (
          <button className="link" onClick={() => attempt(bringBack(deleted))}>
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
              onChange={({ target }) => attempt(rename(draft, target.value))}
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
