import { formatNumber, hex } from '../../core/text';
import type { Dialect } from '../dialect';
import { WATCH_FUNCTION } from '../markWatched';
import type { Image } from '../resources/image';
import { atomic, layoutAt, lengthOf, load, store, type Index, type Memory } from '../resources/memory';
import type { Handle, Resources } from '../resources/resources';
import { pairOf, replacementOf } from './arithmetic';
import { atomicOperation, type AtomicOperation } from './atomics';
import { Extended, Op } from './codes';
import { imageRead } from './imageAccess';

import { Unsupported, type Instruction, type SpirvModule } from './module';
import { riskyConstant } from './riskyConstants';
import { computation, withParts } from './runtimeConstants';
import type { Replacement, Stubs, Template } from './stubs';
import { isSubgroupOperation, subgroupReplacement } from './subgroups';

/** What the functions of a module share while they are lifted. */
export interface Lifting {
  module: SpirvModule;
  dialect: Dialect;
  resources: Resources;
  stubs: Stubs;
  runtimeConstants: Set<number>;
  /** The copies of tests that the first invocation broadcasts. */
  uniformTests: Set<number>;
  /** Gives the id of the function's copy for these textures and samplers. */
  liftFunction(id: number, handles: (Handle | undefined)[]): number;
  /** Both take the id of the mask that says which memory is meant. */
  fence(semantics: number): void;
  barrier(semantics: number): Template;
}

/** A place in a buffer or in workgroup memory. Each step is a constant, or the id of an index. */
interface Pointer {
  memory: Memory;
  steps: (number | { id: number })[];
}

/** Copying a value takes a statement for each of its vectors. */
const MOST_INSTRUCTIONS = 1_000_000;

/**
 * Rewrites one function so that it touches no resource: each access becomes a stub, and so does each operation that
 * naga cannot translate exactly. `handles` has the textures and samplers that its parameters stand for.
 */
export class FunctionLifter {
  private readonly output: Instruction[] = [];
  private readonly pointers = new Map<number, Pointer>();
  private readonly texels = new Map<number, { image: Image; at: number }>();
  private readonly pairs = new Map<number, Replacement[]>();
  /** The GLSL's line that is being read, and the last one that was marked in this block. */
  line = 0;
  private markedLine = 0;

  constructor(
    private readonly lifting: Lifting,
    private readonly handles: Map<number, Handle>,
  ) {}

  /** Everything from the first label to the end. `prologue` runs before the function's own code. */
  lift(body: Instruction[], prologue: Instruction[]): Instruction[] {
    const start = body.findIndex(({ op }) => op !== Op.Label && op !== Op.Variable && op !== Op.Line);
    this.output.push(...body.slice(0, start).filter(({ op }) => op !== Op.Line));
    this.line = body.slice(0, start).findLast(({ op }) => op === Op.Line)?.words[1] ?? 0;
    const code = [...prologue, ...body.slice(start)];
    this.defineConstants(code);
    for (const instruction of code) {
      const { op, words } = instruction;
      if (op === Op.Line) this.line = words[1];
      else if (op === Op.Label) {
        this.output.push(instruction);
        this.markedLine = 0;
      } else if (op === Op.Phi || op === Op.FunctionEnd || this.isAfterMerge()) this.output.push(instruction);
      else {
        if (this.line !== this.markedLine) this.stub({ line: (this.markedLine = this.line) }, []);
        this.rewrite(instruction);
      }
    }
    return this.output;
  }

  /** Nothing may stand between a merge instruction and its branch. */
  private isAfterMerge(): boolean {
    const { op } = this.output.at(-1)!;
    return op === Op.LoopMerge || op === Op.SelectionMerge;
  }

  private stub(template: Template, operands: number[], id?: number): void {
    if (this.output.length > MOST_INSTRUCTIONS)
      throw new Unsupported('This copies too large a value; copy it in a loop');
    this.output.push(this.lifting.stubs.call(template, operands, id));
  }

  /** Makes `id` a `let`, which WGSL does not work out when it compiles. */
  private bindValue(id: number, operands: number[], write: (args: string[]) => string): void {
    this.stub({ statements: (args, result) => `let ${result} = ${write(args)};` }, operands, id);
  }

