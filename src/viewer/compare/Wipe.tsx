import type { CSSProperties, ReactNode } from 'react';
import { clamp } from '../../core/numbers';
import type { ViewProps } from '../labView';
import { Picture } from '../picture/Picture';
import type { Pair } from './sides';

interface Props extends Omit<ViewProps, 'shown'> {
  pair: Pair;
  flipped: boolean;
  /** The divider's place, as a share of the width. */
  at: number;
  onMove: (at: number) => void;
}

const KEY_STEPS: Record<string, number | undefined> = {
  ArrowLeft: -0.02,
  ArrowRight: 0.02,
  Home: -1,
  End: 1,
};

/** The second picture lies on the first, and is cut off at a divider. Both keep their own values and gestures. */
export function Wipe({ pair, flipped, at: given, onMove, ...props }: Props): ReactNode {
  const at = clamp(given, 0, 1);
  const move = (to: number) => onMove(Number(clamp(to, 0, 1).toFixed(4)));
  return (
    <div className="wipe" style={{ '--wipe': `${100 * at}%` } as CSSProperties}>
      <Picture {...props} {...pair[0]} />
      <Picture {...props} {...pair[1]} />
      <div
        className="divider"
        role="slider"
        aria-label="Wipe"
        aria-valuenow={Math.round(100 * at)}
        tabIndex={0}
        onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
        onPointerMove={({ currentTarget, pointerId, clientX }) => {
          const { left, width } = currentTarget.parentElement!.getBoundingClientRect();
          if (currentTarget.hasPointerCapture(pointerId)) move((clientX - left) / width);
        }}
        onKeyDown={(event) => {
          const step = KEY_STEPS[event.key];
          if (!step) return;
          event.preventDefault();
          move(at + step);
        }}
      >
        <span>{flipped ? 'B ↔ A' : 'A ↔ B'}</span>
      </div>
    </div>
  );
}
