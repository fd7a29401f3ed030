import { useCallback, type ReactNode } from 'react';
import { readField } from '../../../engine/readback';
import type { ViewProps } from '../../../viewer/labView';
import { Plot, type Point } from '../../../viewer/Plot';
import { useLatest } from '../../../viewer/useLatest';
import type { RefitParams } from '../params';
import type { Costs } from './builder';
import { sceneOf } from './state';
import { useCosts } from './useBuilder';

/** Sixteenths, coarse to fine, so that a slow plot has its shape early. */
const TIMES = [0, 16, 8, 4, 12, 2, 6, 10, 14, 1, 3, 5, 7, 9, 11, 13, 15].map((step) => step / 16);
/** The plot marks where the refitted tree first costs this much more than a rebuilt one. */
const WORSE = 1.5;

const short = (cost: number) =>
  cost < 100 ? cost.toFixed(1) : cost < 1e4 ? cost.toFixed(0) : cost.toExponential(0);

function timeOfWorse(costs: Costs[]): number | undefined {
  const ratios = costs.map(({ refitted, rebuilt }) => refitted / rebuilt);
  const after = ratios.findIndex((ratio) => ratio >= WORSE);
  if (after <= 0) return after === 0 ? 0 : undefined;
  const share = (WORSE - ratios[after - 1]) / (ratios[after] - ratios[after - 1]);
  return costs[after - 1].time + share * (costs[after].time - costs[after - 1].time);
}

/** Between the two nearest times that have been built. */
function rebuiltAt(costs: Costs[], time: number): number | undefined {
  const [before, after] = [
    costs.findLast((each) => each.time <= time),
    costs.find((each) => each.time >= time),
  ];
  if (!before || !after) return undefined;
  const share = (time - before.time) / (after.time - before.time || 1);
  return before.rebuilt + share * (after.rebuilt - before.rebuilt);
}

/** The cost of the given tree, refitted, beside that of a tree built for each time. The dot is the GPU's `sahCost`. */
export default function CostPlot({ shown, actions }: ViewProps<RefitParams>): ReactNode {
  const { time } = shown.job.params;
  const costs = useCosts(sceneOf(shown.job), TIMES);
  const now = useLatest(
    useCallback(
      async () => ({ time, cost: (await readField(shown.gpu.device, shown.field('out_sahCost')!)).data[0] }),
      [shown, time],
    ),
  );

  const top = Math.max(1, ...costs.flatMap(({ refitted, rebuilt }) => [refitted, rebuilt]));
  const curveOf = (tree: 'refitted' | 'rebuilt') => costs.map((each): Point => [each.time, each[tree]]);
  const worse = timeOfWorse(costs);
  const rebuilt = rebuiltAt(costs, time);
  const summary = worse === undefined ? `Under ${WORSE}× rebuilt` : `${WORSE}× from time ${worse.toFixed(2)}`;

  return (
    <div className="refit-view refit-plot">
      <Plot
        label={`SAH cost over time, refitted against rebuilt. ${summary}`}
        x={{
          from: 0,
          to: 1,
          ticks: [
            [0.5, costs.length < TIMES.length ? `Building, ${costs.length} of ${TIMES.length}` : summary],
            [1, '1'],
          ],
        }}
        y={{
          from: 0,
          to: top,
          ticks: [
            [0, '0'],
            [top, short(top)],
          ],
        }}
        series={[
          { points: curveOf('rebuilt'), style: 'other' },
          { points: curveOf('refitted'), style: 'line' },
          { points: now && now.cost >= 0 ? [[now.time, now.cost]] : [], style: 'dots' },
        ]}
        shaded={worse === undefined ? [] : [[worse, 1]]}
        onPick={(at) => actions.setParams({ time: Number(at.toFixed(3)) })}
      />
      <div className="legend">
        <span className="swatch">
          <i className="line" /> refitted {now ? short(now.cost) : '…'}
        </span>
        <span className="swatch">
          <i className="other" /> rebuilt {rebuilt === undefined ? '…' : `≈ ${short(rebuilt)}`}
        </span>
      </div>
    </div>
  );
}
