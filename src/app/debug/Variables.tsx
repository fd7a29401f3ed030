import { useState, type ReactNode } from 'react';
import type { Outcome, Step } from '../../engine/probes/trace/lane';
import { restOfStatement, stepOver } from '../../engine/probes/trace/moves';
import { ownOutcomes } from '../../engine/probes/trace/report';
import type { Variable } from '../../engine/probes/trace/sites';
import { Icon } from '../../viewer/Icon';
import { revealInEditor } from '../shell/panes';
import { globalsOf, localsAt, readAll, stackAt } from './scope';
import type { Stop } from './session';
import { isTemporary } from './temporaries';
import { ValueTree } from './ValueTree';

interface Props {
  stop: Stop;
  /** The variable that is shown across the lanes. */
  across?: string;
  onAcross: (name: string) => void;
}

/** What the present line gives, the variables before it runs, and the calls that led to it. */
export function Variables({ stop: { lane, index }, across, onAcross }: Props): ReactNode {
  const stack = stackAt(lane, index);
  // The choice of a caller lasts until the next move.
  const [chosen, setChosen] = useState<{ at: Step; caller: Step }>();
  const step = chosen?.at === stack[0] ? chosen.caller : stack[0];
  const last = lane.steps[restOfStatement(lane, index).at(-1)!];
  const results = last.site.kind === 'enter' ? [] : ownOutcomes(lane, last);
  const earlier = stepOver(lane, index, -1);
  const locals = localsAt(step).toReversed();
  const temporaries = locals.filter(({ name }) => isTemporary(name));

  const rowOf = ({ name, value, location }: Outcome, before?: Outcome, action?: ReactNode) => {
    const label = name ?? (last.site.kind === 'return' ? 'returns' : last.site.word);
    return value ? (
      <ValueTree key={label} name={label} value={value} before={before?.value}>
        {action}
      </ValueTree>
    ) : (
      <li key={label} className="value-pointer">
        <span className="value-name">{label}</span> &{location!.name}
      </li>
    );
  };
  const rowsOf = (variables: Variable[]) =>
    readAll(lane, variables, step.frame, index).map((outcome) =>
      rowOf(
        outcome,
        lane.read(outcome.variable!, step.frame, earlier),
        step === stack[0] && (
          <button
            className="icon"
            aria-label={`Show ${outcome.name} across the lanes`}
            title="Show across the lanes"
            aria-pressed={across === outcome.name}
            onClick={() => onAcross(outcome.name!)}
          >
            <Icon name="gallery" />
          </button>
        ),
      ),
    );

  return (
    <div className="debug-variables" tabIndex={0}>
      <h3>Line {stack[0].site.place.line} gives</h3>
      <ul aria-label="Result of this line" className="debug-result">
        {results.map((outcome) => rowOf(outcome))}
        {results.length === 0 && (
          <li className="value-pointer muted">
            {last.site.kind === 'enter' ? `starts ${last.site.fn}` : 'no value'}
          </li>
        )}
      </ul>
      <h3>In {step.site.fn}, before it runs</h3>
      <ul aria-label="Variables">{rowsOf(locals.filter(({ name }) => !isTemporary(name)))}</ul>
      {temporaries.length > 0 && (
        <details>
          <summary>The compiler's own variables</summary>
          <ul aria-label="Temporaries">{rowsOf(temporaries)}</ul>
        </details>
      )}
      {globalsOf(lane).length > 0 && (
        <details>
          <summary>Uniforms, constants and private variables</summary>
          <ul aria-label="Module variables">{rowsOf(globalsOf(lane))}</ul>
        </details>
      )}
      <h3>Call stack</h3>
      <ul aria-label="Call stack">
        {stack.map((caller) => (
          <li key={caller.frame.depth}>
            <button
              className="debug-frame"
              aria-current={caller === step}
              onClick={() => {
                setChosen({ at: stack[0], caller });
                revealInEditor(caller.site.place);
              }}
            >
              {caller.site.fn}{' '}
              <span className="muted">
                {caller.site.place.file.split('/').at(-1)}:{caller.site.place.line}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
