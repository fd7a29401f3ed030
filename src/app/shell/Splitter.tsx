import { useState, type ReactNode } from 'react';
import { clamp } from '../../core/numbers';
import { ARROWS } from '../../viewer/arrowKeys';
import './workbench.css';

interface Props {
  /** The CSS variable that sizes the pane. */
  variable: string;
  axis: 'x' | 'y';
  label: string;
}

const KEY_PIXELS = 24;

/** The left or top edge of its parent, which it resizes. */
export function Splitter({ variable, axis, label }: Props): ReactNode {
  const [percent, setPercent] = useState(33);
  function resize(handle: HTMLElement, size: (pane: DOMRect) => number): void {
    const room = axis === 'x' ? innerWidth : innerHeight;
    const share = clamp((100 * size(handle.parentElement!.getBoundingClientRect())) / room, 8, 70);
    document.documentElement.style.setProperty(variable, `${share}${axis === 'x' ? 'vw' : 'vh'}`);
    setPercent(Math.round(share));
  }
  return (
    <div
      className={`splitter ${axis}`}
      role="separator"
      aria-label={label}
      aria-orientation={axis === 'x' ? 'vertical' : 'horizontal'}
      aria-valuenow={percent}
      tabIndex={0}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={({ currentTarget, pointerId, clientX, clientY }) => {
        if (currentTarget.hasPointerCapture(pointerId))
          resize(currentTarget, (pane) => (axis === 'x' ? pane.right - clientX : pane.bottom - clientY));
      }}
      onKeyDown={({ currentTarget, key }) => {
        const step = ARROWS[key]?.[axis === 'x' ? 0 : 1];
        if (step)
          resize(currentTarget, (pane) => (axis === 'x' ? pane.width : pane.height) - step * KEY_PIXELS);
      }}
    />
  );
}
