import { useEffect, useState, type ReactNode } from 'react';
import { Guard } from '../../viewer/Guard';
import { lazyPart } from '../../viewer/lazyPart';
import { pasteOnPage } from '../shader/paste';
import { useQuestion } from './questions';
import { useReading } from './reading';
import { startOpeningDrop } from './startOpening';

const QuestionDialog = lazyPart(() => import('./QuestionDialog'));

/** Takes what is dropped or pasted anywhere on the page, shows how their reading goes, and asks what they leave unclear. */
export function DropZone(): ReactNode {
  const [dragging, setDragging] = useState(false);
  const { doing, share, cancel } = useReading();
  const { question, reply } = useQuestion();

  useEffect(() => {
    const listening = new AbortController();
    const on = (type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void) =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          event.preventDefault();
          event.stopPropagation();
          handle(event);
        },
        { capture: true, signal: listening.signal },
      );
    on('dragover', () => setDragging(true));
    on('dragleave', ({ relatedTarget }) => setDragging(relatedTarget !== null));
    on('drop', ({ dataTransfer, target }) => {
      setDragging(false);
      const input =
        target instanceof Element ? target.closest<HTMLElement>('[data-input]')?.dataset.input : undefined;
      startOpeningDrop(dataTransfer!, input);
    });
    addEventListener('paste', pasteOnPage, { signal: listening.signal });
    return () => listening.abort();
  }, []);

  return (
    <>
      {dragging && <div className="drop-zone">Drop to open. The file stays on this computer.</div>}
      {question && reply && (
        <Guard subject="The question" loading={null}>
          <QuestionDialog key={question.title} question={question} reply={reply} />
        </Guard>
      )}
      {doing && (
        <div className="notice reading">
          <span>{doing}</span>
          <progress aria-label={doing} value={share} />
          <button onClick={cancel}>Cancel</button>
        </div>
      )}
    </>
  );
}
