import type { Handle } from '../resources/resources';
import { Op } from './codes';
import { Unsupported, type Instruction, type SpirvModule } from './module';
import type { Replacement } from './stubs';

/** The bits of the mask of image operands, in the order in which their operands follow it. */
const OPERANDS = [['bias'], ['level'], ['dx', 'dy'], ['offset'], ['varyingOffset'], ['offsets']] as const;
type Operands = Partial<Record<(typeof OPERANDS)[number][number] | 'at' | 'gathered' | 'reference', number>>;

function readOperands([mask = 0, ...ids]: number[]): Operands {
  const present = OPERANDS.flatMap((names, bit) => (mask & (1 << bit) ? names : []));
  return Object.fromEntries(present.map((name, index) => [name, ids[index]]));
}

/** A template that gets its arguments by name. */
function named(
  operands: Operands,
  write: (args: Partial<Record<keyof Operands, string>>) => string,
): Replacement {
  const names = Object.keys(operands);
  const value = (args: string[]) =>
    write(Object.fromEntries(names.map((name, index) => [name, args[index]])));
  return { template: { value }, operands: Object.values(operands) };
}

/** What takes the place of an instruction that reads `handle`. */
export function imageRead(module: SpirvModule, { op, words }: Instruction, handle: Handle): Replacement {
  const [resultType, , , at, ...rest] = words;
  const image = handle.image!;
  const type = module.wgslType(resultType);
  switch (op) {
    case Op.ImageQuerySize:
      return named({}, () => image.size(type));
    case Op.ImageQuerySizeLod:
      return named({ level: at }, ({ level }) => image.size(type, level));
    case Op.ImageQueryLevels:
      return named({}, () => `${type}(textureNumLevels(${image.name}))`);
    case Op.ImageRead:
    case Op.ImageFetch:
      image.isRead = true;
      return named({ at, ...readOperands(rest) }, (args) =>
        image.load(args.at!, args.level, args.offset ?? args.varyingOffset),
      );
    case Op.ImageSampleImplicitLod:
    case Op.ImageSampleExplicitLod:
      return sampling(handle, { at, ...readOperands(rest) });
    case Op.ImageGather:
      return sampling(handle, { at, gathered: rest[0], ...readOperands(rest.slice(1)) });
    case Op.ImageSampleDrefImplicitLod:
    case Op.ImageSampleDrefExplicitLod:
    case Op.ImageDrefGather: {
      const operands = readOperands(rest.slice(1));
      if (operands.dx || (operands.level && module.numbersIn(operands.level)?.[0] !== 0))
        throw new Unsupported('WebGPU compares depths only at mip level 0');
      image.isCompared = handle.sampler!.compares = true;
      const gathered = op === Op.ImageDrefGather && { gathered: module.constant(0) };
      // GLSL repeats the depth as the last coordinate.
      return sampling(
        handle,
        { at, reference: rest[0], ...gathered, ...operands },
        module.vectorOf(module.typeOf(at)).size,
      );
    }
    default:
      throw new Unsupported(`${image.name} is sampled with a projection; divide the coordinates yourself`);
  }
}

function sampling({ image, sampler }: Handle, operands: Operands, coordinates?: number): Replacement {
  if (operands.varyingOffset || operands.offsets)
    throw new Unsupported('WebGPU samples with only one offset, which must be a constant');
  return named(operands, ({ at, dx, dy, ...options }) =>
    image!.sample(sampler!.name, coordinates ? image!.withoutDepth(at!, coordinates) : at!, {
      ...options,
      gradients: dx && dy ? [dx, dy] : undefined,
    }),
  );
}
