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
/** A list this short, such as a reduction's one result, is easier to read as numbers. */
const MOST_NUMBERS = 4;

/** The outputs that are lists, as bars or numbers. */
export default function Lists({ shown }: ViewProps): ReactNode {
  const lists = Object.entries(shown.job.outputs).filter(([, { shape }]) => shape.length === 1);
  return (
    <div className="plots">
      {lists.map(([name]) => (
        <List key={name} shown={shown} name={name} />
      ))}
    </div>
  );
}

/** A bar that stands for several elements reaches from the least of them to the greatest, and to 0. */
function outline(field: Field): { points: Point[]; low: number; high: number; range: string } {
  const { length } = field.data;
  const bars = Math.min(length, MOST_BARS);
  const [lows, highs] = [new Float64Array(bars), new Float64Array(bars)];
  let [least, greatest, notFinite] = [Infinity, -Infinity, 0];
  for (let index = 0; index < length; index++) {
    const [bar, value] = [Math.floor((index * bars) / length), valueAt(field, index)];
    if (!Number.isFinite(value)) {
      notFinite++;
      continue;
    }
    least = Math.min(least, value);
    greatest = Math.max(greatest, value);
    lows[bar] = Math.min(lows[bar], value);
    highs[bar] = Math.max(highs[bar], value);
  }
  const [low, high] = [Math.min(0, least), Math.max(0, greatest)];
  const edge = (levels: Float64Array) =>
    [...levels].flatMap((level, bar) => [bar, bar + 1].map((side): Point => [(side * length) / bars, level]));
  const range = [
    ...(notFinite < length ? [`from ${formatNumber(least)} to ${formatNumber(greatest)}`] : []),
    ...(notFinite > 0 ? [`${notFinite.toLocaleString('en')} NaN or infinite`] : []),
  ].join(', ');
  return { points: [...edge(highs), ...edge(lows).reverse()], low, high, range };
}

function List({ shown, name }: { shown: Shown; name: string }): ReactNode {
  const field = useLatest(
    useCallback(() => readField(shown.gpu.device, shown.field(`out_${name}`)!), [shown, name]),
  );
  if (!field) return null;
  if (field.data.length > MOST_NUMBERS) return <Bars field={field} name={name} />;
  return Array.from({ length: field.data.length }, (_, index) => (
    <p key={index} className="number">
      {name}[{index}] = {formatElement(field, index)}
    </p>
  ));
}

function Bars({ field, name }: { field: Field; name: string }): ReactNode {
  const drawn = useMemo(() => outline(field), [field]);
  const [pointed, setPointed] = useState<number>();
  const { length } = field.data;
  const index = pointed === undefined ? -1 : clamp(pointed, 0, length - 1);
  const step = ({ key, shiftKey }: KeyboardEvent) => {
    const across = ARROWS[key]?.[0];
    if (across) setPointed(index + across * (shiftKey ? 10 : 1));
  };
  return (
    <>
      <Plot
        label={`${name}, ${drawn.range}. Left and right read its elements`}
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
          : `${name}: ${describeType(field)}, ${drawn.range}`}
      </p>
    </>
  );
}
