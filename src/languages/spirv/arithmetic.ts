import { conversionTo } from '../wgsl/conversions';
import { Extended, Op } from './codes';
import { Unsupported, vectorType, type Instruction, type SpirvModule } from './module';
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

/** The lane that `search` finds in the first of a ballot's `words` that is not 0. */
function laneIn(ballot: string, search: string, [word, ...rest]: number[]): string {
  const lane = `(${32 * word}u + ${search}(${ballot}[${word}]))`;
  return rest.length === 0
    ? lane
    : `select(${laneIn(ballot, search, rest)}, ${lane}, ${ballot}[${word}] != 0u)`;
}

const BIT_SEARCHES: Record<number, string | undefined> = {
  [Extended.FindILsb]: 'firstTrailingBit',
  [Extended.FindSMsb]: 'firstLeadingBit',
  [Extended.FindUMsb]: 'firstLeadingBit',
};

const GEOMETRIC: Record<number, string | undefined> = {
  [Extended.Normalize]: 'normalize',
  [Extended.FaceForward]: 'faceForward',
  [Extended.Reflect]: 'reflect',
  [Extended.Refract]: 'refract',
};

export function replacementOf(
  module: SpirvModule,
  { op, words }: Instruction,
  isHlsl: boolean,
): Replacement | undefined {
  const [resultType, , first, second, third] = words;
  const sameSize = (scalar: 'u32' | 'i32' | 'f32') => vectorType(scalar, module.vectorOf(resultType).size);
  const magnitude = (float: string) =>
    `(bitcast<${sameSize('u32')}>(${sameSize('f32')}(${float})) & ${sameSize('u32')}(0x7fffffffu))`;
  if (op >= Op.DPdx && op <= Op.FwidthCoarse)
    throw new Unsupported("WebGPU's compute shaders have no derivatives");
  switch (op) {
    // Drivers may assume that `x != x` is false, so these look at the bits.
    case Op.IsNan:
      return value([first], ([x]) => `(${magnitude(x)} > ${sameSize('u32')}(0x7f800000u))`);
    case Op.IsInf:
      return value([first], ([x]) => `(${magnitude(x)} == ${sameSize('u32')}(0x7f800000u))`);
    // `x != x` is a common test for a NaN, and WGSL's `!=` is false for one.
    case Op.FOrdNotEqual:
      return value([first, second], ([a, b]) => `!(${a} == ${b})`);
    case Op.ConvertFToU:
    case Op.ConvertFToS:
      return isHlsl && module.vectorOf(module.typeOf(first)).scalar === 'f32'
        ? value([first], ([x]) => `${conversionTo(module.wgslType(resultType))}(${x})`)
        : undefined;
    // Direct3D sets every bit for a division by 0, where WGSL gives the dividend or 0.
    case Op.UDiv:
    case Op.UMod: {
      if (!isHlsl || module.numbersIn(second)) return undefined;
      const [type, sign] = [sameSize('u32'), op === Op.UDiv ? '/' : '%'];
      return value([first, second], ([a, b]) => `select(${a} ${sign} ${b}, ~${type}(), ${b} == ${type}())`);
    }
    case Op.SNegate:
      return module.vectorOf(resultType).scalar === 'u32'
        ? value([first], ([x]) => `(${sameSize('u32')}() - ${x})`)
        : undefined;
    case Op.BitCount:
      return value([first], ([x]) => `${module.wgslType(resultType)}(countOneBits(${x}))`);
    case Op.OuterProduct:
      return value([first, second], ([column, row]) => {
        const columns = module.partsOf(resultType)!.map((_, index) => `${column} * ${row}[${index}]`);
        return `mat${columns.length}x${module.vectorOf(module.typeOf(first)).size}(${columns.join(', ')})`;
      });
    case Op.ExtInst: {
      // Shaders square negative numbers with pow, and their own compilers and drivers let them.
      if (second === Extended.Pow && module.numbersIn(words[5])?.every((power) => power === 2))
        return value([third], ([x]) => `(${x} * ${x})`);
      const search = BIT_SEARCHES[second];
      if (search) return value([third], ([x]) => `${module.wgslType(resultType)}(${search}(${x}))`);
      const geometric = GEOMETRIC[second];
      if (!geometric || module.vectorOf(resultType).size > 1) return undefined;
      // WGSL has these only for vectors. The last argument of refract is a ratio.
      const isVector = (index: number) => second !== Extended.Refract || index < 2;
      const widened = (args: string[]) => args.map((x, index) => (isVector(index) ? `vec2(${x}, 0)` : x));
      return value(words.slice(4), (args) => `${geometric}(${widened(args).join(', ')}).x`);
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
      return value([second], ([ballot]) => laneIn(ballot, 'firstTrailingBit', [0, 1, 2, 3]));
    case Op.GroupBallotFindMSB:
      return value([second], ([ballot]) =>
        laneIn(`(${ballot} & ${lanesBelow('gl_SubgroupSize')})`, 'firstLeadingBit', [3, 2, 1, 0]),
      );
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
