import type { ReactNode } from 'react';
import type { Meaning } from '../../core/panels';
import { formatNumber } from '../../core/text';
import { NumberField } from '../NumberField';
import { CATEGORIES, KINDS, paletteOf, WHEEL } from './colours';
import type { Survey } from './painter';
import { fixedRange } from './source';

interface Props {
  meaning: Meaning;
  survey?: Survey;
  manual?: [number, number];
  onRange: (range: [number, number] | undefined) => void;
}

/** A far plane such as 1e10 has more digits than the legend has room for. */
const formatEnd = (value: number) => (Math.abs(value) > 2 ** 32 ? formatNumber(value) : String(value));

const WHEEL_IMAGE = `radial-gradient(closest-side, ${WHEEL[8]}, transparent), conic-gradient(from 90deg, ${WHEEL.with(8, WHEEL[0]).join()})`;

function Swatch({ colour, label }: { colour: string; label: string }): ReactNode {
  return (
    <span className="swatch">
      <i style={{ background: colour }} />
      {label}
    </span>
  );
}

/** Says what the colours mean. The ends of the range can be typed. */
export function Legend({ meaning, survey, manual, onRange }: Props): ReactNode {
  if (meaning.kind === 'category') {
    return meaning.labels.map((label, code) => (
      <Swatch key={label} colour={CATEGORIES[Math.min(code, 8)]} label={label} />
    ));
  }
  const digits = meaning.kind === 'vector' ? 3 : 5;
  const rounded = (value: number) => (Number.isInteger(value) ? value : Number(value.toPrecision(digits)));
  const [low, high] = manual ?? fixedRange(meaning) ?? survey?.range.map(rounded) ?? [0, 1];
  // A vector's range is of lengths.
  const least = meaning.kind === 'vector' ? 0 : low;
  const ramp = meaning.kind === 'colour' ? ['#000', '#fff'] : paletteOf(meaning);
  const stops = meaning.kind === 'scalar' && meaning.reversed ? ramp.toReversed() : ramp;
  const special = meaning.kind === 'colour' ? undefined : meaning.special?.label;
  return (
    <>
      {meaning.kind === 'vector' ? (
        <>
          <i
            className="wheel"
            style={{ background: WHEEL_IMAGE }}
            title="The colour is the direction, and grey is no length"
          />
          up to
        </>
      ) : (
        <>
          <NumberField
            label="Low end of the range"
            value={low}
            format={formatEnd}
            fitted
            refuse={(value) => (value < high ? undefined : `The low end must be below the high end, ${high}`)}
            onCommit={(value) => onRange([value, high])}
          />
          <i className="ramp" style={{ background: `linear-gradient(to right, ${stops.join()})` }} />
        </>
      )}
      <NumberField
        label="High end of the range"
        value={high}
        format={formatEnd}
        fitted
        refuse={(value) => (value > least ? undefined : `The high end must be above ${least}`)}
        onCommit={(value) => onRange([least, value])}
      />
      <span>{meaning.kind === 'colour' ? meaning.label : meaning.unit}</span>
      {manual && (
        <button className="link" onClick={() => onRange(undefined)}>
          Auto
        </button>
      )}
      {KINDS.map(({ label, colour, stripes }, kind) =>
        kind > 0 && ((survey?.kinds ?? 0) >> kind) & 1 ? (
          <Swatch
            key={kind}
            colour={
              stripes ? `repeating-linear-gradient(${stripes}, #0007 0 1px, #0000 0 4px) ${colour}` : colour
            }
            label={label || special!}
          />
        ) : null,
      )}
    </>
  );
}
