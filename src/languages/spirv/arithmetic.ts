import { Extended, Op } from './codes';
import { vectorType, type Instruction, type SpirvModule } from './module';
import type { Template } from './stubs';

// The operations that naga lacks, or writes with another result than the shader's own API gives.

/** `operands` are the ids whose text the template is given. */
export interface Replacement {
  template: Template;
  operands: number[];
}

const value = (operands: number[], write: (args: string[]) => string): Replacement => ({
  template: { value: write },
  operands,
});

/** Subgroup operations must stay where they are, so they are statements. */
const fixed = (operands: number[], write: (args: string[]) => string): Replacement => ({
  template: { statements: (args, result) => `let ${result} = ${write(args)};` },
  operands,
});

/** WGSL's built-ins for these, as resources/builtIns.ts names them. */
const LANE = 'gl_SubgroupInvocationID';
const SCAN = { reduce: 0, inclusive: 1 };

/** The bits of a ballot that belong to lanes below `count`. */
function lanesBelow(count: string): string {
  const bits = `vec4u(clamp(vec4i(i32(${count})) - vec4i(0, 32, 64, 96), vec4i(0), vec4i(32)))`;
  return `select((vec4u(1u) << ${bits}) - 1u, vec4u(0xffffffffu), ${bits} == vec4u(32u))`;
}

const ballotBit = (ballot: string, lane: string) =>
  `(extractBits(${ballot}[${lane} / 32u], ${lane} % 32u, 1u) != 0u)`;

export function replacementOf(module: SpirvModule, { op, words }: Instruction): Replacement | undefined {
  const [resultType, , first, second, third] = words;
  const sameSize = (scalar: 'u32' | 'i32' | 'f32') => vectorType(scalar, module.vectorOf(resultType).size);
  const magnitude = (float: string) =>
    `(bitcast<${sameSize('u32')}>(${sameSize('f32')}(${float})) & ${sameSize('u32')}(0x7fffffffu))`;
  switch (op) {
    // Drivers may assume that `x != x` is false, so these look at the bits.
    case Op.IsNan:
      return value([first], ([x]) => `(${magnitude(x)} > ${sameSize('u32')}(0x7f800000u))`);
    case Op.IsInf:
      return value([first], ([x]) => `(${magnitude(x)} == ${sameSize('u32')}(0x7f800000u))`);
    case Op.ExtInst: {
      const search = {
        [Extended.FindILsb]: 'firstTrailingBit',
        [Extended.FindSMsb]: 'firstLeadingBit',
        [Extended.FindUMsb]: 'firstLeadingBit',
      }[second];
      return search ? value([third], ([x]) => `${module.wgslType(resultType)}(${search}(${x}))`) : undefined;
    }
    case Op.GroupElect:
      return fixed([], () => 'subgroupElect()');
    case Op.GroupAllEqual:
      return fixed([second], ([x]) => {
        const type = module.vectorOf(module.typeOf(second));
        const number = type.scalar === 'bool' ? `${vectorType('u32', type.size)}(${x})` : x;
        return `subgroupAll(all(${number} == subgroupBroadcastFirst(${number})))`;
      });
    case Op.GroupInverseBallot:
      return value([second], ([ballot]) => ballotBit(ballot, LANE));
    case Op.GroupBallotBitExtract:
      return value([second, third], ([ballot, lane]) => ballotBit(ballot, lane));
    case Op.GroupBallotBitCount: {
      const count =
        second === SCAN.reduce ? 'gl_SubgroupSize' : second === SCAN.inclusive ? `${LANE} + 1u` : LANE;
      return value([third], ([ballot]) => `dot(countOneBits(${ballot} & ${lanesBelow(count)}), vec4u(1u))`);
    }
    case Op.GroupBallotFindLSB:
      return value([second], ([ballot]) => {
        const zeros = (word: string) => `countTrailingZeros(${ballot}.${word})`;
        const from = ([word, ...rest]: string[]): string =>
          rest.length === 0
            ? zeros(word)
            : `select(32u + ${from(rest)}, ${zeros(word)}, ${ballot}.${word} != 0u)`;
        return from(['x', 'y', 'z', 'w']);
      });
    default:
      return undefined;
  }
}

