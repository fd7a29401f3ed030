import { useCallback, useMemo, useState, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react';
import { describeType, valueAt, type Field } from '../../../core/field';
import { clamp } from '../../../core/numbers';
import { formatElement, formatNumber } from '../../../core/text';
import { readField } from '../../../engine/readback';
import { ARROWS } from '../../../viewer/arrowKeys';
import type { Shown, ViewProps } from '../../../viewer/labView';
import { useLatest } from '../../../viewer/useLatest';
import Clock from './Clock';
import './plot.css';

const MOST_BARS = 512;

/** The outputs that are lists, as bars. */
export default function Plot(props: ViewProps): ReactNode {
  const { shown } = props;
  const lists = Object.entries(shown.job.outputs).filter(([, { shape }]) => shape.length === 1);
  return (
    <div className="plots">
      <Clock {...props} />
      {lists.map(([name]) => (
        <Bars key={name} shown={shown} name={`out_${name}`} />
      ))}
    </div>
  );
}

/** A bar that stands for several elements reaches from the least of them to the greatest, and to 0. */
function outline(field: Field): { path: string; bars: number; low: number; high: number } {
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
  const y = (value: number) => (high - value) / (high - low || 1);
  return {
    path: [...lows].map((least, bar) => `M${bar} ${y(least)}V${y(highs[bar])}h1V${y(least)}z`).join(''),
    bars,
    low,
    high,
  };
}

function Bars({ shown, name }: { shown: Shown; name: string }): ReactNode {
  const field = useLatest(useCallback(() => readField(shown.gpu.device, shown.field(name)!), [shown, name]));
  const drawn = useMemo(() => field && outline(field), [field]);
  const [pointed, setPointed] = useState<number>();
  if (!field || !drawn) return null;
  const { length } = field.data;
  const index = pointed === undefined ? -1 : clamp(pointed, 0, length - 1);
  const point = ({ clientX, currentTarget }: PointerEvent) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    setPointed(Math.floor(((clientX - left) / width) * length));
  };
  const step = ({ key, shiftKey }: KeyboardEvent) => {
    const across = ARROWS[key]?.[0];
    if (across) setPointed(index + across * (shiftKey ? 10 : 1));
  };
  const range = `${formatNumber(drawn.low)} to ${formatNumber(drawn.high)}`;
  return (
    <>
      <svg
        role="img"
        aria-label={`${name}, from ${range}. Left and right read its elements`}
        viewBox={`0 0 ${drawn.bars} 1`}
        preserveAspectRatio="none"
        onPointerMove={point}
        onPointerLeave={() => setPointed(undefined)}
        tabIndex={0}
        onKeyDown={step}
      >
        <path d={drawn.path} />
      </svg>
      <p>
        {index >= 0
          ? `${name}[${index}] = ${formatElement(field, index)}`
          : `${name}: ${describeType(field)}, from ${range}`}
      </p>
    </>
  );
}
