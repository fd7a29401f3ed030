import { Decoration, Op, StorageClass } from './codes';
import { blocksOf, controlledBlocks, reachable, storesBefore, type Blocks } from './controlFlow';
import type { Instruction, SpirvModule } from './module';
import { isSubgroupOperation } from './subgroups';

// A barrier may stand under a test that comes out alike in the whole workgroup, such as that of a flag in its memory.
// WGSL assumes that whatever is read from a writable variable differs, so such a test has to be broadcast.

/** What a value can depend on, besides ids: the invocation itself, and a variable that WGSL does not trust. */
const INVOCATION = -1;
const WRITABLE = -2;

/** NumWorkgroups, WorkgroupSize, WorkgroupId, SubgroupSize and NumSubgroups. */
const UNIFORM_BUILT_INS = [24, 25, 26, 36, 38];

/** The ids that an instruction's value is worked out from. */
function operandsOf({ op, words }: Instruction): number[] {
  if (op === Op.ExtInst) return words.slice(4);
  if (op === Op.CompositeExtract || op === Op.Load) return [words[2]];
  if (op === Op.CompositeInsert || op === Op.VectorShuffle) return words.slice(2, 4);
  if (op === Op.ImageRead || op === Op.AtomicLoad) return [...words.slice(2, 4), WRITABLE];
  if (isSubgroupOperation(op) || (op > Op.AtomicLoad && op <= Op.AtomicXor)) return [INVOCATION];
  return op === Op.ArrayLength || op === Op.Variable || op === Op.FunctionCall ? [] : words.slice(2);
}

function sourcesOfGlobal(module: SpirvModule, id: number, storageClass: number): number[] {
  if (storageClass === StorageClass.Input)
    return UNIFORM_BUILT_INS.includes(module.decoration(id, Decoration.BuiltIn)!) ? [] : [INVOCATION];
  const type = module.pointee(id);
  const isBuffer =
    storageClass === StorageClass.StorageBuffer || module.decoration(type, Decoration.BufferBlock);
  const isWritable = isBuffer
    ? module.partsOf(type)?.some((_, member) => !module.decoration(type, Decoration.NonWritable, member))
    : storageClass === StorageClass.Workgroup || storageClass === StorageClass.Private;
  return isWritable ? [WRITABLE] : [];
}

interface Choice {
  block: Instruction[];
  controlled: Instruction[][];
}

/** What each value, variable, block and function depends on. All calls of a function count as one. */
class Dependences {
  readonly choices: Choice[] = [];
  private readonly edges = new Map<number, number[]>();
  /** Slang uses one variable for unrelated values, so a plain local's loads depend only on the stores that reach them. */
  private readonly localLoads = new Map<number, () => number[]>();
  private readonly variables = new Map<number, number>();

  constructor(private readonly module: SpirvModule) {
    for (const [id, { op, words }] of module.globals)
      if (op === Op.Variable) this.add(id, sourcesOfGlobal(module, id, words[2]));
    for (const [id, body] of module.functions) this.addFunction(id, blocksOf(body));
  }

  sourcesOf(id: number): Set<number> {
    return reachable([id], (each) => this.localLoads.get(each)?.() ?? this.edges.get(each) ?? []);
  }

  private add(id: number, sources: number[]): void {
    if (!this.edges.has(id)) this.edges.set(id, []);
    this.edges.get(id)!.push(...sources);
  }

  /** Memory that invocations share gives each the same value, whoever wrote it. */
  private addStore(pointer: number, sources: number[]): void {
    const variable = this.variables.get(pointer) ?? pointer;
    const storageClass = this.module.globals.get(variable)?.words[2] ?? StorageClass.Private;
    if (storageClass === StorageClass.Private) this.add(variable, [pointer, ...sources]);
  }

  private addFunction(id: number, blocks: Blocks): void {
    for (const [label, controlled] of controlledBlocks(blocks)) {
      const block = blocks.get(label)!;
      for (const other of controlled) this.add(other, [block.at(-1)!.words[0]]);
      this.choices.push({ block, controlled: [...controlled].map((other) => blocks.get(other)!) });
    }
    // A function's id stands for whether it is called.
    for (const [label, block] of blocks) {
      this.add(label, [id]);
      for (const instruction of block) this.addInstruction(instruction, label, id);
    }
    this.addLocalLoads(blocks);
  }