  private defineConstants(code: Instruction[]): void {
    const { module, resources, runtimeConstants } = this.lifting;
    const mentioned = code.flatMap(({ op, words }) =>
      op === Op.Line ? [] : words.filter((word) => runtimeConstants.has(word)),
    );
    for (const id of withParts(module, mentioned).filter((each) => runtimeConstants.has(each))) {
      const constant = module.global(id);
      const computed = computation(constant);
      const [type, , bits] = constant.words;
      if (computed) this.rewrite(computed);
      else if (constant.op === Op.Constant) {
        const held = module.newId(module.typeOf(module.constant(0)));
        this.bindValue(held, [], () => `${hex(bits)}u`);
        this.output.push({ op: Op.Bitcast, words: [type, id, held] });
      } else {
        const { scalar } = module.vectorOf(type);
        const value =
          scalar === 'bool'
            ? String(constant.op === Op.SpecConstantTrue)
            : formatNumber(module.numbersIn(id)![0]);
        const name = resources.override(id, scalar, value);
        this.bindValue(id, [], () => name);
      }
    }
  }

  private pointerTo(id: number): Pointer | undefined {
    const found = this.lifting.resources.find(id);
    return found && 'path' in found ? { memory: found, steps: [] } : this.pointers.get(id);
  }

  private handleOf(id: number): Handle | undefined {
    const found = this.lifting.resources.find(id);
    return found && !('path' in found) ? found : this.handles.get(id);
  }

  private rewrite(instruction: Instruction): void {
    this.lifting.module.refuseOddNumbers(instruction.words[0]);
    if (!this.rewriteAccess(instruction) && !this.rewriteImageUse(instruction))
      this.rewriteOperation(instruction);
  }

  /** True if it was an access to memory. */
  private rewriteAccess(instruction: Instruction): boolean {
    const { module } = this.lifting;
    const { op, words } = instruction;
    const [type, id, , ...rest] = words;
    const operation = atomicOperation(instruction);
    const isStore = op === Op.Store || op === Op.AtomicStore;
    if (!isStore && !operation && op !== Op.Load && op !== Op.AccessChain && op !== Op.ArrayLength)
      return false;
    const pointer = this.pointerTo(words[isStore ? 0 : 2]);
    if (!pointer) return false;
    if (isStore) this.store(pointer, words[op === Op.Store ? 1 : 3]);
    else if (operation) this.atomic(pointer, operation, id);
    else if (op === Op.Load) this.load(pointer, id);
    else if (op === Op.ArrayLength)
      this.stub({ value: () => `${module.wgslType(type)}(${lengthOf(pointer.memory, rest[0])})` }, [], id);
    else {
      const steps = rest.map((index) => module.constantValue(index) ?? { id: index });
      this.pointers.set(id, { memory: pointer.memory, steps: [...pointer.steps, ...steps] });
    }
    return true;
  }

  /** The ids of a pointer's indices, and how to put their texts back among its constants. */
  private indicesOf({ steps }: Pointer): { ids: number[]; from: (args: string[]) => Index[] } {
    const varying = steps.filter((step) => typeof step !== 'number');
    return {
      ids: varying.map(({ id }) => id),
      from: (args) => steps.map((step) => (typeof step === 'number' ? step : args[varying.indexOf(step)])),
    };
  }

  /** Structs, arrays and matrices are moved by their vectors, which the layout may put anywhere. */
  private load(pointer: Pointer, id: number): void {
    const { module } = this.lifting;
    const type = module.typeOf(id);
    const parts = module.partsOf(type)?.map((part) => module.newId(part));
    if (parts) {
      parts.forEach((part, index) => this.load({ ...pointer, steps: [...pointer.steps, index] }, part));
      this.output.push({ op: Op.CompositeConstruct, words: [type, id, ...parts] });
    } else {
      const { ids, from } = this.indicesOf(pointer);
      this.stub({ value: (args) => load(pointer.memory, from(args), module.wgslType(type)) }, ids, id);
    }
  }

  private store(pointer: Pointer, value: number): void {
    const { module } = this.lifting;
    const parts = module.partsOf(module.typeOf(value));
    parts?.forEach((type, index) => {
      const part = module.newId(type);
      this.output.push({ op: Op.CompositeExtract, words: [type, part, value, index] });
      this.store({ ...pointer, steps: [...pointer.steps, index] }, part);
    });
    if (parts) return;
    const { ids, from } = this.indicesOf(pointer);
    this.stub({ statements: (args) => store(pointer.memory, from(args), args.at(-1)!) }, [...ids, value]);
  }

  private atomic(pointer: Pointer, { operands, write }: AtomicOperation, id: number): void {
    const { memory } = pointer;
    const type = this.lifting.module.wgslType(this.lifting.module.typeOf(id));
    const { ids, from } = this.indicesOf(pointer);
    memory.atomics.add(memory.words ?? layoutAt(memory.layout, from([])));
    const statements = (args: string[], result: string) =>
      atomic(memory, from(args), type, result, (reference) =>
        write(reference, args.slice(ids.length), result),
      );
    this.stub({ statements }, [...ids, ...operands], id);
  }

