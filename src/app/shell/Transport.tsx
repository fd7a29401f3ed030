import type { ReactNode } from 'react';
import { CommandButton } from '../../viewer/commands/CommandButton';
import { currentClock, seek, setPlaying, usePlaying } from '../run/transport';
import { useDocument } from '../store';
import './transport.css';

/** A long clock shows this much of itself at first, and more as it plays. */
const FRAMES_IN_VIEW = 600;

/** Plays, pauses and scrubs any lab that moves with time. */
export function Transport(): ReactNode {
  useDocument();
  const playing = usePlaying();
  const clock = currentClock();
  if (!clock) return null;
  const { frame, frames, label } = clock;
  const last = Math.min(frames - 1, FRAMES_IN_VIEW * Math.max(1, Math.ceil(frame / FRAMES_IN_VIEW)));
  return (
    <div className="view-bar transport" role="group" aria-label="Transport">
      <CommandButton
        group="This lab"
        title={playing ? 'Pause' : 'Play'}
        keys={['P']}
        run={() => setPlaying(!playing)}
      />
      <input
        type="range"
        aria-label="Scrub"
        aria-valuetext={label}
        max={last}
        value={frame}
        onChange={({ target }) => {
          const to = target.valueAsNumber;
          setPlaying(false);
          seek(to);
        }}
      />
      <span className="muted">{label}</span>
    </div>
  );
}