  private addLocalLoads(blocks: Blocks): void {
    const code = [...blocks.values()].flat();
    const plain = new Set(code.flatMap(({ op, words }) => (op === Op.Variable ? words[1] : [])));
    for (const { op, words } of code)
      if (op === Op.AccessChain || op === Op.FunctionCall || op === Op.ExtInst)
        for (const word of words) plain.delete(word);
    for (const [label, block] of blocks)
      for (const load of block.filter(({ op, words }) => op === Op.Load && plain.has(words[2])))
        this.localLoads.set(load.words[1], () =>
          storesBefore(blocks, label, load).flatMap((found) => [found.store.words[1], found.label]),
        );
  }

  private addInstruction(instruction: Instruction, label: number, owner: number): void {
    const { op, words } = instruction;
    const [first, second, third] = words;
    if (op === Op.AccessChain) this.variables.set(second, this.variables.get(third) ?? third);
    if (op === Op.Store) this.addStore(first, [second, label]);
    else if (op === Op.ReturnValue) this.add(resultOf(owner), [first, label]);
    else if (op === Op.FunctionCall) this.addCall(words, label);
    else if (op !== Op.Line && this.module.globals.has(first) && this.module.typeOf(second) === first)
      this.add(second, operandsOf(instruction));
    if (op === Op.ExtInst)
      for (const pointer of words.slice(4).filter((id) => this.isPointer(id)))
        this.addStore(pointer, [second, label]);
  }

  private addCall([, id, callee, ...args]: number[], label: number): void {
    this.add(id, [resultOf(callee)]);
    this.add(callee, [label]);
    const parameters = this.module.functions.get(callee)!.filter(({ op }) => op === Op.FunctionParameter);
    for (const [index, { words }] of parameters.entries()) {
      this.add(words[1], [args[index]]);
      if (this.isPointer(args[index])) this.addStore(args[index], [words[1]]);
    }
  }

  private isPointer(id: number): boolean {
    return this.module.global(this.module.typeOf(id)).op === Op.TypePointer;
  }
}

/** A number for what a function returns, which is no id. */
const resultOf = (id: number) => WRITABLE - id;

/** Whether code has a barrier, in itself or in what it calls. */
function barrierFinder(module: SpirvModule): (code: Instruction[]) => boolean {
  const known = new Map<Instruction[], boolean>();
  const hasBarrier = (code: Instruction[]): boolean => {
    const found =
      known.get(code) ??
      code.some(
        ({ op, words }) =>
          op === Op.ControlBarrier || (op === Op.FunctionCall && hasBarrier(module.functions.get(words[2])!)),
      );
    known.set(code, found);
    return found;
  };
  return hasBarrier;
}

/**
 * Makes a copy of each test that has to be broadcast, and gives the copies' ids.
 * A test that may differ between invocations is left for WebGPU to refuse.
 */
export function markUniformTests(module: SpirvModule): Set<number> {
  const hasBarrier = barrierFinder(module);
  if (![...module.functions.values()].some(hasBarrier)) return new Set();
  const dependences = new Dependences(module);
  const copies = new Map<Instruction, Instruction>();
  for (const { block, controlled } of dependences.choices) {
    if (!controlled.some(hasBarrier)) continue;
    const { words } = block.at(-1)!;
    const sources = dependences.sourcesOf(words[0]);
    if (sources.has(INVOCATION) || !sources.has(WRITABLE)) continue;
    const [test, type] = [words[0], module.typeOf(words[0])];
    words[0] = module.newId(type);
    const merge = block.find(({ op }) => op === Op.SelectionMerge || op === Op.LoopMerge);
    copies.set(merge ?? block.at(-1)!, { op: Op.CopyObject, words: [type, words[0], test] });
  }
  for (const [id, body] of module.functions)
    module.functions.set(
      id,
      body.flatMap((each) => (copies.has(each) ? [copies.get(each)!, each] : each)),
    );
  return new Set([...copies.values()].map(({ words }) => words[1]));
}
