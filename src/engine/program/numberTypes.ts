import { LARGEST_F32 } from '../../core/params';

/** What each of WGSL's scalar types can hold. */
export const NUMBER_RANGES: Record<string, { min: number; max: number; integer: boolean } | undefined> = {
  u32: { min: 0, max: 2 ** 32 - 1, integer: true },
  i32: { min: -(2 ** 31), max: 2 ** 31 - 1, integer: true },
  f32: { min: -LARGEST_F32, max: LARGEST_F32, integer: false },
  f16: { min: -65504, max: 65504, integer: false },
};

/** Why `name` cannot be `value`, if it cannot. A float may be infinite or NaN, as captured bytes can be. */
export function misfitOf(name: string, value: number, type: string): string | undefined {
  const range = NUMBER_RANGES[type];
  if (!range) return undefined;
  const { min, max, integer } = range;
  const inRange = value >= min && value <= max;
  if (integer ? inRange && Number.isInteger(value) : inRange || !Number.isFinite(value)) return undefined;
  return `${name} is ${value}, but its type, ${type}, holds ${integer ? 'whole numbers' : 'numbers'} from ${min} to ${max}`;
}
