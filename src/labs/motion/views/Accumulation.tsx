import { useMemo, useState, type ReactNode } from 'react';
import { clamp } from '../../../core/numbers';
import type { Meaning, PicturePanel } from '../../../core/panels';
import { omit } from '../../../core/records';
import { CommandButton } from '../../../viewer/commands/CommandButton';
import { useCommands } from '../../../viewer/commands/registry';
import type { Shown, ViewProps } from '../../../viewer/labView';
import { LOOP_FRAMES } from '../temporal/scene';
import { LANES } from './accumulator';
import { Inner } from './Inner';
import { usePlayback } from './usePlayback';

const TITLES = { none: 'No dilation', plain: '3×3', current: 'Current kernel' };
const COLOUR: Meaning = { kind: 'colour', channels: [0, 1, 2], white: 1, label: 'RGB' };
const ERROR: Meaning = { kind: 'scalar', unit: 'from the truth', range: [0, 0.5] };

function panelsOf(truth: boolean): PicturePanel[] {
  const panel = (id: string, title: string, field: string, meaning: Meaning) => ({
    id,
    title,
    field,
    meaning,
    space: 'scene',
  });
  return [
    ...LANES.map((lane) =>
      panel(
        `colour:${lane}`,
        truth ? 'Truth' : TITLES[lane],
        truth ? 'scene truth' : `${lane} colour`,
        COLOUR,
      ),
    ),
    ...LANES.map((lane) => panel(`error:${lane}`, `${TITLES[lane]}: error`, `${lane} error`, ERROR)),
  ];
}

/** A moving scene through a temporal accumulation, with three kinds of motion vectors. */
export default function Accumulation({ shown, view, actions }: ViewProps): ReactNode {
  const asked = view.lab?.frame;
  const pausedAt = typeof asked === 'number' ? clamp(Math.round(asked), 0, LOOP_FRAMES - 1) : undefined;
  const { accumulator, frame, errors, failure } = usePlayback(shown, pausedAt);
  const [truth, setTruth] = useState(false);
  const panels = useMemo(() => panelsOf(truth), [truth]);
  const { gpu, job } = shown;
  const played = useMemo((): Shown | undefined => {
    if (!accumulator || frame === undefined) return undefined;
    return { gpu, job, field: (name) => accumulator.output(...(name.split(' ') as [string, string])) };
  }, [gpu, job, accumulator, frame]);
  const pauseAt = (at?: number) =>
    actions.setView({ lab: { ...omit(view.lab ?? {}, 'frame'), ...(at !== undefined && { frame: at }) } });
  useCommands([
    { group: 'This lab', title: 'Show or hide the truth', keys: ['Q'], run: () => setTruth(!truth) },
  ]);
  const best = errors && Math.min(...errors);

  return (
    <div className="temporal">
      <div className="view-bar temporal-bar">
        <CommandButton
          group="This lab"
          title={pausedAt === undefined ? 'Pause' : 'Play'}
          keys={['P']}
          run={() => pauseAt(pausedAt === undefined ? (frame ?? 0) : undefined)}
        />
        <input
          type="range"
          aria-label="Frame"
          max={LOOP_FRAMES - 1}
          value={pausedAt ?? frame ?? 0}
          onChange={({ target }) => pauseAt(target.valueAsNumber)}
        />
        <span className="muted">frame {frame ?? 0}</span>
        <label>
          <input type="checkbox" checked={truth} onChange={({ target }) => setTruth(target.checked)} /> Show
          the truth
        </label>
      </div>
      {failure && (
        <p className="empty" role="alert">
          {failure}
        </p>
      )}
      {!failure && !played && <p className="empty">Playing the first frames…</p>}
      {!failure && played && <Inner shown={played} panels={panels} view={view} actions={actions} />}
      {!failure && errors && (
        <ul className="temporal-scores" aria-label="Error against the truth">
          {LANES.map((lane, index) => (
            <li key={lane} className={errors[index] === best ? 'best' : undefined}>
              {TITLES[lane]} <b>{(-20 * Math.log10(errors[index])).toFixed(1)} dB</b>
              <span className="muted">RMS {errors[index].toFixed(3)}</span>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
