import type { ReactNode } from 'react';
import { Icon } from '../../viewer/Icon';
import { dismissNotice, useNotice } from '../notices';
import './notice.css';

export function Notice(): ReactNode {
  const notice = useNotice((state) => state.notice);
  return (
    <div aria-live="polite">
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
