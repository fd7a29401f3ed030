import { useEffect, type ReactNode, type SyntheticEvent } from 'react';
import type { Document } from '../../core/document';
import { labTitles } from '../../labs';
import { placePanels } from '../../viewer/arrange';
import { useCommands } from '../../viewer/commands/registry';
import { flipCommand } from '../../viewer/compare/flip';
import { wholeLink } from '../address/links';
import { Control } from '../controls/Control';
import { useShownParams } from '../controls/Parameters';
import { useLab } from '../labs';
import { notify } from '../notices';
import { failureOf, useRun } from '../run/state';
import { currentClock } from '../run/transport';
import { listenForKeys } from '../shell/keys';
import { Notice } from '../shell/Notice';
import { Pictures, useSideA } from '../shell/Pictures';
import { Verdict } from '../shell/Verdict';
import { currentDocument, setDocument, useDocument } from '../store';
import { withoutChoice, type Choice } from './choice';
import '../controls/controls.css';
import './embed.css';

/** A live figure for someone's article. It fills its frame, and leaves scrolling to the article. */
export function Embed({ choice, opened }: { choice: Choice; opened: Document }): ReactNode {
  const { work, view } = useDocument();
  const failure = useRun(failureOf)?.message;
  const sideA = useSideA();
  const ran = sideA.a !== undefined;
  const controls = useShownParams(useLab(), work.a).filter(({ name }) => choice.controls.includes(name));
  const changed = work.a !== opened.a || view !== opened.view;
  useCommands([{ ...flipCommand, disabled: !work.b }]);
  useEffect(listenForKeys, []);
  useEffect(leaveWheelToArticle, []);
  useEffect(() => (ran ? reportStrays(choice) : undefined), [ran, choice]);

  return (
    <main className="embed">
      <title>{`${labTitles[work.lab]} · Texelscope`}</title>
      <Pictures {...sideA} only={choice.panels} />
      {failure && (
        <p className="failure" role="alert">
          {failure}
        </p>
      )}
      {controls.length > 0 && (
        <div className="controls">
          {controls.map((state) => (
            <Control key={state.name} state={state} given={work.a.params[state.name]} />
          ))}
        </div>
      )}
      <footer>
        <Verdict />
        <span className="hint muted">Ctrl + scroll to zoom</span>
        {changed && (
          <button className="link" onClick={() => setDocument(opened)}>
            Reset
          </button>
        )}
        <OpenLink fragment={() => wholeLink(currentDocument())} />
      </footer>
      <Notice />
    </main>
  );
}

/** To the full lab. `fragment` gives what the reader has made of the figure, and is asked only when it is needed. */
export function OpenLink({ fragment }: { fragment?: () => string }): ReactNode {
  const update = ({ currentTarget }: SyntheticEvent<HTMLAnchorElement>) => {
    if (fragment) currentTarget.hash = fragment();
  };
  return (
    <a
      href={withoutChoice(location.hash)}
      target="_blank"
      rel="noreferrer"
      onFocus={update}
      onPointerDown={update}
      onClick={update}
    >
      <img src="icon.svg" alt="" /> Open in Texelscope
    </a>
  );
}

/** A pinch on a trackpad comes as a wheel with Ctrl held, so it still zooms. */
function leaveWheelToArticle(): () => void {
  const hold = (event: WheelEvent) => event.ctrlKey || event.metaKey || event.stopPropagation();
  addEventListener('wheel', hold, { capture: true, passive: true });
  return () => removeEventListener('wheel', hold, { capture: true });
}

/** The keys can be typed by hand, so a name that the lab does not have is told with those that it has. */
function reportStrays({ panels, controls }: Choice): void {
  const { a, b } = useRun.getState();
  // A figure may ask for `play`, which its transport has.
  const kinds = [
    { kind: 'panel', asked: panels, known: placePanels(a!, b).map(({ panel }) => panel.id) },
    {
      kind: 'parameter',
      asked: controls.filter((name) => name !== 'play' || !currentClock()),
      known: Object.keys(a!.job.lab.params),
    },
  ];
  for (const { kind, asked, known } of kinds) {
    const stray = asked.find((name) => !known.includes(name));
    if (stray) notify(`There is no ${kind} "${stray}"; there are ${known.join(', ')}`, 'error');
  }
}
