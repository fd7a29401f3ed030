import { useCallback, type ReactNode } from 'react';
import { InputError } from '../../../core/errors';
import type { Field } from '../../../core/field';
import { memo } from '../../../core/memo';
import { formatError } from '../../../core/metrics/difference';
import type { Meaning, PicturePanel } from '../../../core/panels';
import type { Runners } from '../../../engine/runners';
import { isPicture } from '../../../viewer/compare/sides';
import type { Shown, ViewProps } from '../../../viewer/labView';
import { useGpuWork } from '../../../viewer/useGpuWork';
import { Inner } from './Inner';
import { reproject } from './reproject';

const panelsOf = memo(({ shape, data }: Field): PicturePanel[] => {
  // Frames from 8-bit and 16-bit files hold their stored values.
  const whites = data.every(Number.isInteger) ? [1, 255, 65535] : [];
  const white = whites.find((full) => data.every((value) => value <= full)) ?? 1;
  const colour: Meaning = {
    kind: 'colour',
    channels: shape[2] >= 3 ? [0, 1, 2] : [0, 0, 0],
    white,
    label: 'as stored',
  };
  const special = { value: -1, label: 'no history' };
  const residual: Meaning = { kind: 'scalar', unit: 'RMS', range: [0, white / 4], special };
  const rows: [string, string, string, Meaning][] = [
    ['frame:previous', 'Previous frame', 'in_previousFrame', colour],
    ['frame:moved', 'Reprojected', 'out_reprojected', colour],
    ['frame:current', 'This frame', 'in_frame', colour],
    ['residual:unmoved', 'Residual with no motion', 'out_unmoved', residual],
    ['residual:moved', 'Residual', 'out_residual', residual],
  ];
  return rows.map(([id, title, field, meaning]) => ({ id, title, field, meaning, space: 'frames' }));
});

/** The user's previous frame, moved along the kernel's vectors and set against this one. */
export default function Reprojection({ shown, ...props }: ViewProps): ReactNode {
  const { result, failure } = useGpuWork(
    shown,
    useCallback(
      async (runners: Runners) => {
        const { frame, previousFrame } = shown.job.inputs;
        if (!frame || !previousFrame)
          throw new InputError(
            'Open this frame and the previous one under Inputs, with the depth and object motion of this frame.',
          );
        const { run, ...sizes } = await reproject(runners.get(), { frame, previousFrame }, () =>
          shown.field('out_motion')!,
        );
        const moved: Shown = { ...shown, field: (name) => run.fields.find(name) ?? shown.field(name) };
        const { lab, params } = shown.job;
        const vectors = lab
          .panels({ ...shown.job, params: { ...params, show: 'kernel' } })
          .filter(isPicture)
          .filter(({ id }) => id === 'motion');
        return { moved, panels: [...panelsOf(frame), ...vectors], ...sizes };
      },
      [shown],
    ),
  );
  if (!result) return <p className="empty">{failure}</p>;
  return (
    <div className="temporal">
      <Inner {...props} shown={result.moved} panels={result.panels} />
      <ul className="temporal-scores" aria-label="Residuals">
        <li>
          With no motion <b>RMS {formatError(result.unmoved)}</b>
        </li>
        <li>
          Along the vectors <b>RMS {formatError(result.residual)}</b>
        </li>
      </ul>
    </div>
  );
}
