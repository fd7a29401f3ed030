import { messageOf } from '../core/errors';
import { errorAt, type Place } from '../core/problems';
import type { Progress } from './compilers/download';
import { glslToSpirv } from './compilers/glslang';
import { loadSpirvToWgsl } from './compilers/naga';
import type { Dialect } from './dialect';
import { withStandIns } from './glslStandIns';
import { defaultsOf, type InitialValue } from './initialValues';
import { originOf, replaceIn, textOf, type Line } from './listing';
import { declareResources } from './resources/declare';
import type { Shared } from './resources/resources';
import { liftResources } from './spirv/lift';
import { SpirvModule } from './spirv/module';
import { constantsInLengths } from './spirv/runtimeConstants';
import type { Translation } from '../core/translation';
import { entryCode, withExtensions } from './wgsl/assemble';
import { withConversions } from './wgsl/conversions';
import { Names } from './wgsl/names';

/** A compute shader in Vulkan's GLSL, which every language is turned into first. That has one entry point to a text. */
export interface VulkanShader extends Pick<Translation, 'setup' | 'notes' | 'annotations'> {
  entries: { name: string; glsl: Line[]; dialect: Dialect }[];
  initialValues: InitialValue[];
  /** The user's text, with its includes. */
  source: Line[];
}

/** Makes a specialisation constant an ordinary one. */
export function withFixedConstant(glsl: Line[], name: string): Line[] {
  const declaration = new RegExp(
    `layout\\s*\\(\\s*constant_id[^)]*\\)(?=\\s*const\\s+\\w+\\s+${name}\\b)`,
    'g',
  );
  return replaceIn(glsl, declaration, () => '');
}

/** naga's errors name no line, so the likely one is looked for. */
function refusal(source: Line[], error: unknown): Error {
  const words = messageOf(error)
    .replace(/^error: /, '')
    .trim();
  const cause = words
    .split('\n')
    .at(-1)!
    .replace(/^\s*= /, '');
  return errorAt(originOf(source, 0), `This shader uses something that cannot be turned into WGSL: ${cause}`);
}

/** An array's length cannot be left to the host, so the specialisation constants that decide one are fixed. */
async function compile(glsl: Line[], progress?: Progress): Promise<{ module: SpirvModule; fixed: string[] }> {
  const module = new SpirvModule(await glslToSpirv(glsl, progress));
  const fixed = constantsInLengths(module);
  if (fixed.length === 0) return { module, fixed };
  return {
    module: new SpirvModule(await glslToSpirv(fixed.reduce(withFixedConstant, glsl), progress)),
    fixed,
  };
}

/** The user's line that gives an entry point its workgroup's size. */
function sizeLine(source: Line[], entry: string): Place | undefined {
  const start = source.findLastIndex(({ text }) => new RegExp(`\\bvoid\\s+${entry}\\s*\\(`).test(text));
  return source.findLast(
    ({ text }, index) => /local_size_x/.test(text) || (index <= start && /numthreads/i.test(text)),
  )?.origin;
}

export async function glslToWgsl(shader: VulkanShader, progress?: Progress): Promise<Translation> {
  const { source } = shader;
  const shared: Shared = { variables: [], names: new Names() };
  const notes: string[] = [];
  const entries = [];
  for (const entry of shader.entries) {
    const glsl = withStandIns(entry.glsl);
    const { module, fixed } = await compile(glsl, progress);
    for (const name of fixed.map((each) => entry.dialect.userName(each)))
      notes.push(`${name} sizes an array, so it has no control; the macro ${name}=VALUE changes it`);
    entries.push({ ...entry, glsl, lifted: liftResources(module, entry.dialect, glsl, shared) });
  }

  if (entries.some(({ lifted }) => lifted.hasBroadcasts))
    notes.push(
      'A barrier stands under a test of a variable that can be written. WebGPU needs that test to be broadcast, which adds barriers of its own',
    );

  const spirvToWgsl = await loadSpirvToWgsl(progress);
  const entryNames = entries.map(({ name }) => shared.names.claim(name));
  const [{ dialect }] = entries;
  const declared = declareResources(shared, dialect, source);
  const code = entries.flatMap(({ name, lifted, glsl }, index) => {
    let bare: string;
    try {
      bare = spirvToWgsl(lifted.spirv);
    } catch (error) {
      throw refusal(source, error);
    }
    return entryCode(bare, lifted, shared.names, entryNames[index], glsl, sizeLine(source, name));
  });
  const lines = withExtensions(withConversions(declared.lines.concat(code)));
  const wgsl = textOf(lines);
  const defaults = defaultsOf(shader.initialValues, wgsl);
  const samplers = shared.variables.filter(({ kind }) => kind === 'sampler');
  const borders = samplers.flatMap(({ name }) =>
    /border/i.test(name)
      ? `WebGPU's samplers have no border colour, so ${name} repeats the texels at the edge`
      : [],
  );
  const named = [
    ...shared.variables,
    ...entries.map(({ name }, index) => ({ name: entryNames[index], sourceName: name })),
  ];
  return {
    wgsl,
    origins: lines.map(({ origin }) => origin),
    userNames: Object.fromEntries(
      named.flatMap(({ name, sourceName }) => (name === sourceName ? [] : [[name, sourceName]])),
    ),
    capturedOffsets: declared.capturedOffsets,
    bufferImages: declared.bufferImages,
    annotations: { ...shader.annotations, ...defaults.annotations },
    setup: [...new Set(shader.setup), ...samplers.flatMap(({ name }) => samplerDirective(name, dialect))],
    notes: [...new Set([...shader.notes, ...notes, ...declared.notes, ...defaults.notes, ...borders])],
  };
}

/** Unity builds a sampler from the words in its name, and others name theirs alike. Shadertoy's are linear and repeat. */
function samplerDirective(name: string, { flipsTextures }: Dialect): string[] {
  if (flipsTextures) return [`sampler ${name}: linear repeat`];
  const filter = /linear/i.test(name) ? 'linear' : /point|nearest/i.test(name) && 'nearest';
  const edge = /mirror/i.test(name) ? 'mirror' : /repeat|wrap/i.test(name) ? 'repeat' : 'clamp';
  return filter && !name.endsWith('_sampler') ? [`sampler ${name}: ${filter} ${edge}`] : [];
}
