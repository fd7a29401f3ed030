import { byteLength, elementCount, type FieldType } from '../../core/field';
import type { Plan } from '../../core/lab';
import { levelName } from '../../core/mipLevels';
import { nextPowerOfTwo } from '../../core/numbers';
import type { Stack, Structs } from '../../core/panels';
import { own } from '../../core/records';
import { isTexture, type Binding } from '../../engine/program/variables';
import { countElements } from './elements';
import { sidesOf, structLayoutOf } from './planInputs';

// The parts of a field that its panel can show one at a time: levels and layers, or the members of structs.

/** The rows and columns of a picture that holds a list. */
export function wrapped(count: number): number[] {
  const columns = nextPowerOfTwo(Math.sqrt(count));
  return [Math.ceil(count / columns), columns];
}

/** Pictures of one size share their selection. */
export function spaceOf({ values }: Plan, [height, width]: readonly number[]): string | undefined {
  return height === values?.height && width === values.width ? undefined : `${width} × ${height}`;
}

function typeOf({ tables = {}, outputs }: Plan, field: string): FieldType | undefined {
  const name = field.replace(/^(in|out)_/, '');
  return field.startsWith('in_') ? own(tables, name)?.() : own(outputs, name);
}

export function stackOf(plan: Plan, field: string, binding?: Binding): Stack | undefined {
  const texture = binding && isTexture(binding) ? binding : undefined;
  const levels: Stack['levels'] = [];
  for (let type; (type = typeOf(plan, levelName(field, levels.length)));) {
    // A buffer has layers if its shape has room for them.
    const [first, ...rest] = type.shape;
    const { layers, height, width, channels } =
      !texture && rest.length > 2
        ? { layers: first, height: rest[0], width: rest[1], channels: elementCount(rest.slice(2)) }
        : sidesOf(type, texture);
    const shape = [height, width, channels];
    levels.push({ field: levelName(field, levels.length), layers, shape, space: spaceOf(plan, shape) });
  }
  if (levels.length === 1 && typeOf(plan, field)!.shape.length < 4 && levels[0].layers === 1)
    return undefined;
  const noun = texture?.view === '3d' ? 'slice' : texture?.view.startsWith('cube') ? 'face' : 'layer';
  return { dtype: typeOf(plan, field)!.dtype, noun, levels };
}

export function structsOf(plan: Plan, type: FieldType, binding?: Binding): Structs | undefined {
  const layout = structLayoutOf(binding);
  if (!layout || binding?.kind !== 'storage') return undefined;
  // A struct that only wraps one number or vector is better shown as that.
  if (layout.members.length === 1 && layout.members[0].byteOffsets.length <= 4) return undefined;
  const count = countElements(binding.whole, byteLength(type));
  if (count === 0) return undefined;
  const [height, width] = type.shape;
  const isPicture = type.shape.length > 2 && height * width === count;
  const [rows, columns] = isPicture ? [height, width] : wrapped(count);
  return {
    ...layout,
    count,
    rows,
    columns,
    space: isPicture ? spaceOf(plan, type.shape) : `${count} elements`,
  };
}
