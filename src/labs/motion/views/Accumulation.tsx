import { useCallback, useMemo, useRef, type ReactNode } from 'react';
import type { Meaning, PicturePanel } from '../../../core/panels';
import { useCommands } from '../../../viewer/commands/registry';
import type { Shown, ViewProps } from '../../../viewer/labView';
import { useGpuWork, type GpuWork } from '../../../viewer/useGpuWork';
import { useLatest } from '../../../viewer/useLatest';
import { accumulationClock } from '../temporal/frames';
import { Accumulator, LANES } from './accumulator';
import { Inner } from './Inner';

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
  const { gpu, job } = shown;
  const { frame } = accumulationClock(view);
  const playing = Boolean(view.playing);
  const accumulator = useRef<Accumulator>(undefined);
  const work = useCallback<GpuWork<Shown>>(
    async (runners, signal) => {
      const made = (accumulator.current ??= new Accumulator(runners));
      await made.reach(job, frame, playing, signal);
      return { gpu, job, field: (name) => made.output(...(name.split(' ') as [string, string])) };
    },
    [gpu, job, frame, playing],
  );
  const { result: played, failure } = useGpuWork(shown, work);
  const errors = useLatest(useCallback(async () => played && accumulator.current!.readErrors(), [played]));
  const truth = view.lab?.truth === true;
  const setTruth = (show: boolean) => actions.setView({ lab: { ...view.lab, truth: show } });
  const panels = useMemo(() => panelsOf(truth), [truth]);
  useCommands([
    { group: 'This lab', title: 'Show or hide the truth', keys: ['Q'], run: () => setTruth(!truth) },
  ]);
  const best = errors && Math.min(...errors);

  return (
    <div className="temporal">
      <div className="view-bar">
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
