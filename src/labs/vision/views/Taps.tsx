import type { ReactNode } from 'react';
import type { ViewProps } from '../../../viewer/labView';
import { tapsOf } from '../warp/explain';
import type { WarpParams } from '../warp/params';
import { Warp } from '../warp/reference';
import { greyStyle, inkOn } from './drawing';
import { Diagram } from './parts/Diagram';

/** The source pixels behind the selected output pixel, with their weights. */
export default function Taps({ shown, view: { selected } }: ViewProps<WarpParams>): ReactNode {
  const warp = new Warp(shown.job);
  const source = warp.sourceOfTexel(selected);
  if (!source)
    return <p className="empty">Click a pixel of the output that has a source, to see its taps.</p>;

  const taps = tapsOf(warp, source);
  const [left, top] = taps[0].at;
  const side = 200 / Math.sqrt(taps.length);
  const [sx, sy] = warp.nearImage(source);
  const middle = warp.params.interpolation === 'floor' ? 0 : 0.5;
  const caption = `Output (${selected!.x}, ${selected!.y}) looks at the dot, (${source.map((value) => value.toFixed(2)).join(', ')}), and is ${warp.pixel(selected!.x, selected!.y)}.`;
  return (
    <Diagram side={200} label="The taps and their weights" caption={caption}>
      {taps.map(({ at: [x, y], value, weight, outside }, index) => (
        <g key={index} transform={`translate(${(x - left) * side} ${(y - top) * side})`}>
          <rect
            className={outside ? 'cell lost' : 'cell'}
            x={1.5}
            y={1.5}
            width={side - 3}
            height={side - 3}
            style={greyStyle(value)}
          />
          <text x={side / 2} y={y > top ? side - 32 : 16} fontSize={9} style={inkOn(value)}>
            {x}, {y}
            {outside && ' border'}
          </text>
          <text x={side / 2} y={y > top ? side - 16 : 32} fontSize={12} style={inkOn(value)}>
            {value} × {weight.toFixed(3)}
          </text>
        </g>
      ))}
      <circle className="dot" cx={(sx - left + middle) * side} cy={(sy - top + middle) * side} r={4} />
    </Diagram>
  );
}
