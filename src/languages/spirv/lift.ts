import { errorAt } from '../../core/problems';
import type { Dialect } from '../dialect';
import { originOf, type Line } from '../listing';
import { Resources, type Handle, type Shared } from '../resources/resources';
import { passByValue } from './byValue';
import { Op, StorageClass } from './codes';
import { copyFallThroughs } from './fallThrough';
import { FunctionLifter, type Lifting } from './liftFunction';
import { serialise, stringWords, Unsupported, type Instruction, type SpirvModule } from './module';
import { runtimeConstants } from './runtimeConstants';
import { Stubs, type Template } from './stubs';
import { markUniformTests } from './uniformTests';

/** The name under which naga writes the entry point's code. */
export const ENTRY_BODY = 'texelscope_body';

/** Bits of a barrier's semantics. */
const MEMORY = { buffers: 0x40, images: 0x800 };
const LOCAL_SIZE = 17;

/** A module that holds only arithmetic and control flow, and what was taken out of it. */
export interface Lifted {
  spirv: Uint32Array;
  templates: Template[];
  workgroupSize: number[];
  hasBroadcasts: boolean;
}

/**
 * naga would lay buffers out by WGSL's rules, clamp indices, and lose the lines and the names of variables.
 * So it is given no resources at all, and each access to one is written by us.
 */
export function liftResources(module: SpirvModule, dialect: Dialect, glsl: Line[], shared: Shared): Lifted {
  passByValue(module);
  const uniformTests = markUniformTests(module);
  copyFallThroughs(module);
  const resources = new Resources(module, dialect, shared);
  const stubs = new Stubs(module);
  const code: Instruction[][] = [];
  const names = new Map<number, string>();
  const copies = new Map<string, number>();
  const constants = runtimeConstants(module);
  const main = module.preamble.find(({ op }) => op === Op.EntryPoint)!.words[1];
  // A variable whose first value has to be worked out gets it at the start of the entry point.
  const initialised = [...module.globals.values()].filter(
    ({ op, words }) => op === Op.Variable && constants.has(words[3]),
  );
  const initialisers = initialised.map(({ words }) => ({ op: Op.Store, words: [words[1], words.pop()!] }));
  let fenced = 0;

  const lifting: Lifting = {
    module,
    dialect,
    resources,
    stubs,
    runtimeConstants: constants,
    uniformTests,
    // WGSL has no fence without a barrier, so every barrier covers whatever the shader fences anywhere.
    fence: (semantics) => void (fenced |= module.constantValue(semantics) ?? 0),
    barrier(semantics) {
      lifting.fence(semantics);
      return { statements: () => barriers(shared, fenced) };
    },
    liftFunction(id, handles) {
      const key = [id, ...handles.map((handle) => `${handle?.image?.name} ${handle?.sampler?.name}`)].join();
      if (copies.has(key)) return copies.get(key)!;
      const body = module.functions.get(id)!;
      const parameters = body.filter(({ op }) => op === Op.FunctionParameter);
      const kept = parameters.filter((_, index) => !handles[index]);
      const given = parameters.flatMap(({ words }, index): [number, Handle][] =>
        handles[index] ? [[words[1], handles[index]]] : [],
      );
      // Copies share the ids inside them, which naga allows, as it forgets those after each function.
      const copy = module.newId();
      copies.set(key, copy);
      names.set(copy, id === main ? ENTRY_BODY : dialect.userName(module.name(id).split('(')[0]));
      const [result] = body[0].words;
      const signature = module.type(Op.TypeFunction, result, ...kept.map(({ words }) => words[0]));
      const lifter = new FunctionLifter(lifting, new Map(given));
      try {
        const blocks = lifter.lift(
          body.slice(body.findIndex(({ op }) => op === Op.Label)),
          id === main ? initialisers : [],
        );
        code.push([{ op: Op.Function, words: [result, copy, 0, signature] }, ...kept].concat(blocks));
      } catch (error) {
        throw error instanceof Unsupported ? errorAt(originOf(glsl, lifter.line), error.message) : error;
      }
      return copy;
    },
  };

  const entry = lifting.liftFunction(main, []);
  const functions = stubs.functions.concat(...code);
  const globals = usedGlobals(module, functions, constants);
  const workgroupSize = module.preamble
    .find(({ op, words }) => op === Op.ExecutionMode && words[1] === LOCAL_SIZE)!
    .words.slice(2);
  const instructions = [
    ...module.preamble.filter(({ op }) => op === Op.ExtInstImport || op === Op.MemoryModel),
    { op: Op.EntryPoint, words: [5, entry, ...stringWords('texelscope_entry')] },
    { op: Op.ExecutionMode, words: [entry, LOCAL_SIZE, ...workgroupSize] },
    ...stubs.names,
  ].concat(nameInstructions(module, dialect, names, globals.concat(functions)), globals, functions);
  return {
    spirv: serialise(instructions, module.idBound),
    templates: stubs.templates,
    workgroupSize,
    hasBroadcasts: uniformTests.size > 0,
  };
}

