import type { Dialect } from '../dialect';
import { conversionTo, PACK_HALVES } from '../wgsl/conversions';
import { Extended, Op } from './codes';
import { Unsupported, vectorType, type Instruction, type SpirvModule } from './module';
import { value, type Replacement } from './stubs';

// The operations that naga lacks, or writes with another result than the shader's own API gives.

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
  { slang }: Dialect,
): Replacement | undefined {
  const isHlsl = Boolean(slang);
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
      // Drivers work it out from exponentials, which overflow. From 10 on it is 1 as a float.
      if (second === Extended.Tanh && module.vectorOf(resultType).scalar === 'f32')
        return value([third], ([x]) => `tanh(clamp(${x}, ${sameSize('f32')}(-10), ${sameSize('f32')}(10)))`);
      if (second === Extended.PackHalf2x16)
        return value([third], ([x]) => `${PACK_HALVES[slang?.api ?? 'vulkan']}(${x})`);
      const search = BIT_SEARCHES[second];
      if (search) return value([third], ([x]) => `${module.wgslType(resultType)}(${search}(${x}))`);
      const geometric = GEOMETRIC[second];
      if (!geometric || module.vectorOf(resultType).size > 1) return undefined;
      // WGSL has these only for vectors. The last argument of refract is a ratio.
      const isVector = (index: number) => second !== Extended.Refract || index < 2;
      const widened = (args: string[]) => args.map((x, index) => (isVector(index) ? `vec2(${x}, 0)` : x));
      return value(words.slice(4), (args) => `${geometric}(${widened(args).join(', ')}).x`);
    }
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
