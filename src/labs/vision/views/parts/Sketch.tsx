import type { ReactNode } from 'react';
import './views.css';

interface Props {
  /** Path data by role, which sets the colour. */
  paths: Partial<Record<'found' | 'lost' | 'outline', string>>;
  /** One line that says what is drawn. */
  note?: ReactNode;
}

/** Lines over a picture, each with a dark edge so that it shows on any grey. */
export function Sketch({ paths, note }: Props): ReactNode {
  return (
    <>
      <svg className="sketch" aria-hidden>
        <path className="edge" d={Object.values(paths).join('')} />
        {Object.entries(paths).map(([role, data]) => (
          <path key={role} className={role} d={data} />
        ))}
      </svg>
      {note && <span className="sketch-note">{note}</span>}
    </>
  );
}