function barriers({ variables }: Shared, fenced: number): string {
  const forms = variables.flatMap((each) =>
    each.kind === 'image' && each.image.isRead ? [each.image.form] : [],
  );
  const hasBuffers = variables.some((each) => each.kind === 'storage' && each.isWritable);
  const images = Boolean(fenced & MEMORY.images);
  return [
    'workgroupBarrier();',
    ((hasBuffers && fenced & MEMORY.buffers) || (images && forms.includes('buffer'))) && 'storageBarrier();',
    images && forms.includes('storage') && 'textureBarrier();',
  ]
    .filter(Boolean)
    .join(' ');
}

/** The types, constants and private variables that `code` may mention. A literal that looks like an id does no harm. */
function usedGlobals(module: SpirvModule, code: Instruction[], runtime: Set<number>): Instruction[] {
  const references = ({ op, words }: Instruction): number[] => {
    if (op === Op.TypeVector || op === Op.TypeMatrix) return [words[1]];
    if (op === Op.TypePointer) return [words[2]];
    if (op === Op.TypeArray || op === Op.TypeStruct || op === Op.TypeFunction) return words.slice(1);
    if (op === Op.ConstantComposite) return [words[0], ...words.slice(2)];
    if (op === Op.Variable) return [words[0], ...words.slice(3)];
    return op > Op.TypeFunction || op === Op.Undef ? [words[0]] : [];
  };
  const own: number[] = [StorageClass.Private, StorageClass.Function];
  const foreign = new Set(runtime);
  for (const [id, global] of module.globals) {
    const { op, words } = global;
    const isResource =
      (op >= Op.TypeImage && op <= Op.TypeSampledImage) ||
      op === Op.TypeRuntimeArray ||
      (op === Op.TypePointer && !own.includes(words[1]));
    if (isResource || references(global).some((other) => foreign.has(other))) foreign.add(id);
  }
  const used = new Set(
    code.flatMap(({ words }) => words).filter((word) => module.globals.has(word) && !foreign.has(word)),
  );
  for (const id of used) for (const other of references(module.global(id))) used.add(other);
  return [...module.globals].flatMap(([id, global]) => (used.has(id) ? [global] : []));
}

function nameInstructions(
  module: SpirvModule,
  dialect: Dialect,
  functions: Map<number, string>,
  all: Instruction[],
): Instruction[] {
  const name = (id: number, text: string) => ({ op: Op.Name, words: [id, ...stringWords(text)] });
  const userName = (id: number, member?: number) => dialect.userName(module.name(id, member));
  return all.flatMap(({ op, words }): Instruction[] => {
    if (op === Op.Function) return functions.has(words[1]) ? [name(words[1], functions.get(words[1])!)] : [];
    if (op === Op.Variable || op === Op.FunctionParameter)
      return module.name(words[1]) ? [name(words[1], userName(words[1]))] : [];
    if (op !== Op.TypeStruct) return [];
    const members = words.slice(1).map((_, index) => ({
      op: Op.MemberName,
      words: [words[0], index, ...stringWords(userName(words[0], index))],
    }));
    return [name(words[0], userName(words[0])), ...members];
  });
}
