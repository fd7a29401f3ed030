import { InputError } from '../core/errors';
import { findIncluded, importedBy } from '../core/includes';
import { errorAt } from '../core/problems';
import { omit } from '../core/records';
import type { Progress } from './compilers/download';
import { slangToGlsl, type SlangModule, type SlangOutput } from './compilers/slang';
import type { Dialect } from './dialect';
import { annotationOf } from './glsl';
import type { VulkanShader } from './glslToWgsl';
import { declaredFormat } from './imageFormat';
import { inlineIncludes, missingFile } from './includes';
import { errorWhere, originOf, ownLines, replaceIn, textOf, type Line } from './listing';
import { applyMacros } from './macros';
import { SLANG_WATCH } from './markWatched';
import { GLOBALS } from './resources/resources';
import type { TranslationRequest } from '../core/translation';

const LAYOUT_MACRO = 'TEXELSCOPE_LAYOUT';
const UNITY_MACROS = {
  SHADER_API_D3D11: '1',
  SHADER_TARGET: '50',
  SHADER_STAGE_COMPUTE: '1',
  UNITY_COMPILER_HLSL: '1',
};
/** Slang makes push constants of an entry point's parameters, and a shader may have others already. */
const PUSHED_PARAMETERS = /layout\(push_constant\)\s*layout\(std430\)(?= uniform block_EntryPointParams)/g;
const SIZES = [2, 3, 4].flatMap((rows) => [2, 3, 4].map((columns) => [rows, columns]));

/** Types that HLSL lets a GPU hold in 32 bits, as buffers always do. In Slang, `half` is a true 16-bit float. */
const NARROW_TYPES = {
  hlsl: /\b(?:half|min1[06]float|min1[26](u?int))([1-4](?:x[1-4])?)?\b/g,
  slang: /\b(?:min1[06]float|min1[26](u?int))([1-4](?:x[1-4])?)?\b/g,
};

/**
 * Slang's GLSL shows which matrices are column-major, but takes row-major for its default, where HLSL's is the reverse.
 * Buffers are laid out by us, so the two are exchanged, and a matrix that Slang marks is one of the user's row-major ones.
 * It ignores `#pragma pack_matrix`, so after that pragma the plain types stand for marked ones.
 */
function withMarkedRowMajor(source: Line[]): Line[] {
  const exchanged = replaceIn(source, /\b(row|column)_major\b(?!\s*\))/g, (_, order) =>
    order === 'row' ? 'column_major' : 'row_major',
  );
  return exchanged.flatMap((line) => {
    const order = /^\s*#\s*pragma\s+pack_matrix\s*\(\s*(row|column)_major/.exec(line.text)?.[1];
    if (!order) return [line];
    const types = SIZES.flatMap(([rows, columns]) => {
      const [plain, marked] = [`float${rows}x${columns}`, `TexelscopeRows${rows}x${columns}`];
      return [`#undef ${plain}`, ...(order === 'row' ? [`#define ${plain} ${marked}`] : [])];
    });
    return ownLines(types.join('\n'));
  });
}

/** What Slang lacks of HLSL, in lines that come before the user's. */
const PRELUDE = [
  ...SIZES.map(
    ([rows, columns]) => `typedef matrix<float, ${rows}, ${columns}, 2> TexelscopeRows${rows}x${columns};`,
  ),
  'typedef uint dword;',
  SLANG_WATCH,
].join('\n');

function adapt(source: Line[], language: 'hlsl' | 'slang'): Line[] {
  let lines = replaceIn(
    source,
    NARROW_TYPES[language],
    (_, whole, size) => `${whole ?? 'float'}${size ?? ''}`,
  );
  if (language === 'hlsl')
    lines = replaceIn(lines, /\b(\d+\.\d*|\d*\.\d+|\d+\.?\d*e[-+]?\d+)h\b/gi, (_, number) => `${number}f`);
  lines = replaceIn(
    lines,
    /\bmatrix\s*<\s*float\s*,\s*([2-4])\s*,\s*([2-4])\s*>|\bmatrix\b(?=\s+\w)/g,
    (_, rows = '4', columns = '4') => `float${rows}x${columns}`,
  );
  // A typed buffer in a 32-bit format has the bytes of a structured one.
  lines = replaceIn(lines, /\b(RW)?Buffer(?=\s*<)/g, (_, access) => `${access ?? ''}StructuredBuffer`);
  // Every constant outside a buffer is meant as one, even where `static` is left out.
  lines = replaceIn(lines, /^const\b(?=[^;(){}]*=)(?<!\]\s*const)/gm, () => 'static const');
  // Slang never finishes if a function that is called has [numthreads]. One that returns a value is no entry point.
  lines = replaceIn(
    lines,
    /\[\s*numthreads[^\]]*\](?=\s*(?!void\b)(?:bool|u?int|float)\w*\s+\w+\s*\()/gi,
    () => '',
  );
  return withCounters(withMarkedRowMajor(lines));
}

