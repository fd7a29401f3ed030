import { useCallback, useMemo, type ReactNode } from 'react';
import { valueAt, type Field } from '../../core/field';
import type { Meaning } from '../../core/panels';
import { plainMeaning } from '../../core/plainMeaning';
import { textIn } from '../../core/sources';
import { counted, formatBits, formatValue } from '../../core/text';
import { runWatch, type Grid, type Watched } from '../../engine/probes/watch';
import { placeIn } from '../../core/problems';
import type { Runner } from '../../engine/runner';
import { Icon } from '../../viewer/Icon';
import type { Shown } from '../../viewer/labView';
import { revealInEditor } from '../shell/panes';
import { useDocument } from '../store';
import { HostPicture, spaceOf } from './HostPicture';
import { choosePass, followWatch, removeWatch, type ActiveWatch } from './state';
import { useProbe } from './useProbe';
import { inWgsl } from './watchInSource';

type Recorded = NonNullable<Watched['recorded']>;

const COUNTS: Meaning = { kind: 'scalar', unit: 'times', special: { value: 0, label: 'never' } };

/** One expression: a picture of its last value in each invocation, and every value that it had in the selected one. */
export function WatchPanel({ shown, watch }: { shown: Shown; watch: ActiveWatch }): ReactNode {
  const { job } = shown;
  const selected = useDocument(({ view }) => view.selected);
  const probe = useCallback(
    async (runner: Runner) => {
      const followed = followWatch(watch, textIn(job.sources, watch.file));
      const choose = ({ output }: Grid) => (selected?.space === spaceOf(job, output) ? selected : undefined);
      return followed && runWatch(runner, ...(await inWgsl(job, followed)), choose);
    },
    [job, watch, selected],
  );
  const { result, failure, busy } = useProbe(shown, probe);
  const { recorded, passes = [] } = result ?? {};
  const expression = watch.source.slice(watch.start, watch.end).replace(/\s+/g, ' ');
  const place = placeIn(watch.file, watch.source, watch.start);
  const meaning = useMemo(
    () => recorded && plainMeaning(recorded.values.shape[2], largest(recorded.values) || 1),
    [recorded],
  );
  const space = spaceOf(job, recorded?.grid.output);
  return (
    <section className="probe" aria-label={`Watch ${expression}`} aria-busy={busy}>
      {recorded && (
        <HostPicture
          shown={shown}
          title={expression}
          field={recorded.values}
          meaning={meaning!}
          space={space}
        />
      )}
      {recorded?.counts.data.includes(0) && (
        <HostPicture
          shown={shown}
          title="Times evaluated"
          field={recorded.counts}
          meaning={COUNTS}
          space={space}
        />
      )}
      <div className="probe-notes">
        <header>
          <button className="link" onClick={() => revealInEditor(place)}>
            Line {place.line}
          </button>
          <code>{result?.type}</code>
          {passes.length > 1 && (
            <select
              aria-label="Pass"
              value={recorded?.pass}
              onChange={({ target }) => choosePass(watch.id, target.value)}
            >
              {passes.map((pass) => (
                <option key={pass}>{pass}</option>
              ))}
            </select>
          )}
          <button
            className="icon"
            aria-label={`Stop watching ${expression}`}
            title="Stop watching"
            onClick={() => removeWatch(watch.id)}
          >
            <Icon name="close" />
          </button>
        </header>
        <div className="probe-text" tabIndex={0}>
          {recorded ? (
            <Trace {...recorded} />
          ) : (
            <p>
              <code>{expression}</code>
              {failure
                ? `: ${failure}`
                : !result
                  ? ' is being recorded…'
                  : result.constant
                    ? ` is the constant ${result.constant}`
                    : ' is never evaluated with these parameters'}
            </p>
          )}
        </div>
      </div>
    </section>
  );
}

function largest(field: Field): number {
  let most = 0;
  for (let index = 0; index < field.data.length; index++) {
    const value = valueAt(field, index);
    if (value > most && value < Infinity) most = value;
  }
  return most;
}

function Trace({ trace, pass }: Recorded): ReactNode {
  if (!trace)
    return <p>Each texel is an invocation of {pass}, with its last value. Click one to list them all.</p>;
  const { invocation, count, values } = trace;
  const [listed, components] = values.shape;
  const each = (turn: number, format: typeof formatValue) =>
    Array.from({ length: components }, (_, part) => format(values, turn * components + part)).join(', ');
  return (
    <>
      <p>
        Invocation ({invocation.join(', ')}) of {pass}: {counted(count, 'value')}
        {listed < count && `, of which the first ${listed}`}
      </p>
      <ol aria-label="Values in order">
        {Array.from({ length: listed }, (_, turn) => (
          <li key={turn} title={each(turn, formatBits)}>
            {each(turn, formatValue)}
          </li>
        ))}
      </ol>
    </>
  );
}
