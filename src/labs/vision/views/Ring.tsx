import type { ReactNode } from 'react';
import type { Field } from '../../../core/field';
import type { Texel } from '../../../core/panels';
import { CommandButton } from '../../../viewer/commands/CommandButton';
import type { ViewProps } from '../../../viewer/labView';
import { describeArc } from '../fast/operation';
import type { FastParams } from '../fast/params';
import { ARC_LENGTH, bestArc, RING } from '../fast/reference';
import { strongestCorners } from '../fast/strongest';
import { Plane, type Point } from '../image';
import { nearestRow, pointOf, strongestRows } from '../keypoints';
import { greyStyle, inkOn } from './drawing';
import { Diagram } from './parts/Diagram';
import { useOutputs } from './useOutputs';

/** A click within this many pixels of a corner means that corner. */
const SNAP = 3;
/** Keypoints travel in the link, which has its limit. */
const MOST_TRACKED = 65536;

/** The selected corner or pixel; with none, the strongest corner. */
function subjectOf(keypoints: Field, selected?: Texel): Point | undefined {
  const row = selected
    ? nearestRow(keypoints, [selected.x, selected.y])
    : (strongestRows(keypoints)[0] ?? -1);
  const corner = row < 0 ? undefined : pointOf(keypoints, row);
  if (!selected || (corner && Math.hypot(corner[0] - selected.x, corner[1] - selected.y) <= SNAP))
    return corner;
  return [selected.x, selected.y];
}

function RingAbout({
  image,
  at: [x, y],
  threshold,
}: {
  image: Plane;
  at: Point;
  threshold: number;
}): ReactNode {
  const arc = bestArc(image, x, y);
  const { title, text } = describeArc(arc, threshold);
  const inArc = (place: number) =>
    arc && arc.strength >= threshold && (place - arc.start + RING.length) % RING.length < ARC_LENGTH;
  const cells = Array.from({ length: 49 }, (_, index) => {
    const [dx, dy] = [(index % 7) - 3, Math.floor(index / 7) - 3];
    const place = RING.findIndex(([rx, ry]) => rx === dx && ry === dy);
    const value = image.at(x + dx, y + dy);
    const role = place < 0 ? '' : inArc(place) ? 'chosen' : 'marked';
    return (
      <g key={index} transform={`translate(${10 * (dx + 3)} ${10 * (dy + 3)})`}>
        <rect className={`cell ${role}`} x={0.4} y={0.4} width={9.2} height={9.2} style={greyStyle(value)} />
        {(place >= 0 || index === 24) && (
          <text x={5} y={5} fontSize={3.8} style={inkOn(value)}>
            {value}
          </text>
        )}
      </g>
    );
  });
  return (
    <Diagram
      side={70}
      label="The ring of 16 pixels"
      caption={`(${x}, ${y}): ${title.toLowerCase()}. ${text}${inArc(arc?.start ?? 0) ? ' The arc is outlined in yellow.' : ''}`}
    >
      {cells}
    </Diagram>
  );
}

/** FAST's ring about one pixel, and the way on to tracking. */
export default function Ring({ shown, view, actions }: ViewProps<FastParams>): ReactNode {
  const read = useOutputs(shown);
  if (!read) return null;
  const { keypoints } = read.outputs;
  const [count] = keypoints.shape;
  // The kernel keeps the first corners in raster order, which would all lie at the top of the picture.
  const isCut = read.outputs.count.data[0] > count;
  const strongest = () => (isCut ? strongestCorners(read.task, count) : keypoints);
  const subject = subjectOf(keypoints, view.selected);
  return (
    <div className="stacked">
      {subject ? (
        <RingAbout
          image={new Plane(read.task.inputs.image)}
          at={subject}
          threshold={read.task.params.threshold}
        />
      ) : (
        <p className="empty">There is no corner at this threshold.</p>
      )}
      <CommandButton
        group="This lab"
        title="Track the corners"
        keys={['Q']}
        className="primary"
        disabled={count === 0 || count > MOST_TRACKED}
        hint={
          count > MOST_TRACKED
            ? `A link holds at most ${MOST_TRACKED} corners`
            : 'Follow them with Lucas–Kanade'
        }
        run={() => actions.setInputs({ keypoints: strongest(), previous: 'image' }, { op: 'lucasKanade' })}
      >
        {isCut ? `Track the ${count.toLocaleString('en')} strongest` : 'Track these corners'}
      </CommandButton>
    </div>
  );
}
