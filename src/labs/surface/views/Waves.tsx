import type { ReactNode } from 'react';
import { Pager } from '../../../viewer/grids/Pager';
import { reveal } from '../../../viewer/grids/reveal';
import type { ViewProps } from '../../../viewer/labView';
import type { SampleParams } from '../params';
import { laneColumns } from '../sample/explain';
import { isActive, waveOf, type Wave } from '../sample/reference';
import './surface.css';

const PAGE_LANES = 512;
const ROLES = { leader: 'L', agrees: '', disagrees: '≠', off: '' };

/** The lanes around the selected one, in their waves. */
export default function Waves({ shown, view, actions }: ViewProps<SampleParams>): ReactNode {
  const task = shown.job;
  const { params, inputs } = task;
  const [lanes] = inputs.coords.shape;
  const columns = laneColumns(inputs);
  const selected = Math.min(lanes - 1, view.selected ? view.selected.y * columns + view.selected.x : 0);
  const select = (lane: number) => actions.select({ x: lane % columns, y: Math.floor(lane / columns) });
  const first = selected - (selected % PAGE_LANES);
  const waves = Array.from(
    { length: Math.ceil(Math.min(PAGE_LANES, lanes - first) / params.waveSize) },
    (_, index) => waveOf(task, first + index * params.waveSize),
  );

  const roleOf = ({ leader, dissenters }: Wave, lane: number): keyof typeof ROLES =>
    !isActive(inputs, lane)
      ? 'off'
      : lane === leader
        ? 'leader'
        : dissenters.includes(lane)
          ? 'disagrees'
          : 'agrees';
  const outcome = ({ leader, dissenters: { length } }: Wave) =>
    leader < 0
      ? 'all off'
      : length === 0
        ? 'one fetch'
        : params.originalQuirks
          ? `${length} misled`
          : 'each fetches';

  return (
    <div className="waves">
      <div className="waves-key">
        <Pager
          noun="lane"
          value={selected}
          first={0}
          last={lanes - 1}
          stride={PAGE_LANES}
          onChange={select}
        />
        {Object.entries(ROLES).map(([role, sign]) => (
          <span key={role}>
            <i className={`lane ${role}`}>{sign}</i> {role}
          </span>
        ))}
      </div>
      {waves.map((wave) => (
        <div
          key={wave.first}
          className="wave"
          role="group"
          aria-label={`Wave ${wave.first / params.waveSize}`}
        >
          <small>
            {wave.first / params.waveSize}: {outcome(wave)}
          </small>
          {Array.from({ length: wave.end - wave.first }, (_, offset) => {
            const lane = wave.first + offset;
            const role = roleOf(wave, lane);
            return (
              <i
                key={lane}
                ref={lane === selected ? reveal : undefined}
                className={`lane ${role}`}
                aria-current={lane === selected}
                title={`Lane ${lane}: ${role}`}
                onClick={() => select(lane)}
              >
                {ROLES[role]}
              </i>
            );
          })}
        </div>
      ))}
    </div>
  );
}
