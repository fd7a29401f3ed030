import type { Dialect } from '../dialect';
import { Decoration, Op, StorageClass } from '../spirv/codes';
import { Unsupported, type SpirvModule } from '../spirv/module';
import type { TexelFormat } from './texelFormats';
import type { Names } from '../wgsl/names';
import { BUILT_INS } from './builtIns';
import { Image } from './image';
import {
  PACKINGS,
  plainLayout,
  relaxed,
  repack,
  statedLayout,
  type Layout,
  type Packing,
  type StructLayout,
  type VectorLayout,
} from './layout';
import type { Memory } from './memory';
import { formatNumbered } from './texelFormats';

/** glsl.ts gives each uniform that stands outside a block a block of its own, whose name starts with this. */
export const LOOSE_BLOCK = 'TexelscopeLoose_';
/** The uniform that gathers all such. Direct3D calls it `$Globals`. */
export const GLOBALS = 'Globals';

export interface Sampler {
  name: string;
  compares?: boolean;
}

/** A texture, a sampler, or both in one. */
export interface Handle {
  image?: Image;
  sampler?: Sampler;
}

/** A declaration of the WGSL. `sourceName` is the word that declares it in the user's text. */
export type Variable = { name: string; sourceName: string } & (
  | { kind: 'uniform'; memory: Memory; captured?: Layout }
  | { kind: 'loose'; memory: Memory }
  | { kind: 'storage'; memory: Memory; isWritable: boolean; differsByApi: boolean }
  | { kind: 'workgroup'; memory: Memory }
  | { kind: 'image'; image: Image }
  | ({ kind: 'sampler' } & Sampler)
  | { kind: 'override'; type: string; value: string }
);

const DIMENSIONS = ['1d', '2d', '3d', 'cube'] as const;
const ENCODINGS: Record<string, TexelFormat['encoding']> = { f32: 'float', u32: 'uint', i32: 'sint' };

/** The variables of a shader, which all its entry points share, and the names that they have taken. */
export interface Shared {
  variables: Variable[];
  names: Names;
}

/** Finds the variables that one entry point's code uses, and adds those that are new to the shared ones. */
export class Resources {
  private readonly met = new Set<Variable>();
  private broadcast: Memory | undefined;
  private readonly byId = new Map<number, Memory | Handle>();

  constructor(
    private readonly module: SpirvModule,
    private readonly dialect: Dialect,
    readonly shared: Shared,
  ) {}

  /** Absent for a variable that each invocation has to itself, which is left to naga. */
  find(id: number): Memory | Handle | undefined {
    const { op, words } = this.module.globals.get(id) ?? {};
    if (op !== Op.Variable || words![2] === StorageClass.Private) return undefined;
    if (!this.byId.has(id)) this.byId.set(id, this.read(id, words![2]));
    return this.byId.get(id);
  }

  /** Declares a specialisation constant, and gives its name. */
  override(id: number, type: string, value: string): string {
    const sourceName = this.dialect.userName(this.module.name(id));
    return this.add(sourceName, (name) => ({ kind: 'override', name, sourceName, type, value }), true).name;
  }

  /** Declares the word of workgroup memory through which tests are broadcast, and gives its name. */
  broadcastWord(): string {
    this.broadcast ??= this.addWorkgroup('broadcastTest', { kind: 'vector', scalar: 'u32', size: 1 });
    return this.broadcast.path;
  }

  private addWorkgroup(sourceName: string, layout: Layout): Memory {
    return this.add(sourceName, (name) => ({
      kind: 'workgroup',
      name,
      sourceName,
      memory: { path: name, layout, atomics: new Set() },
    })).memory;
  }

  /**
   * Gives another entry point's variable of that name, if there is one; workgroup memory lasts for only one pass.
   * With `isMetAgain`, this entry point may have met the variable before, under another id.
   */
  private add<T extends Variable>(wanted: string, make: (name: string) => T, isMetAgain = false): T {
    const { variables, names } = this.shared;
    const made: Variable = make(wanted);
    const known = variables.find(
      (each) =>
        each.kind === made.kind && each.sourceName === made.sourceName && (isMetAgain || !this.met.has(each)),
    );
    if (known && made.kind !== 'workgroup') {
      this.met.add(known);
      const layoutOf = (variable: Variable) => 'memory' in variable && JSON.stringify(variable.memory.layout);
      if (layoutOf(known) !== layoutOf(made))
        throw new Unsupported(`${wanted} has a different type in each entry point`);
      return known as T;
    }
    const variable = make(names.claim(wanted));
    variables.push(variable);
    this.met.add(variable);
    return variable;
  }

  private read(id: number, storageClass: number): Memory | Handle {
    const { module, dialect } = this;
    const type = module.pointee(id);
    const sourceName = dialect.userName(module.name(id));
    const { op } = module.global(type);
    if (storageClass === StorageClass.Input) {
      const builtIn = BUILT_INS[module.decoration(id, Decoration.BuiltIn)!];
      if (!builtIn) throw new Unsupported(`WebGPU has nothing like ${sourceName}`);
      return { path: builtIn.name, layout: statedLayout(module, dialect, type), atomics: new Set() };
    }
    if (storageClass === StorageClass.Workgroup) {
      const layout = repack(statedLayout(module, { ...dialect, slang: undefined }, type), PACKINGS.std430);
      return this.addWorkgroup(sourceName, layout);
    }
    if (op === Op.TypeArray || op === Op.TypeRuntimeArray) {
      const what = storageClass === StorageClass.UniformConstant ? 'textures or samplers' : 'buffers';
      throw new Unsupported(
        `${sourceName} is an array of ${what}, which WebGPU does not have; declare each one by itself`,
      );
    }
    if (storageClass === StorageClass.UniformConstant) return this.readHandle(sourceName, type);
    const stated = statedLayout(module, dialect, type) as StructLayout;
    const isStorage =
      storageClass === StorageClass.StorageBuffer || module.decoration(type, Decoration.BufferBlock);
    if (!isStorage) return this.readUniform(sourceName, stated, storageClass === StorageClass.PushConstant);
    const isWritable = !stated.members.every((_, index) =>
      module.decoration(type, Decoration.NonWritable, index),
    );
    return this.readStorage(sourceName, stated, isWritable);
  }

