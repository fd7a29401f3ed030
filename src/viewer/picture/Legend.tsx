import type { ReactNode } from 'react';
import type { Meaning } from '../../core/panels';
import { NumberField } from '../NumberField';
import { CATEGORIES, DIVERGING, KINDS, RAMP, WHEEL } from './colours';
import type { Survey } from './painter';
import { fixedRange } from './source';

interface Props {
  meaning: Meaning;
  survey?: Survey;
  manual?: [number, number];
  onRange: (range: [number, number] | undefined) => void;
}

const { centreLightness, rimLightness, rimChroma } = WHEEL;
const rim = (hue: number) => `oklch(${rimLightness} ${rimChroma} ${hue})`;
const WHEEL_IMAGE =
  `radial-gradient(closest-side, oklch(${centreLightness} 0 0), transparent), ` +
  `conic-gradient(from 90deg, ${[0, 45, 90, 135, 180, 225, 270, 315, 360].map(rim).join()})`;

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
  const stops =
    meaning.kind === 'colour'
      ? ['#000', '#fff']
      : meaning.kind === 'scalar' && meaning.reversed
        ? RAMP.toReversed()
        : meaning.kind === 'scalar' && meaning.diverging
          ? DIVERGING
          : RAMP;
  const special = meaning.kind === 'colour' ? undefined : meaning.special?.label;
  return (
    <>
      {meaning.kind === 'vector' ? (
        <>
          <i
            className="wheel"
            style={{ background: WHEEL_IMAGE }}
            title="Hue is the direction, and lightness the length"
          />
          up to
        </>
      ) : (
        <>
          <NumberField
            label="Low end of the range"
            value={low}
            fitted
            onCommit={(value) => onRange([value, high])}
          />
          <i className="ramp" style={{ background: `linear-gradient(to right, ${stops.join()})` }} />
        </>
      )}
      <NumberField
        label="High end of the range"
        value={high}
        fitted
        onCommit={(value) => onRange([low, value])}
      />
      <span>{meaning.kind === 'colour' ? meaning.label : meaning.unit}</span>
      {manual && (
        <button className="link" onClick={() => onRange(undefined)}>
          Auto
        </button>
      )}
      {KINDS.map(({ label, colour }, kind) =>
        kind > 0 && ((survey?.kinds ?? 0) >> kind) & 1 ? (
          <Swatch key={kind} colour={colour} label={label || special!} />
        ) : null,
      )}
    </>
  );
}
