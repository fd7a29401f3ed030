import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { labTitles } from '../../labs';
import { Icon } from '../../viewer/Icon';
import { openLab } from '../actions';
import { copyLink } from '../address';
import { ExportButton } from '../files/ExportButton';
import { OpenButton } from '../files/OpenButton';
import { attempt } from '../notices';
import { timeline, travel, useDocument } from '../store';
import { Verdict } from './Verdict';

export function Header(): ReactNode {
  const current = useDocument(({ work }) => work.lab);
  const canUndo = useStore(timeline, ({ pastStates }) => pastStates.length > 0);
  const canRedo = useStore(timeline, ({ futureStates }) => futureStates.length > 0);
  return (
    <header className="header">
      <title>{`${labTitles[current]} · Texelscope`}</title>
      <h1>
        <img src="icon.svg" alt="" /> Texelscope
      </h1>
      <nav aria-label="Labs">
        {Object.entries(labTitles).map(([id, title]) => (
          <a
            key={id}
            href={`#/${id}`}
            aria-current={id === current ? 'page' : undefined}
            onClick={(event) => {
              if (event.ctrlKey || event.metaKey || event.shiftKey) return;
              event.preventDefault();
              if (id !== current) attempt(openLab(id));
            }}
          >
            {title}
          </a>
        ))}
      </nav>
      <Verdict />
      <div className="tools">
        <button
          className="icon"
          aria-label="Undo"
          title="Undo (Ctrl+Z)"
          disabled={!canUndo}
          onClick={() => travel('undo')}
        >
          <Icon name="undo" />
        </button>
        <button
          className="icon"
          aria-label="Redo"
          title="Redo (Ctrl+Shift+Z)"
          disabled={!canRedo}
          onClick={() => travel('redo')}
        >
          <Icon name="redo" />
        </button>
        <OpenButton>Open file</OpenButton>
        <ExportButton />
        <button className="primary" onClick={() => attempt(copyLink())}>
          Copy link
        </button>
      </div>
    </header>
  );
}
