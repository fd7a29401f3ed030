import { createRoot } from 'react-dom/client';
import { Dialog } from '../viewer/Dialog';
import './copyByHand.css';

/** Has a root of its own, so that it works from any view of the page. */
export function showToCopy(subject: string, text: string, note?: string): void {
  const host = document.body.appendChild(document.createElement('div'));
  const root = createRoot(host);
  const close = () => {
    root.unmount();
    host.remove();
  };
  root.render(
    <Dialog title="Copy it by hand" onClose={close}>
      <div className="copy-by-hand">
        <p>
          The browser did not let the page use the clipboard. Press Ctrl+C or ⌘C to copy this.
          {note && ` ${note}`}
        </p>
        <textarea
          ref={(area) => area?.setAttribute('autofocus', '')}
          aria-label={subject}
          readOnly
          value={text}
          onFocus={({ target }) => target.select()}
        />
      </div>
    </Dialog>,
  );
}
