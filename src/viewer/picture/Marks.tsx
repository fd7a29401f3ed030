import type { ReactNode } from 'react';
import type { Explanation, Texel } from '../../core/panels';
import { formatBits, formatValue } from '../../core/text';
import { usePointer } from '../pointer';
import type { Projection } from '../projection';
import { convertedVector } from './convertedVector';
import { useRegion, type Rectangle, type Region } from './region';
import type { Source } from './source';

/** A mark is never smaller than this many CSS pixels, so that it shows when zoomed out. */
const LEAST_PX = 9;

interface Props {
  source: Source;
  projection: Projection;
  /** Carries a texel into this panel's space. */
  locate: (texel: Texel | undefined) => Texel | undefined;
  selected?: Texel;
  marks?: Explanation['marks'];
}

/** Outlines the selected texel and the one under the pointer, and gives the exact value of either. */
export function Marks({ source, projection, locate, selected, marks = [] }: Props): ReactNode {
  const inside = (texel?: Texel) =>
    texel && texel.x < source.width && texel.y < source.height
      ? { ...texel, width: 1, height: 1 }
      : undefined;
  const pointed = inside(locate(usePointer(({ texel }) => texel)));
  const chosen = inside(locate(selected));
  const region = useRegion(source, pointed ?? chosen);

  const outline = ({ x, y, width, height }: Rectangle, role: string, key: string | number = role) => {
    const { left, top, scale } = projection;
    const [wide, high] = [Math.max(LEAST_PX, width * scale), Math.max(LEAST_PX, height * scale)];
    const style = {
      left: left + (x + width / 2) * scale - wide / 2,
      top: top + (y + height / 2) * scale - high / 2,
      width: wide,
      height: high,
    };
    return <span key={key} className={`mark ${role}`} style={style} />;
  };
  return (
    <>
      {marks.map(
        (mark, index) => Math.max(mark.width, 3) * projection.scale >= 12 && outline(mark, mark.role, index),
      )}
      {chosen && outline(chosen, 'selected')}
      {pointed && outline(pointed, 'pointed')}
      {region && <Readout region={region} />}
    </>
  );
}

/** A texel's value in the legend's unit, then what is stored. */
function Readout({ region }: { region: Region }): ReactNode {
  const { x, y, values, source } = region;
  const { meaning } = source;
  const indices = Array.from({ length: source.channels }, (_, channel) => channel);
  const stored = indices.map((index) => formatValue(values, index)).join(', ');
  const converted = convertedVector(meaning, values, 0, region);
  return (
    <span className="readout">
      <span className="muted">
        ({x}, {y})
      </span>{' '}
      {converted && meaning.kind === 'vector' ? `${converted.join(', ')} ${meaning.unit}` : stored}{' '}
      <span className="muted">
        {converted && `stored as ${stored} `}
        {indices.map((index) => formatBits(values, index)).join(' ')}
      </span>
    </span>
  );
}
