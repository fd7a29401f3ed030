import { InputError } from '../../../core/errors';
import { createField, unravel, type Field } from '../../../core/field';
import type { Plan, Task } from '../../../core/lab';
import { memo } from '../../../core/memo';
import { LARGEST_F32 } from '../../../core/params';
import { formatValue } from '../../../core/text';
import type { SampleParams } from '../params';
import { mipChain } from './levels';

const MAX_COORDINATE = 65536;

const firstPast = memo(({ data }: Field, limit: number): number => {
  for (let index = 0; index < data.length; index++) if (!(Math.abs(data[index]) <= limit)) return index;
  return -1;
});

function checkRange(name: string, field: Field, limit: number, rule: string): void {
  const index = firstPast(field, limit);
  if (index < 0) return;
  const place = unravel(index, field.shape).join(', ');
  throw new InputError(
    `Input ${name} has ${formatValue(field, index)} at [${place}]; every value must be ${rule}`,
  );
}

const levelTable = memo((texture: Field) => {
  const { levels } = mipChain(texture);
  return createField(
    'u32',
    [levels.length, 3],
    levels.flatMap(({ width, height, start }) => [width, height, start]),
  );
}, 1);

export function planSamples({ inputs: { texture, coords } }: Task<SampleParams>): Plan {
  checkRange('texture', texture, LARGEST_F32, 'finite');
  checkRange('coords', coords, MAX_COORDINATE, `finite and within ±${MAX_COORDINATE}`);
  const [lanes] = coords.shape;
  const samples = { dtype: 'f32', shape: [lanes, 4] } as const;
  return {
    outputs: {
      source: { dtype: 'i32', shape: [lanes] },
      samples,
      otherSamples: { ...samples, role: 'view' },
    },
    values: { lanes, lastLevel: Math.floor(Math.log2(Math.max(texture.shape[0], texture.shape[1]))) },
    tables: { levels: () => levelTable(texture), smallerLevels: () => mipChain(texture).smaller },
  };
}
