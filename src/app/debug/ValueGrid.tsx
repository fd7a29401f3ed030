import { useEffect, useRef, useState, type CSSProperties, type KeyboardEvent, type ReactNode } from 'react';
import { formatNumber } from '../../core/text';
import { formatTraced, numberOf, partsOf, scalarOf, type Value } from '../../engine/probes/trace/values';
import { ARROWS } from '../../viewer/arrowKeys';
import { useSize } from '../../viewer/useSize';

export interface Cell {
  /** Such as "Lane 5" or "tile[5]". */
  name: string;
  /** A lane that does not reach the line has none. */
  value?: Value;
  /** A lane that reaches a line which gives no value. */
  isPresent?: boolean;
  isMarked?: boolean;
}

interface Props {
  label: string;
  cells: Cell[];
  /** The cells in one row of the group or the array. */
  rowLength: number;
  current?: number;
  /** What it means for a cell to have no value. */
  absent?: string;
  onChoose?: (index: number) => void;
  /** Stands before the choice of a component. */
  children?: ReactNode;
}

/** Only so many scalars of a cell's value can be chosen from. */
const MOST_COMPONENTS = 64;
/** The width of a cell that has room for a number. */
const NUMBER_PX = 33;

function scalarsOf(value: Value, path = ''): (Value & { path: string })[] {
  if (scalarOf(value.type)) return [{ ...value, path }];
  return partsOf(value, MOST_COMPONENTS)
    .flatMap((part) => scalarsOf(part, path + part.path))
    .slice(0, MOST_COMPONENTS);
}

/** At most five characters or so. The line under the grid has the whole value. */
function brief(scalar: Value): string {
  const [text, number] = [formatTraced(scalar), numberOf(scalar)];
  if (scalarOf(scalar.type) === 'bool') return number ? 'yes' : 'no';
  if (text.length <= 5) return text;
  if (!Number.isFinite(number)) return number > 0 ? '∞' : '-∞';
  const size = Math.abs(number);
  if (size >= 1e5 || size < 1e-3) return number.toExponential(0).replace('+', '');
  return number.toFixed(size >= 100 ? 0 : size >= 10 ? 1 : size >= 1 ? 2 : 3).replace(/^(-?)0\./, '$1.');
}

/** One value for each lane, or for each element of an array, shaded from the least to the greatest. */
export function ValueGrid({
  label,
  cells,
  rowLength,
  current,
  absent,
  onChoose,
  children,
}: Props): ReactNode {
  const [path, setPath] = useState('');
  const [pointed, setPointed] = useState<number>();
  const [wantsNumbers, setWantsNumbers] = useState<boolean>();
  const grid = useRef<HTMLDivElement>(null);
  const fitting = Math.max(1, Math.floor((useSize(grid)?.width ?? Infinity) / NUMBER_PX));
  // A large group is first shown in its own shape, as colours. For numbers, its rows are halved until they fit.
  const hasNumbers = rowLength <= fitting || (wantsNumbers ?? cells.length <= 64);
  let columns = rowLength;
  while (hasNumbers && columns > fitting) columns = Math.ceil(columns / 2);
  const sample = cells.find(({ value }) => value)?.value;
  const components = sample ? scalarsOf(sample) : [];
  const part = Math.max(
    0,
    components.findIndex((each) => each.path === path),
  );
  const scalars = cells.map(
    ({ value }) => value && { type: components[part].type, words: value.words.subarray(part, part + 1) },
  );
  const numbers = scalars.flatMap((scalar) =>
    scalar && Number.isFinite(numberOf(scalar)) ? numberOf(scalar) : [],
  );
  const isBool = sample && scalarOf(components[part].type) === 'bool';
  const [least, most] = isBool ? [0, 1] : [Math.min(...numbers), Math.max(...numbers)];
  const focus = Math.min(pointed ?? current ?? 0, cells.length - 1);

  useEffect(() => {
    const cell = grid.current!.children[current ?? -1] as HTMLElement | undefined;
    if (cell) grid.current!.scrollTop = cell.offsetTop - grid.current!.clientHeight / 2;
  }, [current, columns]);

  const move = (event: KeyboardEvent<HTMLElement>) => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    const [right, down] = arrow;
    event.preventDefault();
    (event.currentTarget.children[focus + right + down * columns] as HTMLElement | undefined)?.focus();
  };
  const describe = ({ name, value, isPresent }: Cell) =>
    `${name}: ${value ? formatTraced(value, 200) : isPresent ? 'is here' : absent}`;

  return (
    <>
      <div className="debug-choices">
        {children}
        {components.length > 1 && (
          <select
            aria-label="Component"
            value={components[part].path}
            onChange={({ target }) => setPath(target.value)}
          >
            {components.map((each) => (
              <option key={each.path}>{each.path}</option>
            ))}
          </select>
        )}
        {!hasNumbers && !isBool && least < most && (
          <span className="value-range">
            {formatNumber(Number(least.toPrecision(4)))} <i /> {formatNumber(Number(most.toPrecision(4)))}
          </span>
        )}
        {!hasNumbers && !isBool && least === most && numbers.length === scalars.filter(Boolean).length && (
          <span className="value-range">all {formatNumber(Number(least.toPrecision(4)))}</span>
        )}
        {rowLength > fitting && (
          <label>
            <input
              type="checkbox"
              checked={hasNumbers}
              onChange={({ target }) => setWantsNumbers(target.checked)}
            />{' '}
            Numbers
          </label>
        )}
      </div>
      <div
        ref={grid}
        className={hasNumbers ? 'value-grid numbered' : 'value-grid'}
        role="group"
        aria-label={label}
        style={{ '--columns': columns } as CSSProperties}
        onKeyDown={move}
        onPointerLeave={() => setPointed(undefined)}
      >
        {cells.map((cell, index) => {
          const scalar = scalars[index];
          const number = scalar ? numberOf(scalar) : 0;
          const tone = scalar ? !Number.isFinite(number) && 'bad' : !cell.isPresent && 'absent';
          return (
            <button
              key={index}
              className={[tone, cell.isMarked && 'marked'].filter(Boolean).join(' ')}
              style={
                {
                  '--share': cell.isPresent && !scalar ? 0.6 : (number - least) / (most - least) || 0,
                } as CSSProperties
              }
              aria-label={describe(cell)}
              aria-current={index === current}
              tabIndex={index === focus ? 0 : -1}
              onPointerEnter={() => setPointed(index)}
              onFocus={() => setPointed(index)}
              onClick={() => onChoose?.(index)}
            >
              {scalar && hasNumbers && brief(scalar)}
            </button>
          );
        })}
      </div>
      <p className="debug-readout" aria-hidden>
        {describe(cells[focus])}
      </p>
    </>
  );
}
