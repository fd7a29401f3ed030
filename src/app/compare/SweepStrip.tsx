import { useMemo, type CSSProperties, type ReactNode } from 'react';
import { formatError } from '../../core/metrics/difference';
import { formatParam, type ParamValue } from '../../core/params';
import { counted, formatDuration } from '../../core/text';
import { errorKindsFor, errorUnit } from '../../viewer/compare/choices';
import { Thumbnail } from '../../viewer/compare/Thumbnail';
import { useMemory } from '../../viewer/compare/useMemory';
import type { Shown } from '../../viewer/labView';
import { Plot, type Point } from '../../viewer/Plot';
import { actions } from '../actions';
import { useDocument } from '../store';
import type { Sweep } from './runSweep';

interface Props {
  sweep: Sweep;
  shown: Shown;
  /** What the baseline is, in words. */
  against: string;
  current?: ParamValue;
}

/** A picture for each value, over plots of its error and its time. */
export function SweepStrip({ sweep: { name, steps, baseline }, shown, against, current }: Props): ReactNode {
  const memory = useMemory(shown.gpu.device);
  const camera = useDocument(({ view }) => view.camera);
  const { gpu } = shown;
  const stage = useMemo(() => ({ gpu, memory, baseline }), [gpu, memory, baseline]);
  const unit = errorUnit(baseline.panel, errorKindsFor(baseline.panel)[0]);
  const failed = steps.find(({ failure }) => failure);
  return (
    <>
      <div className="sweep" style={{ '--steps': steps.length } as CSSProperties}>
        <div className="strip">
          {steps.map(({ value, picture, ran, failure, metrics }, index) => (
            <button
              key={index}
              aria-label={`Apply ${name} = ${formatParam(value)}`}
              disabled={!ran}
              aria-pressed={value === current}
              title={
                failure ?? (metrics && `${counted(metrics.differing, 'texel differs', 'texels differ')}`)
              }
              onClick={() => actions.setParams({ [name]: value })}
            >
              <span className="thumbnail">
                {picture ? (
                  <Thumbnail {...stage} slot={`step ${index}`} picture={picture} camera={camera} />
                ) : (
                  failure && (ran ? 'no picture' : 'refused')
                )}
              </span>
              {typeof value === 'number' ? Number(value.toPrecision(7)) : formatParam(value)}
            </button>
          ))}
        </div>
        <Measure
          label={`Mean error against ${against}${unit && `, in ${unit}`}`}
          values={steps.map(({ metrics }) => metrics?.mean)}
          format={formatError}
        />
        <Measure
          label="Time"
          values={steps.map(({ microseconds }) => microseconds)}
          format={formatDuration}
        />
      </div>
      {failed && (
        <p className="caveat">
          At {formatParam(failed.value)}: {failed.failure}
        </p>
      )}
    </>
  );
}

/** A line from zero up, with each point's value under it. */
function Measure({
  label,
  values,
  format,
}: {
  label: string;
  values: (number | undefined)[];
  format: (value: number) => string;
}): ReactNode {
  const highest = Math.max(...values.map((value) => value ?? 0)) || 1;
  const points = values.map((value, index): Point => [index + 0.5, value ?? NaN]);
  return (
    <div className="plot" role="group" aria-label={label}>
      <span className="muted">{label}</span>
      <Plot
        label={`${label}, as a line`}
        x={{ from: 0, to: values.length }}
        y={{ from: 0, to: highest }}
        series={[
          { points, style: 'line' },
          { points, style: 'dots' },
        ]}
      />
      <ol>
        {values.map((value, index) => (
          <li key={index}>{value === undefined ? '–' : format(value)}</li>
        ))}
      </ol>
    </div>
  );
}