/** The main file, after the Slang modules that it imports. */
function modulesOf({ files, main, language }: TranslationRequest): SlangModule[] {
  const modules: SlangModule[] = [];
  const seen = new Set([main]);
  const add = (name: string, file: string) => {
    const lines = inlineIncludes(files, file);
    for (const { text, origin } of language === 'slang' ? lines : []) {
      const imported = importedBy(text);
      if (!imported) continue;
      const found = imported.paths.map((path) => findIncluded(files, origin!.file, path)).find(Boolean);
      if (!found) throw errorAt(origin!, missingFile(imported.paths[0]).slice(1, -1));
      if (!seen.has(found) && seen.add(found)) add(imported.name, found);
    }
    modules.push({ name, lines });
  };
  add('texelscope_main', main);
  return modules;
}

/** Unity names its entry points in lines such as `#pragma kernel Blur RADIUS=4`, each with macros of its own. */
function unityKernels(source: Line[]): { name: string; defines: Record<string, string> }[] {
  return [...textOf(source).matchAll(/^[ \t]*#[ \t]*pragma[ \t]+kernel[ \t]+(\w+)(.*)/gm)].map(
    ([, name, macros]) => ({
      name,
      defines: Object.fromEntries(
        [...macros.matchAll(/(\w+)(?:=(\S+))?/g)].map(([, macro, value = '1']) => [macro, value]),
      ),
    }),
  );
}

function onlyEntry(source: Line[], names: string[]): string {
  const distinct = [...new Set(names)];
  if (distinct.length === 1) return distinct[0];
  const message =
    distinct.length === 0
      ? 'There is no compute shader here: no function has [numthreads]'
      : `There are several entry points; choose one of ${distinct.join(', ')} with --entry`;
  throw errorWhere(source, /#\s*pragma\s+kernel|numthreads/i, message);
}

/** Slang also lists the other stages' entry points. A macro may hide `numthreads`, and then all are kept. */
function computeOnly(names: string[], text: string): string[] {
  const compute = names.filter((name) =>
    new RegExp(`numthreads[^;{]*\\bvoid\\s+${name}\\s*\\(`, 'i').test(text),
  );
  return compute.length > 0 ? compute : names;
}

/** Direct3D gives a structured buffer a hidden counter. Here it is a buffer of its own, `NAME_counter`, as an append buffer's is. */
function withCounters(source: Line[]): Line[] {
  const call = /\b(\w+)\.(In|De)crementCounter\s*\(\s*\)/g;
  const names = new Set([...textOf(source).matchAll(call)].map(([, name]) => name));
  if (names.size === 0) return source;
  const counters = [...names].map((name) => `RWStructuredBuffer<uint> ${name}_counter;`);
  const count =
    'uint countOn(RWStructuredBuffer<uint> counter, int by) { uint old; InterlockedAdd(counter[0], uint(by), old); return by < 0 ? old - 1 : old; }';
  return [
    ...ownLines([...counters, count].join('\n')),
    ...replaceIn(source, call, (_, name, way) => `countOn(${name}_counter, ${way === 'In' ? 1 : -1})`),
  ];
}

function apiOf({ language, defines = {} }: TranslationRequest, text: string): 'direct3d' | 'vulkan' {
  const chosen =
    defines[LAYOUT_MACRO]?.toLowerCase() ??
    (language === 'slang' && /\[\s*vk::/.test(text) ? 'vulkan' : 'direct3d');
  if (chosen !== 'direct3d' && chosen !== 'vulkan')
    throw new InputError(`${LAYOUT_MACRO} is direct3d or vulkan, and not ${chosen}`);
  return chosen;
}

/**
 * Slang adds a number to every name, respells its underscores, and adds words to those of its own making.
 * Where two of the user's `words` come out alike, one of the `globals` is meant.
 */
function userNames(words: Set<string>, globals: string[]): Dialect['userName'] {
  const squeezed = (name: string) => name.replace(/^U?_+|_+$/g, '').replace(/_+/g, '_');
  const byKey = (names: Iterable<string>) => new Map([...names].map((name) => [squeezed(name), name]));
  const [globalsByKey, wordsByKey] = [byKey(globals), byKey(words)];
  const spelt = (name: string) => {
    const known = globals.includes(name) ? name : globalsByKey.get(squeezed(name));
    // A member may have the name of a global without its first underscore.
    if (known && (known.startsWith('_') === /^U?_/.test(name) || !words.has(name))) return known;
    return words.has(name) ? name : wordsByKey.get(squeezed(name));
  };
  return (name) => {
    const numberless = name.replace(/_\d+$/, '');
    const bare = numberless
      .replace(/_(natural|std140|std430|elements)$/, '')
      .replace(/^(block_)?(SLANG_ParameterGroup_|entryPointParams_)?/, '')
      .replace(/^globalParams$/, GLOBALS);
    return /^_(S\d+|MatrixStorage_.*)$/.test(bare) ? bare : (spelt(numberless) ?? spelt(bare) ?? bare);
  };
}

/** HLSL leaves an image's format to the host. Without an output that says it, the values are stored as their type says. */
function imageFormats(request: TranslationRequest, text: string, notes: string[]): Dialect['formatOf'] {
  return (name, stated, encoding) => {
    const [, attribute, range] =
      new RegExp(`(format\\s*\\([^;]*?)?\\bRWTexture\\w+\\s*<\\s*(unorm|snorm)?[^;]*?\\b${name}\\b`).exec(
        text,
      ) ?? [];
    const format = stated ?? { channels: 4, bits: 32, encoding };
    const declared = declaredFormat(request, name, encoding);
    if (attribute || declared || !range) return attribute ? format : (declared ?? format);
    notes.push(
      `${name} is ${range}, and is given 8 bits a channel; an output line such as "output ${name}: u16[height, width, ${format.channels}]" changes that`,
    );
    return { ...format, bits: 8, encoding: range as 'unorm' | 'snorm' };
  };
}

/** The controls' defaults: the initial values of globals. */
function annotationsIn(text: string): Record<string, string> {
  const globals = text.matchAll(/^(?:uniform\s+)?(bool|(?:float|u?int)[234]?)\s+(\w+)\s*=([^;]+);/gm);
  return Object.fromEntries(
    [...globals].flatMap(([, type, name, initial]): [string, string][] => {
      const annotation = annotationOf(type, initial.trim());
      return annotation ? [[name, annotation]] : [];
    }),
  );
}

/** Compiles the entry point `named`, or else the only one. */
async function compileEntry(
  request: TranslationRequest,
  modules: SlangModule[],
  named: string | undefined,
  progress?: Progress,
): Promise<SlangOutput> {
  const source = modules.flatMap(({ lines }) => lines);
  const kernels = unityKernels(source);
  const name =
    named ??
    (kernels.length > 0
      ? onlyEntry(
          source,
          kernels.map((kernel) => kernel.name),
        )
      : undefined);
  const kernel = kernels.find((each) => each.name === name);
  const defines = {
    ...(kernel && UNITY_MACROS),
    ...kernel?.defines,
    ...omit(request.defines ?? {}, LAYOUT_MACRO),
  };
  const adapted = modules.map((module, index) => {
    const { macros, source: own } = applyMacros(module.lines, defines);
    // A module's first declaration must be its name.
    const prelude =
      index === modules.length - 1 && !/^\s*module\b/m.test(textOf(own)) ? ownLines(PRELUDE) : [];
    return {
      ...module,
      lines: [...prelude, ...adapt(macros.concat(own), request.language === 'slang' ? 'slang' : 'hlsl')],
    };
  });
  return slangToGlsl(
    adapted,
    (marked) => name ?? onlyEntry(source, computeOnly(marked, textOf(source))),
    progress,
  );
}

export async function fromHlsl(request: TranslationRequest, progress?: Progress): Promise<VulkanShader> {
  const modules = modulesOf(request);
  const source = modules.flatMap(({ lines }) => lines);
  const text = textOf(source);
  const hasNarrowTypes = text.search(NARROW_TYPES[request.language === 'slang' ? 'slang' : 'hlsl']) >= 0;
  const notes = hasNarrowTypes
    ? ['Any half and min16float run as 32-bit floats, and min16int as 32-bit integers']
    : [];
  if (/\b(RW)?Buffer\s*</.test(text))
    notes.push(
      'A Buffer or an RWBuffer holds 32 bits a component here, whatever format its host would give it',
    );
  const shader: VulkanShader = {
    entries: [],
    source,
    setup: [],
    notes,
    warnings: [],
    annotations: annotationsIn(text),
  };
  const words = new Set(text.match(/\w+/g));

  for (const named of request.entries?.length ? request.entries : [undefined]) {
    const output = await compileEntry(request, modules, named, progress);
    // glslang would check a packoffset by Vulkan's rules.
    const offsets = new Map<string, number>();
    const glsl = replaceIn(
      replaceIn(output.glsl, PUSHED_PARAMETERS, () => 'layout(binding = 0)'),
      /layout\(offset = (\d+)\)(?=\s*[\w ]+?(\w+)(?:\[\d+\])*;)/g,
      (_, offset, name) => {
        offsets.set(name, Number(offset));
        return '';
      },
    );
    // Without derivatives, Sample takes the first mip level.
    for (const line of glsl) if (line.text.includes('derivative_group_')) line.text = '';
    // HLSL rounds a half to the even number, and glslang would round a constant one up.
    for (const line of glsl) line.text = line.text.replace(/\bround\(/g, 'roundEven(');
    glsl[0].origin = originOf(modules.at(-1)!.lines, 0);
    const byteBuffers = new Set(
      output.parameters.flatMap(({ name, type }) => (type.baseShape === 'byteAddressBuffer' ? name : [])),
    );
    const dialect: Dialect = {
      userName: userNames(
        words,
        output.parameters.map(({ name }) => name),
      ),
      slang: { api: apiOf(request, text), offsets, byteBuffers },
      formatOf: imageFormats(request, text, notes),
    };
    const counters = [...textOf(glsl).matchAll(/^\} (\w+_counter)_\d+;/gm)].map(([, name]) => name);
    shader.setup.push(...counters.filter((name) => !words.has(name)).map((name) => `output ${name}: u32[1]`));
    shader.entries.push({ name: output.entry, glsl, dialect });
    shader.warnings = output.warnings;
  }
  return shader;
}
