import { omit, own } from '../core/records';
import type { Dialect } from './dialect';
import { withFixedConstant, type VulkanShader } from './glslToWgsl';
import { declaredFormat } from './imageFormat';
import { inlineIncludes } from './includes';
import type { InitialValue } from './initialValues';
import { errorWhere, ownLines, replaceIn, textOf, type Line } from './listing';
import { applyMacros } from './macros';
import { LOOSE_BLOCK } from './resources/resources';
import type { TranslationRequest } from '../core/translation';

/** Lines that mean nothing to the compiler: Godot's section marks, hints for a driver, and extensions for what is done here already. */
const IGNORED =
  /^[ \t]*#[ \t]*(version\b|\[compute\]|VERSION_DEFINES|pragma\s+(optimize|debug)\b|extension\s+GL_(GOOGLE_\w+|ARB_shading_language_include|ARB_compute_\w+|EXT_debug_printf)\b).*/gm;
const OPAQUE = /^[iu]?(sampler|image|texture)(\d\w*|Cube\w*|Buffer|Shadow|)$|^atomic_uint$/;
const QUALIFIERS = '(?:(?:lowp|mediump|highp|readonly|writeonly|restrict|coherent|volatile)\\s+)*';

/**
 * OpenGL allows uniforms outside blocks, and resources with no binding; Vulkan's GLSL allows neither.
 * Bindings are numbered afresh later, so any will do. Also gives the uniforms' initial values.
 */
export function withVulkanResources(source: Line[]): { lines: Line[]; initialValues: InitialValue[] } {
  const initialValues: InitialValue[] = [];
  let blocks = 0;
  const loose = new RegExp(
    `(?:layout\\s*\\([^()]*\\)\\s*)?\\buniform\\s+${QUALIFIERS}(\\w+)\\s+([^;{}#]+);`,
    'g',
  );
  const inBlocks = replaceIn(source, loose, (whole, type, list) => {
    if (OPAQUE.test(type) || type === 'layout' || new RegExp(`^${QUALIFIERS}$`).test(`${type} `))
      return whole;
    // Commas inside brackets belong to an initial value.
    const declarators = list.split(/,(?![^()]*\))/).map((declarator) => {
      const [name, initial] = declarator.split('=').map((part) => part.trim());
      if (initial) initialValues.push({ type, name, initial });
      return `uniform ${LOOSE_BLOCK}${blocks++} { ${type} ${name}; };`;
    });
    return declarators.join(' ');
  });
  const resource =
    /(\blayout\s*\([^()]*push_constant[^()]*\)\s*(?:layout\s*\([^()]*\)\s*)*uniform\b)|\b(?:uniform|buffer)\b(?=\s+\w+\s*[\w{])/g;
  return {
    lines: replaceIn(inBlocks, resource, (whole, pushed) => pushed ?? `layout(binding = 0) ${whole}`),
    initialValues,
  };
}

/** A workgroup's size cannot be left to the host, so each `local_size_x_id` takes a macro's value, or that of the constant with its id. */
function withFixedWorkgroup(source: Line[], defines: Record<string, string>): Line[] {
  const text = textOf(source);
  const constants: string[] = [];
  const lines = replaceIn(source, /\b(local_size_[xyz])_id\s*=\s*(\w+)/g, (_, side, id) => {
    const [, name, value] =
      new RegExp(`constant_id\\s*=\\s*${id}\\s*\\)\\s*const\\s+\\w+\\s+(\\w+)\\s*=([^;\\n]+)`).exec(text) ??
      [];
    const size = own(defines, side) ?? value ?? new RegExp(`\\b${side}\\s*=([^,)\\n]+)`).exec(text)?.[1];
    if (!size)
      throw errorWhere(
        source,
        new RegExp(`${side}_id`),
        `The host sets this workgroup size; give it as the macro ${side}=N`,
      );
    if (name) constants.push(name);
    return `${side} = ${size}`;
  });
  return constants.reduce(withFixedConstant, lines);
}

export function glslDialect(request: TranslationRequest): Dialect {
  return {
    userName: (name) => name,
    formatOf: (name, stated, encoding) =>
      stated ?? declaredFormat(request, name, encoding) ?? { channels: 4, bits: 32, encoding },
  };
}

/** The user's GLSL with its includes, and the lines that must come before it. Every version is compiled as 4.60. */
export function readGlsl({ files, main, defines = {} }: TranslationRequest): {
  header: Line[];
  source: Line[];
} {
  const inlined = replaceIn(inlineIncludes(files, main), IGNORED, () => '');
  const { macros, source } = applyMacros(
    inlined,
    omit(defines, 'local_size_x', 'local_size_y', 'local_size_z'),
  );
  return { header: [...ownLines('#version 460'), ...macros], source };
}

export function fromGlsl(request: TranslationRequest): VulkanShader {
  const { header, source } = readGlsl(request);
  const stage =
    /\b(gl_FragCoord|gl_FragColor|gl_Position)\b|^[ \t]*#\[(vertex|fragment)\]|^[ \t]*(layout\s*\([^)]*\)\s*)?out\s+\w+\s+\w+\s*;/m;
  if (stage.test(textOf(source)) && !textOf(source).includes('local_size_'))
    throw errorWhere(
      source,
      stage,
      "This is not a compute shader. Only those run here, and Shadertoy's, which have a mainImage",
    );
  const isHlsl = /\[\s*numthreads/;
  if (isHlsl.test(textOf(source)))
    throw errorWhere(
      source,
      isHlsl,
      'This is HLSL, and the name of its file says GLSL; choose the language (--language hlsl)',
    );
  const other = request.entries?.find((name) => name !== 'main');
  if (other) throw errorWhere(source, /\bmain\s*\(/, `GLSL's entry point is always main, and not ${other}`);
  const { lines, initialValues } = withVulkanResources(withFixedWorkgroup(source, request.defines ?? {}));
  return {
    entries: [{ name: 'main', glsl: header.concat(lines), dialect: glslDialect(request) }],
    source,
    annotations: {},
    initialValues,
    setup: [],
    notes: [],
  };
}
