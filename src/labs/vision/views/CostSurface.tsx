import { useMemo, type ReactNode } from 'react';
import type { ViewProps } from '../../../viewer/labView';
import { blockAt } from '../match/operation';
import type { MatchParams } from '../match/params';
import { bestOf, candidatesOf } from '../match/reference';
import { greyStyle } from './drawing';
import { Diagram } from './parts/Diagram';

/** The selected block's sum at every offset. */
export default function CostSurface({ shown, view: { selected } }: ViewProps<MatchParams>): ReactNode {
  const task = shown.job;
  const candidates = useMemo(() => {
    const block = selected && blockAt(task, selected);
    return block && candidatesOf(task, block);
  }, [task, selected]);
  if (!candidates) return <p className="empty">Click a block to see what each offset costs.</p>;

  const radius = task.params.searchRadius;
  const best = bestOf(candidates);
  const worst = Math.max(...candidates.map(({ sad }) => sad));
  // The root spreads out the low sums, which are the ones that compete.
  const shade = (sad: number) =>
    Math.round(255 * (1 - Math.sqrt((sad - best.sad) / (worst - best.sad || 1))));
  const caption = `White is the least sum, ${best.sad} at (${best.dx}, ${best.dy}); black is ${worst}. The dot is no motion.`;
  return (
    <Diagram side={2 * radius + 1} label="The sum of absolute differences at each offset" caption={caption}>
      {candidates.map(({ dx, dy, sad }, index) => (
        <rect
          key={index}
          x={dx + radius}
          y={dy + radius}
          width={1}
          height={1}
          shapeRendering="crispEdges"
          style={greyStyle(shade(sad))}
        >
          <title>{`(${dx}, ${dy}): ${sad}`}</title>
        </rect>
      ))}
      <circle className="dot" cx={radius + 0.5} cy={radius + 0.5} r={(2 * radius + 1) / 60} />
      <rect
        className="cell chosen"
        x={best.dx + radius}
        y={best.dy + radius}
        width={1}
        height={1}
        fill="none"
      />
    </Diagram>
  );
}
