import type { ReactNode } from 'react';
import './views.css';

interface Props {
  /** The drawing is this many units a side. */
  side: number;
  label: string;
  caption: ReactNode;
  children: ReactNode;
}

/** A square drawing that fills its panel, above a caption. */
export function Diagram({ side, label, caption, children }: Props): ReactNode {
  return (
    <div className="diagram">
      <svg role="img" aria-label={label} viewBox={`0 0 ${side} ${side}`}>
        {children}
      </svg>
      <p>{caption}</p>
    </div>
  );
}
