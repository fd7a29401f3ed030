import type { ReactNode } from 'react';
import { Icon } from '../../viewer/Icon';
import { CompilerProgress } from '../languages/CompilerProgress';
import { dismissNotice, offerUndo, useNotice } from '../notices';
import { travel } from '../store';
import './notice.css';

export function Notice(): ReactNode {
  const { notice, loss } = useNotice();
  return (
    <div className="notices" aria-live="polite">
      <CompilerProgress />
      {loss && (
        <div className="loss" role="group" aria-label="What was replaced">
          <span>{loss.text}</span>
          <button aria-label="Undo that" onClick={() => travel('undo')}>
            <Icon name="undo" /> Undo
          </button>
          <button className="icon" aria-label="Hide this" onClick={() => offerUndo(undefined)}>
            <Icon name="close" />
          </button>
        </div>
      )}
      {notice && (
        <div className={`notice ${notice.tone}`} role={notice.tone === 'error' ? 'alert' : undefined}>
          <Icon name={notice.tone === 'error' ? 'warning' : 'check'} />
          <span>{notice.text}</span>
          <button className="icon" aria-label="Dismiss" onClick={dismissNotice}>
            <Icon name="close" />
          </button>
        </div>
      )}
    </div>
  );
}
