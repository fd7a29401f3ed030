import { useMemo, type ReactNode } from 'react';
import { bitsOf, dtypes, valueAt, type Dtype, type Field } from '../../core/field';
import { formatBits, formatNumber } from '../../core/text';
import { Frame } from '../Frame';
import type { GridProps } from './gridProps';
import { rowCount, useRows } from './useRows';

const EXPONENT_BITS: Partial<Record<Dtype, number>> = { f16: 5, f32: 8 };

interface Group {
  kind: 'sign' | 'exponent' | 'mantissa' | 'byte';
  bits: number;
  caption: string;
}

/** A float's sign, exponent and mantissa, or an integer's bytes; highest first. */
function groupsOf(dtype: Dtype, pattern: number): Group[] {
  const { bytes } = dtypes[dtype];
  const exponentBits = EXPONENT_BITS[dtype];
  if (!exponentBits)
    return Array.from({ length: bytes }, (_, index) => ({
      kind: 'byte',
      bits: 8,
      caption: `byte ${bytes - 1 - index}`,
    }));
  const mantissaBits = 8 * bytes - 1 - exponentBits;
  const allOnes = 2 ** exponentBits - 1;
  const exponent = (pattern >>> mantissaBits) & allOnes;
  const fraction = (pattern % 2 ** mantissaBits) / 2 ** mantissaBits;
  const special = fraction === 0 ? 'infinity' : `${fraction < 0.5 ? 'signalling' : 'quiet'} NaN`;
  const significand = `× ${Number((Math.sign(exponent) + fraction).toPrecision(9))}${exponent === 0 && fraction ? ', subnormal' : ''}`;
  return [
    { kind: 'sign', bits: 1, caption: pattern >>> (8 * bytes - 1) ? '−' : '+' },
    {
      kind: 'exponent',
      bits: exponentBits,
      caption: exponent === allOnes ? 'all ones' : `2^${Math.max(1, exponent) - (allOnes >> 1)}`,
    },
    { kind: 'mantissa', bits: mantissaBits, caption: exponent === allOnes ? special : significand },
  ];
}

function Bits({ label, values, dropped }: { label: string; values: Field; dropped: number }): ReactNode {
  const [pattern] = bitsOf(values);
  const groups = groupsOf(values.dtype, pattern);
  return (
    <div className="bit-row" role="group" aria-label={label}>
      <p>
        {label}{' '}
        <code>
          {formatNumber(valueAt(values, 0))} ({formatBits(values, 0)})
        </code>
      </p>
      <div>
        {groups.map(({ kind, bits, caption }, index) => {
          const lowest = groups.slice(index + 1).reduce((sum, group) => sum + group.bits, 0);
          const places = Array.from({ length: bits }, (_, offset) => lowest + bits - 1 - offset);
          return (
            <span key={index} className={`bit-group ${kind}`} style={{ width: 12 * bits }}>
              <span>
                {places.map((place) => (
                  <i
                    key={place}
                    title={`${kind}, bit ${place}`}
                    className={place < dropped ? 'dropped' : undefined}
                  >
                    {(pattern >>> place) & 1}
                  </i>
                ))}
              </span>
              <small>{caption}</small>
            </span>
          );
        })}
      </div>
    </div>
  );
}

/** The selected element of one field or several, bit by bit. */
export function BitView({ meaning, selected, ...props }: GridProps<'bits'>): ReactNode {
  const { shown, panel } = props;
  const sources = useMemo(
    () =>
      [{ field: panel.field, label: meaning.label, dropped: meaning.dropped }, ...(meaning.beside ?? [])].map(
        (part) => ({
          dropped: undefined,
          ...part,
          width: 1,
        }),
      ),
    [panel.field, meaning],
  );
  const index = Math.max(0, Math.min(selected?.y ?? 0, rowCount(shown, sources[0]) - 1));
  const parts = useRows(shown, sources, index, 1)?.parts.filter(({ values }) => values.data.length > 0) ?? [];
  const floats = parts.some(({ values }) => EXPONENT_BITS[values.dtype]);
  const keys = [...(floats ? ['sign', 'exponent', 'mantissa'] : []), ...(meaning.dropped ? ['dropped'] : [])];
  return (
    <Frame
      {...props}
      note={`element ${index}`}
      legend={
        keys.length > 0 &&
        keys.map((key) => (
          <span key={key} className="swatch">
            <i className={key} />
            {key}
          </span>
        ))
      }
    >
      {parts.map(({ field, label, values, dropped }) => (
        <Bits key={field} label={label} values={values} dropped={dropped?.(bitsOf(values)[0]) ?? 0} />
      ))}
    </Frame>
  );
}
