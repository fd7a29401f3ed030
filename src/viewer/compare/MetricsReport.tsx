import type { ReactNode } from 'react';
import { formatError, formatPsnr, type Metrics } from '../../core/metrics/difference';
import { counted } from '../../core/text';
import { CommandButton } from '../commands/CommandButton';

interface Props {
  metrics: Metrics;
  unit: string;
  /** What the texel at an index is, such as "node 17". */
  nameOf: (texel: number) => string;
  onJump: (texel: number) => void;
  children?: ReactNode;
}

export function MetricsReport({ metrics, unit, nameOf, onJump, children }: Props): ReactNode {
  const { total, differing, bitsOnly, unbounded, max, mean, peak, worst, histogram } = metrics;
  const figures = [
    ['Differing', `${differing.toLocaleString('en')} of ${counted(total, 'texel')}`],
    ['Maximum', `${formatError(max)} ${unit}`],
    ['Mean', `${formatError(mean)} ${unit}`],
    ['PSNR', `${formatPsnr(metrics)}, peak ${formatError(peak)}`],
    worst !== undefined && ['Worst', nameOf(worst)],
    unbounded > 0 && ['Left out', `${unbounded.toLocaleString('en')} with NaN, ∞ or a sentinel, drawn as +∞`],
    bitsOnly > 0 && ['Bits only', `${bitsOnly.toLocaleString('en')} with signed zeros or NaN payloads`],
  ].filter((figure) => figure !== false);
  return (
    <div className="metrics">
      <dl>
        {figures.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {histogram.length > 0 && <Histogram bins={histogram} unit={unit} />}
      {worst !== undefined && (
        <CommandButton group="Compare" title="Go to worst" keys={['Shift+J']} run={() => onJump(worst)} />
      )}
      {children}
    </div>
  );
}

/** Both axes are logarithmic, so that one stray texel shows beside a million small errors. */
function Histogram({ bins, unit }: { bins: Metrics['histogram']; unit: string }): ReactNode {
  const [low, high] = [bins[0].exponent, bins.at(-1)!.exponent + 1];
  const tallest = Math.log1p(Math.max(...bins.map(({ count }) => count)));
  const edge = (exponent: number) => formatError(2 ** exponent);
  return (
    <div className="histogram">
      <svg
        role="img"
        aria-label="Histogram of errors"
        viewBox={`${low} 0 ${high - low} 1`}
        preserveAspectRatio="none"
      >
        {bins.map(({ exponent, count }) => {
          const height = Math.log1p(count) / tallest;
          return (
            <rect key={exponent} x={exponent + 0.06} y={1 - height} width={0.88} height={height}>
              <title>{`${counted(count, 'texel')} from ${edge(exponent)} up to ${edge(exponent + 1)} ${unit}`}</title>
            </rect>
          );
        })}
      </svg>
      <p>
        <span>{edge(low)}</span>
        <span>texels by error, log–log</span>
        <span>{edge(high)}</span>
      </p>
    </div>
  );
}
