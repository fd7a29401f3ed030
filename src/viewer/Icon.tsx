import type { ReactNode } from 'react';

/** Strokes on a 16 × 16 grid. */
const PATHS = {
  sidebar: 'M2 3h12v10H2zM6 3v10',
  pictures: 'M2 3h12v10H2zM2 11l3.5-3.5L9 11l2-2 3 3M10.5 6v.1',
  code: 'M2.5 3.5h6M5 6.5h8.5M5 9.5h6M2.5 12.5h3',
  chevron: 'M6 4l4 4-4 4',
  enlarge: 'M9.5 2.5h4v4M6.5 13.5h-4v-4M13.5 2.5 9 7M2.5 13.5 7 9',
  shrink: 'M13 7H9V3M3 9h4v4M9 7l4.5-4.5M7 9l-4.5 4.5',
  undo: 'M5.5 3 2.5 6l3 3M2.5 6h7a3.5 3.5 0 0 1 0 7H7',
  redo: 'M10.5 3l3 3-3 3M13.5 6h-7a3.5 3.5 0 0 0 0 7H9',
  reset: 'M3 3v3.5h3.5M3.3 6.3A5 5 0 1 1 3.4 10',
  close: 'M4 4l8 8M12 4l-8 8',
  check: 'M3 8.5l3.5 3.5L13 4.5',
  warning: 'M8 2.5 14 13H2zM8 6.5v3M8 11.2v.1',
  search: 'M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M10.5 10.5 14 14',
  help: 'M5 5.5a3 3 0 1 1 4.5 2.6Q8 9 8 10.5M8 13.5v.1',
  gallery: 'M2.5 2.5h4v4h-4zM9.5 2.5h4v4h-4zM2.5 9.5h4v4h-4zM9.5 9.5h4v4h-4z',
  embed: 'M5.5 4 1.5 8l4 4M10.5 4l4 4-4 4',
  open: 'M2 13V3h4l1.5 2H14v8z',
  link: 'M6.5 9.5l3-3M7.5 4.5l1-1a2.8 2.8 0 0 1 4 4l-1 1M8.5 11.5l-1 1a2.8 2.8 0 0 1-4-4l1-1',
  save: 'M8 2.5v8M4.5 7 8 10.5 11.5 7M3 13.5h10',
  resume: 'M3 3v10M6.5 3v10L13.5 8z',
  resumeBack: 'M13 3v10M9.5 3v10L2.5 8z',
  stepOver: 'M2.5 8.5a5.7 5.7 0 0 1 11-1.5M13.5 3.5V7H10M8 11.5a1 1 0 1 0 0 2 1 1 0 0 0 0-2',
  stepBack: 'M13.5 8.5a5.7 5.7 0 0 0-11-1.5M2.5 3.5V7H6M8 11.5a1 1 0 1 0 0 2 1 1 0 0 0 0-2',
  stepInto: 'M8 1.5v7M5 5.5l3 3 3-3M8 12a1 1 0 1 0 0 2 1 1 0 0 0 0-2',
  stepOut: 'M8 9V2M5 5l3-3 3 3M8 12a1 1 0 1 0 0 2 1 1 0 0 0 0-2',
  nextBarrier: 'M4 2v7M2 7l2 2 2-2M12 2v7M10 7l2 2 2-2M2 13h12',
  lastBarrier: 'M4 14V7M2 9l2-2 2 2M12 14V7M10 9l2-2 2 2M2 3h12',
  stop: 'M3.5 3.5h9v9h-9z',
  drafts: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M8 5v3l2 1.5',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): ReactNode {
  return (
    <svg className="glyph" viewBox="0 0 16 16" aria-hidden>
      <path d={PATHS[name]} />
    </svg>
  );
}
