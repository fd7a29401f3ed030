import { useCallback, type ReactNode } from 'react';
import { createField, valueAt, type Field } from '../../../core/field';
import { numberToHalf } from '../../../core/half';
import { LARGEST_F32 } from '../../../core/params';
import { own } from '../../../core/records';
import { formatNumber } from '../../../core/text';
import type { ViewProps } from '../../../viewer/labView';
import { NumberField } from '../../../viewer/NumberField';
import { Plot, type Point } from '../../../viewer/Plot';
import { halfSpacing } from '../half/number';
import { BUILTINS } from '../half/panels';
import type { HalfParams } from '../params';
import { useOwnRuns, type Solve } from './ownRuns';
import './surface.css';

const POINTS = 1025;

const RANGES: Record<string, [number, number]> = {
  'Around 1': [1 - 2 ** -8, 1 + 2 ** -8],
  Subnormals: [0, 2 ** -21],
  'Whole numbers': [2040, 2056],
  Overflow: [65408, 65664],
};

/** What an error is divided by. */
const UNITS: Record<string, (value: number) => number> = {
  absolute: () => 1,
  relative: (value) => Math.abs(value) || 1,
  ULP: halfSpacing,
};

/** Evenly spaced values, as near as `dtype` has them. */
function sweep(dtype: 'f32' | 'f16', from: number, to: number): Field {
  const numbers = Array.from({ length: POINTS }, (_, index) => from + ((to - from) * index) / (POINTS - 1));
  return createField(dtype, [POINTS], dtype === 'f16' ? numbers.map(numberToHalf) : numbers);
}

/** The error of the kernel and of this GPU's built-in, both run over a range. */
export default function ErrorPlot({ shown, view, actions }: ViewProps<HalfParams>): ReactNode {
  const { op } = shown.job.params;
  const typed = [view.lab?.plotFrom, view.lab?.plotTo].map(Number);
  const [from, to] = typed.every(Number.isFinite) ? typed : RANGES['Around 1'];
  const unit = own(UNITS, String(view.lab?.plotUnit)) ? String(view.lab?.plotUnit) : 'absolute';
  const set = (change: object) =>
    actions.setView({ lab: { ...view.lab, plotFrom: from, plotTo: to, ...change } });
  const usable = from < to && Math.max(-from, to) <= LARGEST_F32;

  const { result, failure } = useOwnRuns(
    shown,
    useCallback(
      async (solve: Solve) => {
        const values = sweep(op === 'toHalf' ? 'f32' : 'f16', from, to);
        const [outputs] = await solve([{ params: { op }, inputs: { values } }], ['result', 'builtin']);
        return { values, exact: outputs.result, builtin: outputs.builtin, from, to };
      },
      [op, from, to],
    ),
  );
  const problem = usable ? failure : 'The range must run upwards, between values that an f32 can hold.';
  const differing = result?.exact.data.filter((code, index) => code !== result.builtin.data[index]).length;

  return (
    <div className="error-plot">
      <div className="view-bar plot-controls">
        <select
          aria-label="Range"
          value={Object.keys(RANGES).find((name) => RANGES[name].join() === [from, to].join()) ?? ''}
          onChange={({ target }) =>
            set({ plotFrom: RANGES[target.value][0], plotTo: RANGES[target.value][1] })
          }
        >
          <option value="" hidden>
            Own range
          </option>
          {Object.keys(RANGES).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <NumberField
          label="Plot from"
          value={from}
          format={formatNumber}
          invalid={!usable}
          onCommit={(plotFrom) => set({ plotFrom })}
        />
        <NumberField
          label="Plot to"
          value={to}
          format={formatNumber}
          invalid={!usable}
          onCommit={(plotTo) => set({ plotTo })}
        />
        <select
          aria-label="Unit of error"
          value={unit}
          onChange={({ target }) => set({ plotUnit: target.value })}
        >
          {Object.keys(UNITS).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <span className="swatch">
          <i className="line" />
          kernel
        </span>
        <span className="swatch">
          <i className="other" />
          {BUILTINS[op]}
          {result && !problem && (differing ? ` differs at ${differing} of ${POINTS}` : ' agrees')}
        </span>
      </div>
      {problem ? <p className="empty">{problem}</p> : result && <Curves {...result} scale={UNITS[unit]} />}
    </div>
  );
}

interface CurvesProps extends Record<'values' | 'exact' | 'builtin', Field> {
  from: number;
  to: number;
  scale: (value: number) => number;
}

function Curves({ values, exact, builtin, from, to, scale }: CurvesProps): ReactNode {
  const step = (to - from) / (POINTS - 1);
  const errorsOf = (results: Field) =>
    Array.from(values.data, (_, index): Point => {
      const value = valueAt(values, index);
      return [from + index * step, (valueAt(results, index) - value) / scale(value)];
    });
  const [ofKernel, ofBuiltin] = [errorsOf(exact), errorsOf(builtin)];
  const sizes = [...ofKernel, ...ofBuiltin].map(([, error]) => Math.abs(error));
  const largest = Math.max(0, ...sizes.filter(Number.isFinite));
  const short = (value: number) =>
    value && Math.abs(value) < 0.01 ? value.toExponential(1) : String(Number(value.toPrecision(3)));
  const reach = largest || 1;
  return (
    <Plot
      label={`The largest finite error is ${short(largest)}`}
      x={{ from, to, ticks: [from, (from + to) / 2, to].map((at) => [at, formatNumber(at)]) }}
      y={{
        from: -reach,
        to: reach,
        ticks: (largest ? [-largest, 0, largest] : [0]).map((at) => [at, short(at)]),
      }}
      series={[
        { points: ofKernel, style: 'line' },
        { points: ofBuiltin, style: 'other' },
      ]}
      shaded={ofKernel
        .filter(([, error]) => !Number.isFinite(error))
        .map(([at]) => [at - step / 2, at + step / 2])}
      shadedMeans="shaded: infinite"
    />
  );
}
