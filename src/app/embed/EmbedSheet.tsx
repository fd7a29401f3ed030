import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import type { Document } from '../../core/document';
import type { Shared } from '../../core/share';
import { labTitles } from '../../labs';
import { placePanels, type Placed } from '../../viewer/arrange';
import { isPicture, isResult } from '../../viewer/compare/sides';
import { Dialog } from '../../viewer/Dialog';
import { linkToSend } from '../address/links';
import { copyText } from '../clipboard';
import { useShownParams } from '../controls/Parameters';
import { useLab } from '../labs';
import { attempt } from '../notices';
import { useRun } from '../run/state';
import { currentDocument } from '../store';
import { withChoice, type Choice } from './choice';
import { frameHtml, frameStyle } from './frame';
import './embedSheet.css';

export default function EmbedSheet({ onClose }: { onClose: () => void }): ReactNode {
  const [document] = useState(currentDocument);
  const [shared, setShared] = useState<Shared>();
  const close = useEffectEvent(onClose);
  useEffect(() => {
    const view = { ...document.view, enlarged: undefined, file: undefined };
    attempt(
      linkToSend({ ...document, view }).then(setShared, (error: unknown) => {
        close();
        throw error;
      }),
    );
  }, [document]);
  return shared && <Chooser document={document} shared={shared} onClose={onClose} />;
}

/** Chooses what a figure shows, previews it, and copies the HTML for it. */
function Chooser({
  document: { view, ...work },
  shared,
  onClose,
}: {
  document: Document;
  shared: Shared;
  onClose: () => void;
}): ReactNode {
  const { fragment, held, leftBehind } = shared;
  const [{ a, b }] = useState(useRun.getState);
  // A wipe, a flip or a difference is one figure, with no panels to choose from.
  const placed = a && !(b && (view.compare?.mode ?? 'beside') !== 'beside') ? placePanels(a, b) : [];
  const params = useShownParams(useLab(), work.a);
  const [choice, setChoice] = useState<Choice>({
    panels: view.enlarged ? [view.enlarged] : firstChoice(placed),
    controls: params.flatMap(({ name, spec }) => (spec.kind === 'number' ? [name] : [])).slice(0, 1),
  });
  const [theme, setTheme] = useState('');

  const src = withChoice(location.href.split('#')[0] + fragment, choice);
  const html = frameHtml(src, `Texelscope: ${labTitles[work.lab]}`, choice, theme);

  return (
    <Dialog title="Embed a live figure" onClose={onClose}>
      <div className="embed-sheet">
        <Boxes
          legend="Panels"
          options={placed.map(({ panel }) => [panel.id, panel.title])}
          chosen={choice.panels}
          onChange={(panels) => setChoice({ ...choice, panels })}
        />
        <Boxes
          legend="Controls"
          options={params.map(({ name, spec }) => [name, spec.label])}
          chosen={choice.controls}
          onChange={(controls) => setChoice({ ...choice, controls })}
        />
        {/* A new frame each time, since a new address in the old one would enter this page's history. */}
        <iframe key={src} src={src} title="Preview" style={frameStyle(choice, theme)} />
        {held.length > 0 && <p className="caveat">Readers get your data from {held.join(' and ')}.</p>}
        {leftBehind.length > 0 && (
          <p className="caveat">
            Readers will not have {leftBehind.join(' or ')}, which is too large for a link.
          </p>
        )}
        {/^(127\.0\.0\.1|localhost)$/.test(location.hostname) && (
          <p className="caveat">
            This address works only on your computer. For readers, put the site on any static host and copy
            the code there.
          </p>
        )}
        <footer>
          <select aria-label="Theme" value={theme} onChange={({ target }) => setTheme(target.value)}>
            <option value="">Auto theme</option>
            <option value="light">Light</option>
            <option value="dark">Dark</option>
          </select>
          <input
            type="text"
            aria-label="Embed code"
            readOnly
            value={html}
            onFocus={({ target }) => target.select()}
          />
          <button
            className="primary"
            onClick={() => {
              attempt(copyText('Embed code', html));
              onClose();
            }}
          >
            Copy code
          </button>
        </footer>
      </div>
    </Dialog>
  );
}

/** The two sides of a comparison, or else the first panel and the last result: what goes in and what comes out. */
function firstChoice(placed: Placed[]): string[] {
  const pictures = placed.filter(({ panel }) => isPicture(panel));
  const result = pictures.findLast(({ shown, panel }) => isResult(shown.job, panel)) ?? pictures.at(-1);
  const second = placed[0]?.twin ? placed[1] : result;
  return placed.filter((each) => each === placed[0] || each === second).map(({ panel }) => panel.id);
}

interface BoxesProps {
  legend: string;
  /** Each is a name and a label. */
  options: string[][];
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

function Boxes({ legend, options, chosen, onChange }: BoxesProps): ReactNode {
  if (options.length === 0) return null;
  return (
    <fieldset>
      <legend>{legend}</legend>
      {options.map(([name, label]) => (
        <label key={name}>
          <input
            type="checkbox"
            checked={chosen.includes(name)}
            onChange={({ target }) =>
              onChange(target.checked ? [...chosen, name] : chosen.filter((other) => other !== name))
            }
          />
          {label}
        </label>
      ))}
    </fieldset>
  );
}
