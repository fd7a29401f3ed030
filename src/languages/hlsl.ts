import { InputError } from '../core/errors';
import { findIncluded, importedBy } from '../core/includes';
import { errorAt } from '../core/problems';
import { omit, own } from '../core/records';
import type { Progress } from './compilers/download';
import { slangToGlsl, type Parameter, type SlangModule, type SlangOutput } from './compilers/slang';
import type { Dialect } from './dialect';
import type { VulkanShader } from './glslToWgsl';
import { overloadsFor } from './hlslLibrary';
import { withRepairs } from './hlslRepairs';
import { adapt, notesOn, PRELUDE, refuseFilledStructs, refuseMatricesInBytes } from './hlslSource';
import { declaredFormat } from './imageFormat';
import { inlineIncludes, missingFile } from './includes';
import { hlslInitialValues } from './initialValues';
import { errorWhere, originOf, ownLines, replaceIn, textOf, type Line } from './listing';
import { applyMacros } from './macros';
import { GLOBALS } from './resources/resources';
import type { TranslationRequest } from '../core/translation';

const LAYOUT_MACRO = 'TEXELSCOPE_LAYOUT';
/** Stands for the compilers' flags /Zpr and /Zpc. */
const MATRICES_MACRO = 'TEXELSCOPE_MATRICES';
const UNITY_MACROS = {
  SHADER_API_D3D11: '1',
  SHADER_TARGET: '50',
  SHADER_STAGE_COMPUTE: '1',
  UNITY_COMPILER_HLSL: '1',
};
/** Slang makes push constants of an entry point's parameters, and a shader may have others already. */
const PUSHED_PARAMETERS = /layout\(push_constant\)\s*layout\(std430\)(?= uniform block_EntryPointParams)/g;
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

/** The value of a macro that is an option of ours. */
function optionOf<T extends string>(
  { defines = {} }: TranslationRequest,
  macro: string,
  choices: T[],
): T | undefined {
  const given = own(defines, macro)?.toLowerCase();
  const chosen = choices.find((choice) => choice === given);
  if (given !== chosen) throw new InputError(`${macro} is ${choices.join(' or ')}, and not ${given}`);
  return chosen;
}

function apiOf(request: TranslationRequest, text: string): 'direct3d' | 'vulkan' {
  const usual = request.language === 'slang' && /\[\s*vk::/.test(text) ? 'vulkan' : 'direct3d';
  return optionOf(request, LAYOUT_MACRO, ['direct3d', 'vulkan']) ?? usual;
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

/** Each branch of an `#if` may declare an image in its own way. Of those, this keeps the one that the GLSL came from. */
function withoutUnusedImages(source: Line[], glsl: Line[]): string {
  const used = new Set(glsl.flatMap(({ text, origin }) => (/^layout\(r\w+\)$/.test(text) ? origin : [])));
  const imageIn = ({ text }: Line) => /\bRWTexture\w+\s*<[^;]*>\s*(\w+)\s*[:;]/.exec(text)?.[1];
  const placed = new Set(source.flatMap((line) => (used.has(line.origin) && imageIn(line)) || []));
  return textOf(source.filter((line) => used.has(line.origin) || !placed.has(imageIn(line) ?? '')));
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

/** Slang makes an array of rows of any matrix that is not of floats, however its buffer holds it. */
function refuseWholeMatrices(parameters: Parameter[], source: Line[]): void {
  const wholeMatrix = /"kind":"matrix"[^{}]*\{[^{}]*"scalarType":"(?!float)/;
  const found = parameters.find((parameter) => wholeMatrix.test(JSON.stringify(parameter)));
  if (found)
    throw errorWhere(
      source,
      /\b(u?int|bool)[1-4]x[1-4]\b/,
      `${found.name} holds a matrix of whole numbers, which cannot be read here; declare an array of vectors`,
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
    ...omit(request.defines ?? {}, LAYOUT_MACRO, MATRICES_MACRO),
  };
  const order = optionOf(request, MATRICES_MACRO, ['row_major', 'column_major']);
  const pragma = order ? ownLines(`#pragma pack_matrix(${order})`) : [];
  const adapted = modules.map((module, index) => {
    const { macros, source: code } = applyMacros(module.lines, defines);
    // A module's first declaration must be its name.
    const prelude =
      index === modules.length - 1 && !/^[ \t]*module\b/m.test(textOf(code)) ? ownLines(PRELUDE) : [];
    return {
      ...module,
      lines: [
        ...prelude,
        ...adapt(macros.concat(pragma, code), request.language === 'slang' ? 'slang' : 'hlsl'),
      ],
    };
  });
  const choose = (marked: string[]) => name ?? onlyEntry(source, computeOnly(marked, textOf(source)));
  if (request.language === 'slang') return slangToGlsl(adapted, choose, progress);
  const [only] = adapted;
  return withRepairs(ownLines(overloadsFor(textOf(only.lines))).concat(only.lines), (lines) =>
    slangToGlsl([{ ...only, lines }], choose, progress),
  );
}

export async function fromHlsl(request: TranslationRequest, progress?: Progress): Promise<VulkanShader> {
  const modules = modulesOf(request);
  const source = modules.flatMap(({ lines }) => lines);
  const text = textOf(source);
  const notes = notesOn(text, request.language === 'slang' ? 'slang' : 'hlsl');
  refuseMatricesInBytes(source);
  if (request.language === 'hlsl') refuseFilledStructs(source);
  const shader: VulkanShader = {
    entries: [],
    source,
    setup: [],
    notes,
    annotations: {},
    initialValues: hlslInitialValues(text),
  };
  const words = new Set(text.match(/\w+/g));

  for (const named of request.entries?.length ? request.entries : [undefined]) {
    const output = await compileEntry(request, modules, named, progress);
    refuseWholeMatrices(output.parameters, source);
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
      slang: { api: apiOf(request, text), isRelaxed: request.language === 'hlsl', offsets, byteBuffers },
      formatOf: imageFormats(request, withoutUnusedImages(source, glsl), notes),
    };
    const counters = [...textOf(glsl).matchAll(/^\} (\w+_counter)_\d+;/gm)].map(([, name]) => name);
    shader.setup.push(...counters.filter((name) => !words.has(name)).map((name) => `output ${name}: u32[1]`));
    shader.entries.push({ name: output.entry, glsl, dialect });
  }
  return shader;
}
