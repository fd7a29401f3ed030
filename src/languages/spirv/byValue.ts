import { Op, StorageClass } from './codes';
import type { Instruction, SpirvModule } from './module';

// glslang passes every argument as a pointer to a copy named "param". Where the callee only reads it, the value
// itself is passed here, so that the WGSL and its traces read as the user's code does.

/** Whether an instruction may use `id`. A literal that looks like it only keeps a pointer a pointer. */
const mentions = ({ op, words }: Instruction, id: number) => op !== Op.Line && words.includes(id);

/** The body with each read of the pointer `id` made a read of a value, or nothing if it has any other use. */
function readingValue(module: SpirvModule, body: Instruction[], id: number): Instruction[] | undefined {
  const paths = new Map<number, number[]>([[id, []]]);
  const rewritten: Instruction[] = [];
  for (const instruction of body) {
    const { op, words } = instruction;
    const [type, result, base, ...indices] = words;
    const path = paths.get(base);
    const constants = indices.flatMap((index) => module.constantValue(index) ?? []);
    if (op === Op.FunctionParameter || ![...paths.keys()].some((pointer) => mentions(instruction, pointer)))
      rewritten.push(instruction);
    else if (op === Op.AccessChain && path && constants.length === indices.length)
      paths.set(result, [...path, ...constants]);
    else if (op === Op.Load && path)
      rewritten.push({
        op: path.length > 0 ? Op.CompositeExtract : Op.CopyObject,
        words: [type, result, id, ...path],
      });
    else return undefined;
  }
  return rewritten;
}

/** Makes values of the pointers that a function only reads, and gives their positions. */
function takeByValue(module: SpirvModule, id: number): Set<number> {
  const positions = new Set<number>();
  const parameters = module.functions.get(id)!.filter(({ op }) => op === Op.FunctionParameter);
  for (const [position, { words }] of parameters.entries()) {
    const { op, words: pointer } = module.global(words[0]);
    const isCopy = op === Op.TypePointer && pointer[1] === StorageClass.Function;
    const body = isCopy && readingValue(module, module.functions.get(id)!, words[1]);
    if (!body) continue;
    module.functions.set(id, body);
    module.retype(words[1], (words[0] = pointer[2]));
    positions.add(position);
  }
  return positions;
}

export function passByValue(module: SpirvModule): void {
  const byValue = new Map([...module.functions.keys()].map((id) => [id, takeByValue(module, id)]));
  for (const [id, body] of module.functions) {
    const uses = new Map<number, Instruction[]>();
    for (const instruction of body)
      if (instruction.op === Op.Store || instruction.op === Op.Load || instruction.op === Op.AccessChain) {
        const pointer = instruction.words[instruction.op === Op.Store ? 0 : 2];
        uses.set(pointer, [...(uses.get(pointer) ?? []), instruction]);
      }
    const copies = new Set<number>();
    const passing = body.flatMap(({ op, words }): Instruction[] => {
      if (op !== Op.FunctionCall) return [{ op, words }];
      const loads: Instruction[] = [];
      const args = words.slice(3).map((pointer, position) => {
        if (!byValue.get(words[2])!.has(position)) return pointer;
        const [first, ...others] = uses.get(pointer) ?? [];
        if (first?.op === Op.Store && others.length === 0 && module.name(pointer) === 'param') {
          copies.add(pointer);
          return first.words[1];
        }
        const type = module.pointee(pointer);
        loads.push({ op: Op.Load, words: [type, module.newId(type), pointer] });
        return loads.at(-1)!.words[1];
      });
      return [...loads, { op, words: [...words.slice(0, 3), ...args] }];
    });
    const isOfCopy = ({ op, words }: Instruction) =>
      (op === Op.Store && copies.has(words[0])) || (op === Op.Variable && copies.has(words[1]));
    module.functions.set(
      id,
      passing.filter((instruction) => !isOfCopy(instruction)),
    );
  }
}