  /** True if it was a use of a texture, an image or a sampler. */
  private rewriteImageUse(instruction: Instruction): boolean {
    const { module } = this.lifting;
    const { op, words } = instruction;
    const [type, id, first, second] = words;
    const operation = atomicOperation(instruction);
    if (operation) {
      const { image, at } = this.texels.get(first)!;
      const statements = ([place, ...args]: string[], result: string) => {
        const texel = image.bufferPlace(place);
        const code = operation.write(`&${image.name}[${image.name}_index(${texel})]`, args, result);
        return `var ${result} = ${module.wgslType(type)}(); if ${image.name}_has(${texel}) { ${code} }`;
      };
      this.stub({ statements }, [at, ...operation.operands], id);
    } else if (op === Op.ImageWrite) {
      const image = this.handleOf(words[0])!.image!;
      image.markWritten();
      this.stub({ statements: ([at, texel]) => image.store(at, texel) }, words.slice(1, 3));
    } else if (op === Op.ImageTexelPointer) {
      const image = this.handleOf(first)!.image!;
      image.markWritten();
      image.hasAtomics = true;
      this.texels.set(id, { image, at: second });
    } else if (op === Op.SampledImage) {
      this.handles.set(id, { image: this.handleOf(first)!.image, sampler: this.handleOf(second)!.sampler });
    } else if ((op === Op.Load || op === Op.Image) && this.handleOf(first)) {
      this.handles.set(id, this.handleOf(first)!);
    } else if (op >= Op.ImageSampleImplicitLod && op <= Op.ImageQueryLevels) {
      const { template, operands } = imageRead(module, instruction, this.handleOf(first)!);
      this.stub(template, operands, id);
    } else return false;
    return true;
  }

  private rewriteOperation(instruction: Instruction): void {
    const { module, dialect } = this.lifting;
    const { op, words } = instruction;
    const [type, id, first, second] = words;
    const pair = pairOf(module, instruction);
    const replacement =
      op === Op.CompositeExtract
        ? this.pairs.get(first)?.[second]
        : isSubgroupOperation(op)
          ? subgroupReplacement(module, instruction)
          : replacementOf(module, instruction, dialect);
    if (pair) this.pairs.set(id, pair);
    else if (replacement) this.stub(replacement.template, replacement.operands, id);
    else if (op === Op.CopyObject && this.lifting.uniformTests.has(id)) this.broadcast(first, id);
    else if (op === Op.Undef) this.output.push({ op: Op.CopyObject, words: [type, id, module.zero(type)] });
    else if (op === Op.FunctionCall) this.call(instruction);
    else if (op === Op.ControlBarrier) this.stub(this.lifting.barrier(first), []);
    else if (op === Op.MemoryBarrier) this.lifting.fence(id);
    else if (op === Op.ExtInst && second === Extended.Modf) {
      const whole = module.newId(type);
      this.stub({ value: ([x]) => `trunc(${x})` }, [words[4]], whole);
      this.rewrite({ op: Op.Store, words: [words[5], whole] });
      this.stub({ value: ([x, part]) => `(${x} - ${part})` }, [words[4], whole], id);
    } else {
      const safe = [...words];
      const position = riskyConstant(module, instruction);
      if (position) {
        safe[position] = module.newId(module.typeOf(words[position]));
        this.bindValue(safe[position], [words[position]], ([constant]) => constant);
      }
      // HLSL's % takes the sign of the dividend, which Slang's GLSL loses. GLSL leaves that open for whole numbers,
      // and naga would work them out in floats.
      const remainder = op === Op.SMod ? Op.SRem : op === Op.FMod && dialect.slang ? Op.FRem : op;
      this.output.push({ op: remainder, words: safe });
    }
  }

  private broadcast(test: number, id: number): void {
    const { module, resources } = this.lifting;
    const [word, type] = [resources.broadcastWord(), module.wgslType(module.typeOf(id))];
    this.stub({ statements: ([x]) => `if gl_LocalInvocationIndex == 0u { ${word} = u32(${x}); }` }, [test]);
    this.bindValue(id, [], () => `${type}(workgroupUniformLoad(&${word}))`);
  }

  /** A function that takes textures or samplers is copied for each set of them. */
  private call({ op, words: [type, id, callee, ...args] }: Instruction): void {
    if (this.lifting.module.name(callee).startsWith(`${WATCH_FUNCTION}(`)) {
      const statements = ([value]: string[], result: string) =>
        `let ${WATCH_FUNCTION}ed = ${value}; let ${result} = ${WATCH_FUNCTION}ed;`;
      return this.stub({ statements }, args, id);
    }
    const handles = args.map((arg) => this.handleOf(arg));
    const copy = this.lifting.liftFunction(callee, handles);
    this.output.push({ op, words: [type, id, copy, ...args.filter((_, index) => !handles[index])] });
  }
}
