import { useEffect, useRef, useState, type CSSProperties, type KeyboardEvent, type ReactNode } from 'react';
import { describeType } from '../../core/field';
import { clamp } from '../../core/numbers';
import { hex } from '../../core/text';
import { ARROWS } from '../arrowKeys';
import { Frame } from '../Frame';
import { usePointer } from '../pointer';
import { useSize } from '../useSize';
import type { GridProps } from './gridProps';
import { MARGIN, useCells, type Cell } from './useCells';

/** In CSS pixels. A cell widens to fill the panel. */
const CELL = { height: 16, leastWidth: 12, mostWidth: 28 };
const RULER_WIDTH = 24;
/** The area that is read moves in steps of this many cells, so that most scrolling reads nothing. */
const CHUNK = 8;

/** A channel of another name takes these in turn. */
const TINTS = ['red', 'green', 'blue', 'alpha'];

/** The cells of one axis that are in view, rounded out to chunks and kept within `count`. */
function span(scrolled: number, room: number, cell: number, count: number): [first: number, length: number] {
  const first = clamp((Math.floor(scrolled / cell / CHUNK) - 1) * CHUNK, 0, count - 1);
  return [first, Math.min(count - first, Math.ceil(room / cell) + 2 * CHUNK)];
}

/** A u8 [rows, bytes] field in hex, coloured by channel. Only the part in view is read and drawn. */
export function ByteGrid({ meaning, selected, ...props }: GridProps<'bytes'>): ReactNode {
  const { shown, panel, actions } = props;
  const { channels, channelBytes, marks, tones = [] } = meaning;
  const type = shown.field(panel.field)!;
  const [rows, rowBytes] = type.shape;
  const pixelBytes = channels.length * channelBytes;

  const scroller = useRef<HTMLDivElement>(null);
  const room = useSize(scroller) ?? { width: 0, height: 0 };
  const [scrolled, setScrolled] = useState({ left: 0, top: 0 });
  const columns = rowBytes + 2 * MARGIN.columns;
  const cellWidth = clamp(
    Math.floor((2 * (room.width - RULER_WIDTH)) / columns) / 2,
    CELL.leastWidth,
    CELL.mostWidth,
  );
  const left = (column: number) => RULER_WIDTH + (column + MARGIN.columns) * cellWidth;
  const top = (row: number) => (row + MARGIN.rows) * CELL.height;

  const [x, width] = span(scrolled.left, room.width, cellWidth, rowBytes);
  const [y, height] = span(scrolled.top, room.height, CELL.height, rows);
  const cells = useCells(shown, panel.field, { x, y, width, height }, marks);

  const picked = selected && selected.x < rowBytes && selected.y < rows ? selected : undefined;
  const [pickedLeft, pickedTop] = picked ? [left(picked.x), top(picked.y)] : [];
  useEffect(() => {
    const box = scroller.current!;
    if (pickedLeft === undefined || pickedTop === undefined) return;
    box.scrollLeft = clamp(
      box.scrollLeft,
      pickedLeft + 4 * CELL.mostWidth - box.clientWidth,
      pickedLeft - 2 * RULER_WIDTH,
    );
    box.scrollTop = clamp(
      box.scrollTop,
      pickedTop + 3 * CELL.height - box.clientHeight,
      pickedTop - CELL.height,
    );
  }, [pickedLeft, pickedTop]);

  const nearest = (column: number, row: number) => ({
    x: clamp(column, 0, rowBytes - 1),
    y: clamp(row, 0, rows - 1),
    space: panel.space,
  });
  const move = (event: KeyboardEvent) => {
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    const [across, down] = step;
    actions.select(picked ? nearest(picked.x + across, picked.y + down) : nearest(0, 0));
  };
  const tint = (channel: number) =>
    `var(--${TINTS.find((name) => name === channels[channel]) ?? TINTS[channel % TINTS.length]})`;

  const drawCell = ({ x: column, y: row, value, mark }: Cell) => {
    const inside = column >= 0 && row >= 0 && column < rowBytes && row < rows;
    const channel = Math.floor((column % pixelBytes) / channelBytes);
    const place = `byte ${mark?.x ?? column} of row ${mark?.y ?? row}${inside ? `, ${channels[channel]}` : ''}`;
    return (
      <i
        key={`${column} ${row}`}
        className={[mark?.tone, inside && column % pixelBytes === 0 && 'starts-pixel']
          .filter(Boolean)
          .join(' ')}
        style={
          {
            left: left(column),
            top: top(row),
            '--tint': inside ? tint(channel) : 'transparent',
          } as CSSProperties
        }
        title={mark ? `${place}: ${mark.note}` : place}
        onClick={() => actions.select(nearest(column, row))}
        onPointerEnter={() =>
          usePointer.setState({ texel: inside ? nearest(column, row) : undefined, scale: undefined })
        }
      >
        {hex(value, 2).slice(2)}
      </i>
    );
  };

  const labelEvery = pixelBytes * Math.ceil((rowBytes > 999 ? 4 : 3) / pixelBytes);
  const legend = [
    ...channels.map((name, channel) => ({ name, tone: undefined, style: { background: tint(channel) } })),
    ...tones.map((tone) => ({ name: tone, tone, style: undefined })),
  ].map(({ name, tone, style }) => (
    <span key={name} className="swatch">
      <i className={tone} style={style} />
      {name}
    </span>
  ));
  return (
    <Frame {...props} note={describeType(type)} legend={legend}>
      <div
        ref={scroller}
        className="byte-grid"
        style={{ '--cell-width': `${cellWidth}px`, '--cell-height': `${CELL.height}px` } as CSSProperties}
        role="application"
        aria-label={`${panel.title}: arrow keys select a byte`}
        tabIndex={0}
        onKeyDown={move}
        onPointerLeave={() => usePointer.setState({ texel: undefined })}
        onScroll={({ currentTarget }) =>
          setScrolled({ left: currentTarget.scrollLeft, top: currentTarget.scrollTop })
        }
      >
        <div style={{ width: left(rowBytes + MARGIN.columns), height: top(rows + MARGIN.rows) }}>
          {Array.from({ length: width }, (_, offset) => x + offset)
            .filter((column) => column % labelEvery === 0)
            .map((column) => (
              <b
                key={column}
                className={scrolled.top > 0 ? 'over' : undefined}
                style={{
                  left: left(column),
                  top: scrolled.top,
                  width: labelEvery * cellWidth,
                  textAlign: 'left',
                }}
              >
                {column}
              </b>
            ))}
          {Array.from({ length: height }, (_, offset) => (
            <b
              key={offset}
              className="over"
              style={{ left: scrolled.left, top: top(y + offset), minWidth: RULER_WIDTH }}
            >
              {y + offset}
            </b>
          ))}
          {cells?.map(drawCell)}
          {picked && (
            <u
              style={{
                left: left(picked.x - (picked.x % pixelBytes)),
                top: pickedTop,
                width: pixelBytes * cellWidth,
              }}
            />
          )}
        </div>
      </div>
    </Frame>
  );
}
