import { Extended, Op } from './codes';
import type { Instruction, SpirvModule } from './module';

const DIVISIONS: number[] = [Op.UDiv, Op.SDiv, Op.FDiv, Op.UMod, Op.SRem, Op.SMod, Op.FRem, Op.FMod];
const SHIFTS: number[] = [Op.ShiftRightLogical, Op.ShiftRightArithmetic, Op.ShiftLeftLogical];

/** The position of the lower of two edges. The upper one follows it. */
const LOWER_EDGES: Record<number, number | undefined> = {
  [Extended.FClamp]: 5,
  [Extended.UClamp]: 5,
  [Extended.SClamp]: 5,
  [Extended.SmoothStep]: 4,
};

/**
 * The position of an operand that must reach WGSL as a `let` value. WGSL works out constants when it compiles, and
 * refuses some that the other languages let through: an overflow, a division by 0, a shift by 32, or reversed edges.
 */
export function riskyConstant(module: SpirvModule, { op, words }: Instruction): number | undefined {
  const constantAt = (position: number) => module.numbersIn(words[position]);
  const riskyIf = (position: number, isRisky: (number: number, index: number) => boolean) =>
    constantAt(position)?.some(isRisky) ? position : undefined;
  if (DIVISIONS.includes(op)) return riskyIf(3, (divisor) => divisor === 0 || Boolean(constantAt(2)));
  if (SHIFTS.includes(op)) return riskyIf(3, (bits) => bits >>> 0 >= 32 || Boolean(constantAt(2)));
  if (op === Op.Bitcast) return riskyIf(2, () => true);
  if (op !== Op.ExtInst) return undefined;
  if (words.slice(4).every((id) => module.numbersIn(id))) return 4;
  if (words[3] === Extended.Ldexp) return riskyIf(5, (power) => power > 128);
  const lower = LOWER_EDGES[words[3]];
  return lower && riskyIf(lower, (edge, index) => edge >= (constantAt(lower + 1)?.[index] ?? Infinity));
}
