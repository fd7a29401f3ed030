import type { ReactNode } from 'react';
import { usePointer } from '../../viewer/pointer';
import { actions } from '../actions';
import { useRun } from '../run/state';
import { useDocument } from '../store';

export function StatusBar(): ReactNode {
  const gpu = useRun((state) => state.gpu);
  const moved = useDocument(({ view }) => view.camera !== undefined);
  const { texel, scale } = usePointer();
  return (
    <footer className="status-bar">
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
      {moved && (
        <button className="link" onClick={() => actions.setView({ camera: undefined })}>
          Fit pictures
        </button>
      )}
    </footer>
  );
}
