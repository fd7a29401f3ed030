import { useState, type ReactNode } from 'react';
import { typeToString } from 'wesl/core';
import {
  bitsOfScalar,
  formatTraced,
  partCount,
  partsOf,
  scalarOf,
  type Value,
} from '../../engine/probes/trace/values';

/** More elements of an array are listed this many at a time. */
const PAGE = 64;

interface Props {
  name: string;
  value: Value;
  /** The value at the last stop, to mark what has changed. */
  before?: Value;
  /** Stands at the end of the first row. */
  children?: ReactNode;
}

/** A value on one row, which opens to its members, its elements or its bits. */
export function ValueTree({ name, value, before, children }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [listed, setListed] = useState(PAGE);
  const hasChanged = before && value.words.some((word, index) => word !== before.words[index]);
  const partsBefore = isOpen && before ? partsOf(before, listed) : [];
  return (
    <li>
      <div className="value-row">
        <button aria-expanded={isOpen} title={typeToString(value.type)} onClick={() => setOpen(!isOpen)}>
          <span className="value-name">{name}</span>{' '}
          <span className={hasChanged ? 'changed' : undefined}>
            {formatTraced(value, 60, partCount(value) > 0 ? 4 : undefined)}
          </span>
        </button>
        {children}
      </div>
      {isOpen && scalarOf(value.type) && <Bits value={value} />}
      {isOpen && partCount(value) > 0 && (
        <ul>
          {partsOf(value, listed).map((part, index) => (
            <ValueTree key={part.path} name={part.path} value={part} before={partsBefore[index]} />
          ))}
          {partCount(value) > listed && (
            <li>
              <button className="link" onClick={() => setListed(listed + PAGE)}>
                {partCount(value) - listed} more
              </button>
            </li>
          )}
        </ul>
      )}
    </li>
  );
}

/** A float is parted into sign, exponent and fraction, and anything else into bytes. */
function Bits({ value }: { value: Value }): ReactNode {
  const { hex, binary } = bitsOfScalar(value);
  const kind = scalarOf(value.type);
  const groups =
    kind === 'f32' ? /(.)(.{8})(.+)/ : kind === 'f16' ? /(.)(.{5})(.+)/ : /(.{8})(.{8})(.{8})(.{8})/;
  return (
    <p className="value-bits">
      {kind} {hex}
      <br />
      {groups.exec(binary)!.slice(1).join(' ')}
    </p>
  );
}
