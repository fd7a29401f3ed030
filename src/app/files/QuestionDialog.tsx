import { useCallback, useEffect, useRef, type ReactNode } from 'react';

import { Dialog } from '../../viewer/Dialog';
import { useLatest } from '../../viewer/useLatest';
import { paintPreview } from './paintPreview';
import type { Answer, Question } from './questions';
import './question.css';

interface Props {
  question: Question<unknown>;
  reply: (value?: unknown) => void;
}

/** Asks where a file goes, or what its values mean. */
export default function QuestionDialog({
  question: { title, text, answers, others = [], othersLabel = 'Another convention' },
  reply,
}: Props): ReactNode {
  const hasPictures = answers.some(({ picture }) => picture);
  return (
    <Dialog title={title} className={hasPictures ? 'question pictured' : 'question'} onClose={() => reply()}>
      <p>{text}</p>
      <ul>
        {answers.map((answer, index) => (
          <li key={answer.label}>
            <button data-first={index === 0 ? '' : undefined} onClick={() => reply(answer.value)}>
              <strong>{answer.label}</strong>
              {answer.detail && <span>{answer.detail}</span>}
              {answer.picture && <Pictured {...answer.picture} />}
            </button>
          </li>
        ))}
      </ul>
      <footer>
        {others.length > 0 && (
          <select
            aria-label={othersLabel}
            value=""
            onChange={({ target }) => reply(others[Number(target.value)].value)}
          >
            <option value="">{othersLabel}…</option>
            {others.map(({ label }, index) => (
              <option key={label} value={index}>
                {label}
              </option>
            ))}
          </select>
        )}
        <button onClick={() => reply()}>Cancel</button>
      </footer>
    </Dialog>
  );
}

function Pictured({ kind, nearIsOne, preview: pending }: NonNullable<Answer<unknown>['picture']>): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const preview = useLatest(useCallback(() => pending, [pending]));
  useEffect(
    () => preview && paintPreview(canvas.current!, preview, kind, nearIsOne),
    [preview, kind, nearIsOne],
  );

  return (
    <>
      <canvas ref={canvas} width={16} height={9} />
      <span className="typical">{preview ? preview.summary : 'Reading…'}</span>
    </>
  );
}
