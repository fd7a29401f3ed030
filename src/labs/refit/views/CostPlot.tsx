import { useCallback, useRef, type ReactNode } from 'react';
import { clamp } from '../../../core/numbers';
import { readField } from '../../../engine/readback';
import type { ViewProps } from '../../../viewer/labView';
import { useLatest } from '../../../viewer/useLatest';
import { useSize } from '../../../viewer/useSize';
import type { RefitParams } from '../params';
import type { Costs } from './builder';
import { sceneOf } from './state';
import { useCosts } from './useBuilder';

/** Sixteenths, coarse to fine, so that a slow plot has its shape early. */
const TIMES = [0, 16, 8, 4, 12, 2, 6, 10, 14, 1, 3, 5, 7, 9, 11, 13, 15].map((step) => step / 16);
/** The plot marks where the refitted tree first costs this much more than a rebuilt one. */
const WORSE = 1.5;
const MARGIN = { left: 36, right: 10, top: 10, bottom: 18 };

const short = (cost: number) =>
  cost < 100 ? cost.toFixed(1) : cost < 1e4 ? cost.toFixed(0) : cost.toExponential(0);

function timeOfWorse(costs: Costs[]): number | undefined {
  const ratios = costs.map(({ refitted, rebuilt }) => refitted / rebuilt);
  const after = ratios.findIndex((ratio) => ratio >= WORSE);
  if (after <= 0) return after === 0 ? 0 : undefined;
  const share = (WORSE - ratios[after - 1]) / (ratios[after] - ratios[after - 1]);
  return costs[after - 1].time + share * (costs[after].time - costs[after - 1].time);
}

/** The cost of the given tree, refitted, beside that of a tree built for each time. The dot is the GPU's `sahCost`. */
export default function CostPlot({ shown, actions }: ViewProps<RefitParams>): ReactNode {
  const { time } = shown.job.params;
  const costs = useCosts(sceneOf(shown.job), TIMES);
  const stage = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(stage) ?? { width: 100, height: 100 };
  const now = useLatest(
    useCallback(
      async () => ({ time, cost: (await readField(shown.gpu.device, shown.field('out_sahCost')!)).data[0] }),
      [shown, time],
    ),
  );

  const top = Math.max(1, ...costs.flatMap(({ refitted, rebuilt }) => [refitted, rebuilt]));
  const x = (at: number) => MARGIN.left + at * (width - MARGIN.left - MARGIN.right);
  const y = (cost: number) =>
    height - MARGIN.bottom - (Math.min(cost, top) / top) * (height - MARGIN.top - MARGIN.bottom);
  const line = (tree: 'refitted' | 'rebuilt') => (
    <polyline className={tree} points={costs.map((each) => `${x(each.time)},${y(each[tree])}`).join(' ')} />
  );
  const worse = timeOfWorse(costs);
  const summary = worse === undefined ? `Under ${WORSE}× rebuilt` : `${WORSE}× from time ${worse.toFixed(2)}`;

  return (
    <div className="refit-view refit-plot">
      <div className="refit-stage" ref={stage}>
        <svg
          role="img"
          aria-label={`SAH cost over time, refitted against rebuilt. ${summary}`}
          onClick={({ clientX, currentTarget }) => {
            const share = (clientX - currentTarget.getBoundingClientRect().left - x(0)) / (x(1) - x(0));
            actions.setParams({ time: Number(clamp(share, 0, 1).toFixed(3)) });
          }}
        >
          {worse !== undefined && (
            <rect x={x(worse)} y={y(top)} width={x(1) - x(worse)} height={y(0) - y(top)} />
          )}
          <path className="axes" d={`M${x(0)},${y(top)}V${y(0)}H${x(1)}`} />
          {[0, top].map((cost) => (
            <text key={cost} x={x(0) - 4} y={y(cost) + 4} textAnchor="end">
              {cost ? short(cost) : 0}
            </text>
          ))}
          <text x={x(0.5)} y={height - 5} textAnchor="middle">
            {costs.length < TIMES.length ? `Building, ${costs.length} of ${TIMES.length}` : summary}
          </text>
          <text x={x(1)} y={height - 5} textAnchor="end">
            1
          </text>
          {line('rebuilt')}
          {line('refitted')}
          {now && now.cost >= 0 && <circle cx={x(now.time)} cy={y(now.cost)} r={3.5} />}
        </svg>
      </div>
      <div className="legend">
        <span className="swatch">
          <i className="refitted" /> refitted, now {now ? short(now.cost) : '…'}
        </span>
        <span className="swatch">
          <i className="rebuilt" /> rebuilt
        </span>
      </div>
    </div>
  );
}
