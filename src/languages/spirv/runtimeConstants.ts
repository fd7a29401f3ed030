import { Decoration, Op } from './codes';
import type { Instruction, SpirvModule } from './module';

const SCALAR_SPECIALISATIONS: number[] = [Op.SpecConstantTrue, Op.SpecConstantFalse, Op.SpecConstant];
const COMPOSITES: number[] = [Op.ConstantComposite, Op.SpecConstantComposite];

/** The constants that a constant is made of. */
function partsOf({ op, words }: Instruction): number[] {
  if (COMPOSITES.includes(op)) return words.slice(2);
  if (op !== Op.SpecConstantOp) return [];
  const literalsFrom = { [Op.CompositeExtract]: 4, [Op.VectorShuffle]: 5, [Op.CompositeInsert]: 5 }[words[2]];
  return words.slice(3, literalsFrom);
}

/** `ids` and all the constants that they are made of, each after its parts. */
export function withParts(module: SpirvModule, ids: number[]): number[] {
  const found = new Set<number>();
  const visit = (id: number) => {
    if (found.has(id)) return;
    partsOf(module.global(id)).forEach(visit);
    found.add(id);
  };
  ids.forEach(visit);
  return [...found];
}

/** Constants that WGSL can have only as values inside a function: infinities, NaNs, -0 and specialisation constants, and all that is made of them. */
export function runtimeConstants(module: SpirvModule): Set<number> {
  const found = new Set<number>();
  for (const [id, constant] of module.globals) {
    const { op, words } = constant;
    const type = module.globals.get(words[0]);
    const isFloat = op === Op.Constant && type?.op === Op.TypeFloat && type.words[1] === 32;
    const isNotFinite = isFloat && (words[2] & 0x7f800000) === 0x7f800000;
    const isNegativeZero = isFloat && words[2] === 0x80000000;
    const isSpecialised = op >= Op.SpecConstantTrue && op <= Op.SpecConstantOp;
    if (isNotFinite || isNegativeZero || isSpecialised || partsOf(constant).some((part) => found.has(part)))
      found.add(id);
  }
  return found;
}

/** The instruction that works out a constant which is made of others. */
export function computation({ op, words }: Instruction): Instruction | undefined {
  if (COMPOSITES.includes(op)) return { op: Op.CompositeConstruct, words };
  return op === Op.SpecConstantOp ? { op: words[2], words: words.toSpliced(2, 1) } : undefined;
}

/** The names of the specialisation constants that decide the length of an array. */
export function constantsInLengths(module: SpirvModule): string[] {
  const lengths = [...module.globals.values()].flatMap(({ op, words }) =>
    op === Op.TypeArray ? [words[2]] : [],
  );
  return withParts(module, lengths)
    .filter(
      (id) =>
        SCALAR_SPECIALISATIONS.includes(module.global(id).op) &&
        module.decoration(id, Decoration.SpecId) !== undefined,
    )
    .map((id) => module.name(id));
}
