import type { ReactNode } from 'react';
import type { OverlayProps } from '../../../viewer/labView';
import type { Point } from '../image';
import type { MatchParams } from '../match/params';
import { arrow, inView, toPanel } from './drawing';
import { Sketch } from './parts/Sketch';
import { useOutputs } from './useOutputs';

/** Arrows stand at least this far apart, in CSS pixels. */
const SPACING = 14;

/** Each block's motion, from its middle and at its true length. */
export default function BlockArrows({ shown, projection }: OverlayProps<MatchParams>): ReactNode {
  const read = useOutputs(shown);
  if (!read) return null;
  const { blockSize } = read.task.params;
  const { data, shape } = read.outputs.vectors;
  const stride = Math.ceil(SPACING / (blockSize * projection.scale));
  const [rows, columns] = shape.map((side) => Math.ceil(side / stride));
  const blockOf = (index: number): Point => [
    (index % columns) * stride,
    Math.floor(index / columns) * stride,
  ];
  const middleOf = (index: number) => blockOf(index).map((place) => (place + 0.5) * blockSize - 0.5) as Point;
  const arrows = inView(projection, rows * columns, middleOf).map((index) => {
    const [[column, row], [x, y]] = [blockOf(index), middleOf(index)];
    const entry = 2 * (row * shape[1] + column);
    return arrow(toPanel(projection, [x, y]), toPanel(projection, [x + data[entry], y + data[entry + 1]]));
  });
  return (
    <Sketch
      paths={{ found: arrows.join('') }}
      note={stride > 1 && `1 block in ${stride * stride}; zoom in for all`}
    />
  );
}
