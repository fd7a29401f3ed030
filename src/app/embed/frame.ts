import { currentClock } from '../run/transport';
import type { Choice } from './choice';

/** In CSS pixels. An article is about 700 wide; on a phone, the panels stack. */
const ARTICLE = { panelRow: 280, panelsARow: 2, controlsARow: 4 };
const PHONE = { panelRow: 250, panelsARow: 1, controlsARow: 2 };
const PHONE_WIDTH = 540;
const CONTROL_ROW = 56;
const TRANSPORT = 32;
const FOOTER = 36;

function heightFor(
  { panels, controls }: Choice,
  { panelRow, panelsARow, controlsARow }: typeof ARTICLE,
): number {
  const panelRows = Math.ceil((panels.length || 3) / panelsARow);
  return (
    Math.max(ARTICLE.panelRow, panelRow * panelRows) +
    CONTROL_ROW * Math.ceil(controls.length / controlsARow) +
    (currentClock() ? TRANSPORT : 0) +
    FOOTER
  );
}

/** A frame cannot grow to fit without a script in the article, so its height steps up on a phone by CSS alone. */
export function frameStyle(choice: Choice, colorScheme: string): Record<string, string> {
  const [least, most] = [heightFor(choice, ARTICLE), heightFor(choice, PHONE)];
  return {
    border: '0',
    height: `clamp(${least}px, (${PHONE_WIDTH}px - 100vw) * 99, ${most}px)`,
    colorScheme,
  };
}

/** The browser does the escaping. The attributes give a size too, for publishers that strip styles. */
export function frameHtml(src: string, title: string, choice: Choice, colorScheme: string): string {
  const frame = document.createElement('iframe');
  Object.assign(frame, { src, title, width: '100%', height: heightFor(choice, ARTICLE), loading: 'lazy' });
  Object.assign(frame.style, frameStyle(choice, colorScheme));
  return frame.outerHTML;
}
