import { useRef, type MouseEvent, type ReactNode, type SVGAttributes } from 'react';
import { clamp } from '../core/numbers';
import { useSize } from './useSize';
import './plot.css';

export type Point = [x: number, y: number];

export interface Series {
  /** A point that is not finite leaves a gap. */
  points: Point[];
  /** `other` is a dashed line in the second colour. An `area` is a closed outline. */
  style: 'line' | 'other' | 'dots' | 'area';
}

interface Axis {
  from: number;
  to: number;
  /** Without them, the axis gets no margin. */
  ticks?: [value: number, text: string][];
}

interface Props extends Pick<SVGAttributes<SVGSVGElement>, 'tabIndex' | 'onKeyDown'> {
  /** What a screen reader says. */
  label: string;
  x: Axis;
  y: Axis;
  series: Series[];
  /** Stretches of x to shade, and what the shading means. */
  shaded?: [from: number, to: number][];
  shadedMeans?: string;
  /** Given the x under the pointer, or nothing when it leaves. */
  onHover?: (x: number | undefined) => void;
  onPick?: (x: number) => void;
}

/** In CSS pixels: the width of a tick's character, the height of a row of ticks, and the room around the curves. */
const CHARACTER = 6.5;
const TICK_ROW = 16;
const EDGE = 6;

/** Curves over two axes. It fills the room that its parent's flex layout gives it. */
export function Plot({
  label,
  x,
  y,
  series,
  shaded = [],
  shadedMeans,
  onHover,
  onPick,
  ...keys
}: Props): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const { width = 0, height = 0 } = useSize(box) ?? {};
  const left = y.ticks ? 2 * EDGE + CHARACTER * Math.max(...y.ticks.map(([, text]) => text.length)) : 0;
  const right = y.ticks ? width - 2 * EDGE : width;
  const bottom = height - EDGE - (x.ticks ? TICK_ROW : 0);
  const shareOf = ({ from, to }: Axis, value: number) => clamp((value - from) / (to - from || 1), 0, 1);
  const across = (value: number) => left + shareOf(x, value) * (right - left);
  const down = (value: number) => bottom - shareOf(y, value) * (bottom - EDGE);
  const valueAt = ({ clientX, currentTarget }: MouseEvent) => {
    const share = (clientX - currentTarget.getBoundingClientRect().left - left) / (right - left);
    return x.from + clamp(share, 0, 1) * (x.to - x.from);
  };

  function pathOf({ points, style }: Series): string {
    const steps = points.map(([atX, atY], index) => {
      if (!Number.isFinite(atY)) return '';
      const place = `${across(atX).toFixed(1)} ${down(atY).toFixed(1)}`;
      if (style === 'dots') return `M${place}h0`;
      return Number.isFinite(points[index - 1]?.[1]) ? `L${place}` : `M${place}`;
    });
    return steps.join('');
  }

  return (
    <div ref={box} className="curves">
      <svg
        {...keys}
        role="img"
        aria-label={label}
        onPointerMove={onHover && ((event) => onHover(valueAt(event)))}
        onPointerLeave={onHover && (() => onHover(undefined))}
        onClick={onPick && ((event) => onPick(valueAt(event)))}
      >
        <path
          className="shaded"
          d={shaded
            .map(([from, to]) => `M${across(from)} ${EDGE}H${across(to)}V${bottom}H${across(from)}z`)
            .join('')}
        />
        {shaded.length > 0 && (
          <text x={right - EDGE} y={TICK_ROW + 2} textAnchor="end">
            {shadedMeans}
          </text>
        )}
        {(y.ticks ?? [[y.from, '']]).map(([value, text]) => (
          <g key={value}>
            <path className="rule" d={`M${left} ${down(value)}H${right}`} />
            <text x={left - EDGE} y={down(value) + 3} textAnchor="end">
              {text}
            </text>
          </g>
        ))}
        {x.ticks?.map(([value, text]) => (
          <text
            key={value}
            x={across(value)}
            y={height - EDGE}
            textAnchor={value === x.from ? 'start' : value === x.to ? 'end' : 'middle'}
          >
            {text}
          </text>
        ))}
        {series.map((each, index) => (
          <path key={index} className={each.style} d={pathOf(each)} />
        ))}
      </svg>
    </div>
  );
}
