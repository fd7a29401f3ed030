import { createElement, useEffect, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { forkTarget, labsInPageOrder, labTitles } from '../../labs';
import { CommandButton, tooltip } from '../../viewer/commands/CommandButton';
import { useCommands } from '../../viewer/commands/registry';
import { Guard } from '../../viewer/Guard';
import { Icon } from '../../viewer/Icon';
import { lazyPart } from '../../viewer/lazyPart';
import { openLab } from '../actions';
import { copyLink } from '../address/links';
import { ExportButton } from '../files/ExportButton';
import { OpenButton } from '../files/OpenButton';
import { attempt } from '../notices';
import { useRun } from '../run/state';
import { timeline, travel, useDocument } from '../store';
import { useNarrow } from './layout';
import { usePanes } from './panes';
import { Verdict } from './Verdict';
import './header.css';

const SHEETS = {
  gallery: lazyPart(() => import('./sheets/Gallery')),
  palette: lazyPart(() => import('./sheets/Palette')),
  'list of keys': lazyPart(() => import('./sheets/KeySheet')),
  'embed code': lazyPart(() => import('../embed/EmbedSheet')),
};

export function Header(): ReactNode {
  const canUndo = useStore(timeline, ({ pastStates }) => pastStates.length > 0);
  const canRedo = useStore(timeline, ({ futureStates }) => futureStates.length > 0);
  const open = usePanes(({ dialog }) => dialog);
  const narrow = useNarrow();
  // Letters typed while the palette loaded would be taken for commands, or land in the code.
  const drawn = useRun((state) => state.drawn);
  useEffect(() => void (drawn && SHEETS.palette.preload()), [drawn]);
  const onClose = () => usePanes.setState(({ dialog }) => ({ dialog: dialog === open ? undefined : dialog }));
  const opens = (name: typeof open) => ({
    group: 'Go to' as const,
    'aria-haspopup': 'dialog' as const,
    run: () => usePanes.setState({ dialog: name === open ? undefined : name }),
  });
  return (
    <header className="top-bar">
      <h1>
        <img src="icon.svg" alt="" /> <span>Texelscope</span>
      </h1>
      <CommandButton {...opens('gallery')} title="Gallery" keys={['G']} hint="Every preset, in pictures">
        <Icon name="gallery" /> <span className="label">Gallery</span>
      </CommandButton>
      <Labs />
      {!narrow && <Verdict />}
      <div className="tools">
        <CommandButton
          {...opens('palette')}
          title="Command palette"
          hint="Find a command, a preset or a control"
          keys={['Mod+K']}
          icon="search"
          anywhere
        />
        <CommandButton {...opens('list of keys')} title="Keys" keys={['?']} icon="help" />
        <CommandButton
          group="Work"
          title="Undo"
          keys={['Mod+Z']}
          icon="undo"
          disabled={!canUndo}
          run={() => travel('undo')}
        />
        <CommandButton
          group="Work"
          title="Redo"
          keys={['Mod+Shift+Z', 'Mod+Y']}
          icon="redo"
          disabled={!canRedo}
          run={() => travel('redo')}
        />
      </div>
      <div className="tools sharing">
        <OpenButton>
          <Icon name="open" /> <span className="label">Open file</span>
        </OpenButton>
        <ExportButton />
        <CommandButton
          {...opens('embed code')}
          group="Work"
          title="Copy embed code"
          keys={['Shift+C']}
          icon="embed"
        />
        <CommandButton
          group="Work"
          title="Copy link"
          keys={['C']}
          className="primary"
          run={() => attempt(copyLink())}
        >
          <Icon name="link" /> <span className="label">Copy link</span>
        </CommandButton>
      </div>
      {open && (
        <Guard key={open} subject={`The ${open}`} loading={null}>
          {createElement(SHEETS[open], { onClose })}
        </Guard>
      )}
    </header>
  );
}

function Labs(): ReactNode {
  const current = useDocument(({ work }) => work.lab);
  const labs = labsInPageOrder.map((id) => ({
    id,
    group: 'Go to' as const,
    title: id === forkTarget ? labTitles[id] : `${labTitles[id]} lab`,
    keys: [String(Object.keys(labTitles).indexOf(id) + 1)],
    run: () => id === current || attempt(openLab(id)),
  }));
  useCommands(labs);
  return (
    <nav aria-label="Labs">
      <title>{`${labTitles[current]} · Texelscope`}</title>
      {labs.map(({ id, title, keys, run }) => (
        <a
          key={id}
          href={`#/${id}`}
          title={tooltip(title, keys)}
          aria-current={id === current ? 'page' : undefined}
          onClick={(event) => {
            if (event.ctrlKey || event.metaKey || event.shiftKey) return;
            event.preventDefault();
            run();
          }}
        >
          {labTitles[id]}
        </a>
      ))}
    </nav>
  );
}
