import { useState, type ReactNode } from 'react';
import { attempt } from '../notices';
import { tryStorage } from '../../viewer/storage';
import {
  deleteDraft,
  isNamed,
  listDrafts,
  readDraft,
  useDraftChanges,
  writeDraft,
  type Draft,
} from './draftStore';
import { FirstLines } from './FirstLines';
import { presentDraft, restoreDraft, saveTo } from './saving';

/** Every draft in this browser. The last one that was deleted or saved over can be brought back. */
export function DraftList({ onRestored }: { onRestored: () => void }): ReactNode {
  useDraftChanges();
  const [earlier, setEarlier] = useState<{ draft: Draft; action: 'delete' | 'save' }>();
  const drafts = listDrafts();
  const remove = (draft: Draft) => {
    setEarlier({ draft, action: 'delete' });
    deleteDraft(draft.id);
  };
  const save = async (draft: Draft) => {
    saveTo(draft);
    setEarlier({ draft, action: 'save' });
  };
  const bringBack = async (draft: Draft) => {
    writeDraft(draft);
    setEarlier(undefined);
  };
  const rename = async (draft: Draft, name: string) =>
    writeDraft({ ...(readDraft(draft.id) ?? draft), name });
  const none = tryStorage('localStorage', Boolean)
    ? 'No drafts yet. Code is saved here as you type it.'
    : 'This browser denies the page storage, so there are no drafts. Copy the link to keep your code.';
  return (
    <div className="drafts">
      <p className="muted">
        {drafts.length > 0
          ? 'Saved in this browser as you type. A draft that you name changes only when you save to it.'
          : none}
        {earlier && (
          <button className="link" onClick={() => attempt(bringBack(earlier.draft))}>
            Undo {earlier.action}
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
            {isNamed(draft) && (
              <button
                title="Replace this draft by the present code and settings"
                onClick={() => attempt(save(draft))}
              >
                Save here
              </button>
            )}
            <button onClick={() => remove(draft)}>Delete</button>
            <FirstLines fragment={draft.fragment} program={draft.program} />
            <span className="muted">
              {new Date(draft.savedAt).toLocaleString(undefined, {
                dateStyle: 'medium',
                timeStyle: 'medium',
              })}
              {draft.id === presentDraft()?.id && ' · open here'}
            </span>
          </li>
        ))}
      </ul>
    </div>
  );
}
