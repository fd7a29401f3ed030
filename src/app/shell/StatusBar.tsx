import type { ReactNode } from 'react';
import { CommandButton } from '../../viewer/commands/CommandButton';
import { Icon } from '../../viewer/Icon';
import { usePointer } from '../../viewer/pointer';
import { actions } from '../actions';
import { useRun } from '../run/state';
import { useDocument } from '../store';
import { favour, useLayout } from './layout';
import { closeDetails, showDetails, usePanes } from './panes';

const FAVOURS = [
  { favours: 'pictures', title: 'More room for the pictures', label: 'Pictures', keys: ['Shift+V'] },
  { favours: 'code', title: 'More room for the code', label: 'Code', keys: ['Shift+W'] },
] as const;

export function StatusBar(): ReactNode {
  const gpu = useRun((state) => state.gpu);
  const { favours, controlsHidden } = useLayout();
  const { texel, scale } = usePointer();
  return (
    <footer className="status-bar">
      <CommandButton
        group="Go to"
        title="Show or hide the controls"
        keys={['Shift+H']}
        aria-expanded={!controlsHidden}
        run={() => useLayout.setState({ controlsHidden: !controlsHidden })}
      >
        <Icon name="sidebar" /> {controlsHidden ? 'Show controls' : 'Hide controls'}
      </CommandButton>
      <span className="adapter">
        {gpu?.name}
        {gpu?.software && ' (software)'}
      </span>
      {texel && (
        <span>
          {texel.x}, {texel.y}
        </span>
      )}
      {scale && <span>zoom {Math.round(100 * scale)}%</span>}
      <FitButton />
      {favours === 'pictures' && <DetailsButton />}
      <div className="favours" role="group" aria-label="Layout">
        More room for
        {FAVOURS.map((each) => (
          <CommandButton
            key={each.favours}
            group="Go to"
            title={each.title}
            keys={[...each.keys]}
            aria-label={each.title}
            aria-pressed={favours === each.favours}
            run={() => favour(favours === each.favours ? undefined : each.favours)}
          >
            <Icon name={each.favours} /> {each.label}
          </CommandButton>
        ))}
      </div>
    </footer>
  );
}

export function FitButton(): ReactNode {
  const moved = useDocument(({ view }) => view.camera !== undefined);
  return (
    moved && (
      <button className="link fit" onClick={() => actions.setView({ camera: undefined })}>
        Fit pictures
      </button>
    )
  );
}

/** Raises and lowers the details, where they are a sheet. */
export function DetailsButton(): ReactNode {
  const open = usePanes(({ tab }) => tab !== undefined);
  return (
    <button aria-pressed={open} onClick={() => (open ? closeDetails() : showDetails('texel'))}>
      Details
    </button>
  );
}