  private packing(name: keyof typeof PACKINGS): Packing {
    return this.dialect.slang?.isRelaxed ? relaxed(PACKINGS[name]) : PACKINGS[name];
  }

  private readUniform(instance: string, stated: StructLayout, isPushed: boolean): Memory {
    const atomics = new Set<Layout>();
    if (stated.name.startsWith(LOOSE_BLOCK)) {
      const { name } = stated.members[0];
      const memory = { path: GLOBALS, layout: plainLayout(stated, true), atomics };
      this.shared.variables.push({ kind: 'loose', name, sourceName: name, memory });
      return memory;
    }
    const { slang } = this.dialect;
    const packing = isPushed ? 'std430' : slang?.api === 'direct3d' ? 'cbuffer' : 'std140';
    const captured = slang ? repack(stated, this.packing(packing)) : stated;
    const sourceName = instance || stated.name;
    return this.add(sourceName, (name) => {
      const layout = { ...(plainLayout(stated, true) as StructLayout), name: `${sourceName}_members` };
      return { kind: 'uniform', name, sourceName, captured, memory: { path: name, layout, atomics } };
    }).memory;
  }

  private readStorage(instance: string, stated: StructLayout, isWritable: boolean): Memory {
    const { slang } = this.dialect;
    const transparent = stated.members.length === 1 && stated.members[0].offset === 0;
    const sourceName = instance || (stated.members.length === 1 ? stated.members[0].name : stated.name);
    const block = { ...stated, transparent, name: instance ? stated.name : `${stated.name}_members` };
    const [direct3d, vulkan] = [repack(block, PACKINGS.tight), repack(block, this.packing('std430'))];
    const declare = (memory: Omit<Memory, 'path'>, differsByApi: boolean) =>
      this.add(
        sourceName,
        (name) => ({
          kind: 'storage',
          name,
          sourceName,
          isWritable,
          differsByApi,
          memory: { ...memory, path: name, isStorage: true },
        }),
        slang?.byteBuffers.has(sourceName),
      ).memory;

    if (!slang) return declare({ layout: block, atomics: new Set() }, false);
    if (!slang.byteBuffers.has(sourceName)) {
      const layout = slang.api === 'direct3d' ? direct3d : vulkan;
      return declare({ layout, atomics: new Set() }, JSON.stringify(direct3d) !== JSON.stringify(vulkan));
    }
    const word: VectorLayout = { kind: 'vector', scalar: 'u32', size: 1 };
    const { path, layout, atomics } = declare(
      { layout: { kind: 'array', element: word, stride: 4 }, atomics: new Set() },
      false,
    );
    return { path, atomics, layout: direct3d, words: (layout as { element: VectorLayout }).element };
  }

  private readHandle(sourceName: string, type: number): Handle {
    const { module, dialect } = this;
    const addSampler = (wanted: string) =>
      this.add(wanted, (name) => ({ kind: 'sampler', name, sourceName }));
    const { op, words } = module.global(type);
    if (op === Op.TypeSampler) return { sampler: addSampler(sourceName) };
    if (op === Op.TypeSampledImage)
      return { ...this.readHandle(sourceName, words[1]), sampler: addSampler(`${sourceName}_sampler`) };
    if (op !== Op.TypeImage) throw new Unsupported(`WebGPU has nothing like ${sourceName}`);

    const [, texel, dimensionNumber, , isArray, isMultisampled, sampled, format] = words;
    const dimension = DIMENSIONS.at(dimensionNumber);
    const isStorage = sampled === 2;
    if (!dimension || isMultisampled || (dimension === '1d' && isArray)) {
      const kind = isMultisampled
        ? 'a multisampled texture'
        : dimension
          ? 'a 1d array'
          : 'a texel buffer or a rectangle texture';
      throw new Unsupported(`${sourceName} is ${kind}, which cannot be bound here`);
    }
    // A cube image is addressed by its faces, as an array is by its layers.
    const isFaces = dimension === 'cube' && isStorage;
    const { scalar } = module.vectorOf(texel);
    const formatOf = (isWritten: boolean) => {
      if (!isWritten) return dialect.slang ? undefined : formatNumbered(format, true);
      return dialect.formatOf(sourceName, formatNumbered(format), ENCODINGS[scalar]);
    };
    const isFlipped = Boolean(dialect.flipsTextures) && dimension === '2d';
    const { image } = this.add(sourceName, (name) => ({
      kind: 'image',
      name,
      sourceName,
      image: new Image(
        name,
        sourceName,
        scalar,
        isFaces ? '2d' : dimension,
        isFaces || Boolean(isArray),
        isStorage ? formatOf : undefined,
        isFlipped,
        isFaces,
      ),
    }));
    return { image };
  }
}
