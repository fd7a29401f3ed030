import { useEffect, useRef, type ReactNode } from 'react';
import { CommandButton } from '../../viewer/commands/CommandButton';
import { useCommands } from '../../viewer/commands/registry';
import { useSize } from '../../viewer/useSize';
import { Explained, type Selection } from '../explain/Explained';
import { problemsOf, useRun } from '../run/state';
import { useDocument } from '../store';
import { closeDetails, growDetails, showDetails, usePanes, type DetailsTab } from './panes';
import { Outputs, Problems, Times } from './Reports';
import './details.css';

/** The tabs under the editor. They take room only while one is open. */
export function Details({ selection }: { selection?: Selection }): ReactNode {
  const tab = usePanes((state) => state.tab);
  const selected = useDocument(({ view }) => view.selected);
  const problemCount = useRun(problemsOf).length;
  const titles: Record<DetailsTab, string> = {
    texel: selected ? (selection?.explanation.title ?? `Texel (${selected.x}, ${selected.y})`) : 'Selection',
    problems: problemCount ? `Problems (${problemCount})` : 'Problems',
    verdict: 'Outputs',
    timing: 'Timing',
  };
  const ids = Object.keys(titles) as DetailsTab[];
  useCommands([
    {
      group: 'Go to',
      title: 'Next tab of details',
      keys: ['T'],
      run: () => showDetails(ids[(ids.indexOf(tab!) + 1) % ids.length]),
    },
    ...ids.map((id) => ({
      group: 'Go to' as const,
      title: `Details: ${titles[id]}`,
      run: () => showDetails(id),
    })),
  ]);
  return (
    <section className={tab ? 'details open' : 'details'} aria-label="Details">
      <div className="bar">
        <div className="tabs" role="tablist">
          {ids.map((id) => (
            <button key={id} role="tab" aria-selected={id === tab} onClick={() => showDetails(id)}>
              <span className={id === 'problems' && problemCount ? 'count' : undefined}>{titles[id]}</span>
            </button>
          ))}
        </div>
        {tab && <CommandButton group="Go to" title="Close the details" icon="close" run={closeDetails} />}
      </div>
      {tab && (
        <Body title={titles[tab]}>
          {tab === 'texel' && (selection ? <Explained selection={selection} /> : <FirstSteps />)}
          {tab === 'problems' && <Problems />}
          {tab === 'verdict' && <Outputs />}
          {tab === 'timing' && <Times />}
        </Body>
      )}
    </section>
  );
}

function Body({ title, children }: { title: string; children: ReactNode }): ReactNode {
  const content = useRef<HTMLDivElement>(null);
  const height = useSize(content)?.height ?? 0;
  useEffect(() => growDetails(height), [height]);
  return (
    <div className="details-body" role="tabpanel" aria-label={title} tabIndex={0}>
      <div ref={content}>{children}</div>
    </div>
  );
}

function FirstSteps(): ReactNode {
  return (
    <ul className="first-steps">
      <li>
        <b>Click a texel</b>, or anything else in a panel, and this tab shows how it gets its value.
      </li>
      <li>
        <b>Scroll to zoom</b> and drag to pan. Close up, each texel shows its number.
      </li>
      <li>
        <b>Edit the code.</b> It runs as you type, and the verdict at the top says whether it is still right.
      </li>
      <li>
        <b>Drop a file</b> on the page to run on your own data. It stays on this machine.
      </li>
    </ul>
  );
}
