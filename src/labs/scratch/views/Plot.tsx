import { useCallback, useMemo, useState, type KeyboardEvent, type ReactNode } from 'react';
import { describeType, valueAt, type Field } from '../../../core/field';
import { clamp } from '../../../core/numbers';
import { formatElement, formatNumber } from '../../../core/text';
import { readField } from '../../../engine/readback';
import { ARROWS } from '../../../viewer/arrowKeys';
import type { Shown, ViewProps } from '../../../viewer/labView';
import { Plot, type Point } from '../../../viewer/Plot';
import { useLatest } from '../../../viewer/useLatest';
import './plot.css';

const MOST_BARS = 512;

/** The outputs that are lists, as bars. */
export default function Lists({ shown }: ViewProps): ReactNode {
  const lists = Object.entries(shown.job.outputs).filter(([, { shape }]) => shape.length === 1);
  return (
    <div className="plots">
      {lists.map(([name]) => (
        <Bars key={name} shown={shown} name={`out_${name}`} />
      ))}
    </div>
  );
}

/** A bar that stands for several elements reaches from the least of them to the greatest, and to 0. */
function outline(field: Field): { points: Point[]; low: number; high: number } {
  const { length } = field.data;
  const bars = Math.min(length, MOST_BARS);
  const [lows, highs] = [new Float64Array(bars), new Float64Array(bars)];
  for (let index = 0; index < length; index++) {
    const [bar, value] = [Math.floor((index * bars) / length), valueAt(field, index)];
    if (!Number.isFinite(value)) continue;
    lows[bar] = Math.min(lows[bar], value);
    highs[bar] = Math.max(highs[bar], value);
  }
  const [low, high] = [Math.min(0, ...lows), Math.max(0, ...highs)];
  const edge = (levels: Float64Array) =>
    [...levels].flatMap((level, bar) => [bar, bar + 1].map((side): Point => [(side * length) / bars, level]));
  return { points: [...edge(highs), ...edge(lows).reverse()], low, high };
}

function Bars({ shown, name }: { shown: Shown; name: string }): ReactNode {
  const field = useLatest(useCallback(() => readField(shown.gpu.device, shown.field(name)!), [shown, name]));
  const drawn = useMemo(() => field && outline(field), [field]);
  const [pointed, setPointed] = useState<number>();
  if (!field || !drawn) return null;
  const { length } = field.data;
  const index = pointed === undefined ? -1 : clamp(pointed, 0, length - 1);
  const step = ({ key, shiftKey }: KeyboardEvent) => {
    const across = ARROWS[key]?.[0];
    if (across) setPointed(index + across * (shiftKey ? 10 : 1));
  };
  const range = `${formatNumber(drawn.low)} to ${formatNumber(drawn.high)}`;
  return (
    <>
      <Plot
        label={`${name}, from ${range}. Left and right read its elements`}
        x={{ from: 0, to: length }}
        y={{ from: drawn.low, to: drawn.high }}
        series={[{ points: drawn.points, style: 'area' }]}
        onHover={(at) => setPointed(at && Math.floor(at))}
        tabIndex={0}
        onKeyDown={step}
      />
      <p>
        {index >= 0
          ? `${name}[${index}] = ${formatElement(field, index)}`
          : `${name}: ${describeType(field)}, from ${range}`}
      </p>
    </>
  );
}