/** The top 32 bits of an unsigned product, from the products of its halves. */
function highProduct(a: string, b: string, type: string): string {
  const low = (x: string) => `(${x} & ${type}(0xffffu))`;
  const high = (x: string) => `(${x} >> ${type}(16u))`;
  const cross = `(${high(a)} * ${low(b)} + ${high(`(${low(a)} * ${low(b)})`)})`;
  return `(${high(a)} * ${high(b)} + ${high(cross)} + ${high(`(${low(a)} * ${high(b)} + ${low(cross)})`)})`;
}

/** For an instruction that gives a pair: each of the two values. */
export function pairOf(module: SpirvModule, { op, words }: Instruction): Replacement[] | undefined {
  const [, , first, second, third] = words;
  const both = (...writers: ((args: string[], type: string) => string)[]) =>
    writers.map((write) =>
      value([first, second], (args) => write(args, module.wgslType(module.typeOf(first)))),
    );
  const product = ([a, b]: string[]) => `(${a} * ${b})`;
  switch (op) {
    case Op.IAddCarry:
      return both(
        ([a, b]) => `(${a} + ${b})`,
        ([a, b], type) => `${type}((${a} + ${b}) < ${a})`,
      );
    case Op.ISubBorrow:
      return both(
        ([a, b]) => `(${a} - ${b})`,
        ([a, b], type) => `${type}((${a}) < ${b})`,
      );
    case Op.UMulExtended:
      return both(product, ([a, b], type) => highProduct(a, b, type));
    case Op.SMulExtended:
      return both(product, ([a, b], type) => {
        const unsigned = type.replace('i', 'u');
        const ifNegative = (x: string, other: string) => `select(${type}(), ${other}, (${x}) < ${type}())`;
        return `(${type}(${highProduct(`${unsigned}(${a})`, `${unsigned}(${b})`, unsigned)}) - ${ifNegative(a, b)} - ${ifNegative(b, a)})`;
      });
    case Op.ExtInst:
      if (second !== Extended.FrexpStruct) return undefined;
      return ['fract', 'exp'].map((part) => value([third], ([x]) => `frexp(${x}).${part}`));
    default:
      return undefined;
  }
}

const DIVISIONS: number[] = [Op.UDiv, Op.SDiv, Op.FDiv, Op.UMod, Op.SRem, Op.SMod, Op.FRem, Op.FMod];
const SHIFTS: number[] = [Op.ShiftRightLogical, Op.ShiftRightArithmetic, Op.ShiftLeftLogical];

/**
 * The positions of operands that must reach WGSL as `let` values. WGSL works out constants when it compiles, and
 * refuses those that the other languages let through: an overflow, a division by 0, a shift by 32, or reversed edges.
 */
export function riskyConstants(module: SpirvModule, { op, words }: Instruction): number[] {
  const isConstant = (position: number) =>
    module.globals.has(words[position]) && module.global(words[position]).op !== Op.Variable;
  const numbers = (id: number): number[] => {
    const { op: kind, words: parts } = module.global(id);
    return kind === Op.ConstantComposite ? parts.slice(2).flatMap(numbers) : [module.constantValue(id) ?? 0];
  };
  if (DIVISIONS.includes(op))
    return isConstant(3) && (isConstant(2) || numbers(words[3]).includes(0)) ? [3] : [];
  if (SHIFTS.includes(op))
    return isConstant(3) && (isConstant(2) || numbers(words[3]).some((bits) => bits >= 32)) ? [3] : [];
  if (op === Op.Bitcast) return isConstant(2) ? [2] : [];
  if (op !== Op.ExtInst) return [];
  const operands = words.slice(4).map((_, index) => 4 + index);
  return operands.every(isConstant) ? [4] : [];
}
