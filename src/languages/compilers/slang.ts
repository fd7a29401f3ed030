import start, { type Handle } from 'compiler:slang';
import address from 'compiler:slang.wasm';
import { errorAt, ProgramError, type Problem } from '../../core/problems';
import { originOf, textOf, type Line } from '../listing';
import { withMacroAdvice } from '../macros';
import { failureOf, withDeadline } from './deadline';
import { downloadWasm, onDemand, type Progress } from './download';

const COMPUTE_STAGE = 6;
/** Our lines are numbered from here, which tells them from those of Slang's own library. */
const FIRST_LINE = 1_000_000;
/** Warnings about HLSL that its own compilers take silently: implicit conversions, `?:` on vectors, pragmas and registers. */
const NOISE = [30081, 30056, 15601, 39001, 39013, 39029, 39019];

export interface SlangModule {
  name: string;
  lines: Line[];
}

/** A global of the shader, as Slang's reflection gives it. */
export interface Parameter {
  name: string;
  type: { baseShape?: string };
}

export interface SlangOutput {
  entry: string;
  glsl: Line[];
  parameters: Parameter[];
}

const compiler = onDemand(async (progress) => {
  const slang = await start({ wasmBinary: await downloadWasm('slang', address, progress), printErr() {} });
  const target = slang.getCompileTargets().find(({ name }) => name === 'GLSL')!.value;
  return { slang, target, global: slang.createGlobalSession() };
});

/** The column of the character that Slang's caret stands under, after `indent` spaces. It shows a tab as up to four. */
function columnIn(text: string, indent: number): number {
  let at = 0;
  for (let shown = 0; shown < indent; at++) shown += text[at] === '\t' ? 4 - (shown % 4) : 1;
  return at + 1;
}

function problemsIn(report: string, lines: Line[]): Problem[] {
  const found = report.matchAll(
    /^.*?\((\d+)\): (?:fatal |internal )?(error|warning) (\d+): (.*)(?:\n.*\n(\s*)(\^~*)(?:\n.*: note \d+: (argument was implicitly cast from '.*?' to '.*?'))?)?/gm,
  );
  return [...found].flatMap(([, line, severity, code, message, indent, caret, cause]): Problem[] => {
    if (NOISE.includes(Number(code)) || /compilation ceased|because of a compilation error/.test(message))
      return [];
    const place = originOf(lines, Math.max(0, Number(line) - FIRST_LINE));
    const own = lines.at(Number(line) - FIRST_LINE - 1);
    const span = caret && own?.origin && { column: columnIn(own.text, indent.length), length: caret.length };
    return [
      {
        ...place,
        ...span,
        severity: severity as Problem['severity'],
        message:
          withMacroAdvice(message.replace(/^#error: "?(.*?)"?$/, '$1')) + (cause ? ` The ${cause}` : ''),
      },
    ];
  });
}

/** Takes the `#line` directives out of Slang's GLSL, and gives each line the origin that they state. */
function withOrigins(glsl: string, source: Line[]): Line[] {
  let next = 0;
  return glsl.split('\n').flatMap((text): Line[] => {
    const stated = /^#line (\d+)/.exec(text)?.[1];
    if (stated) next = Number(stated);
    return stated ? [] : [{ text, origin: source[next++ - FIRST_LINE - 1]?.origin }];
  });
}

/**
 * Compiles one entry point of the last module to GLSL; a module may import those before it.
 * `chooseEntry` is given the functions that are marked as entry points.
 */
export async function slangToGlsl(
  modules: SlangModule[],
  chooseEntry: (marked: string[]) => string,
  progress?: Progress,
): Promise<SlangOutput> {
  const { slang, target, global } = await compiler.get(progress);
  const lines = modules.flatMap((module) => module.lines);
  const top = originOf(modules.at(-1)!.lines, 0);
  const handles: Handle[] = [];
  const checked = <T>(result: T | null): T => {
    if (result) return result;
    const { message } = slang.getLastError();
    const problems = problemsIn(message, lines);
    const isLocated = problems.some(({ severity }) => severity === 'error');
    throw isLocated
      ? new ProgramError(problems)
      : errorAt(top, `Slang could not compile this shader: ${message}`);
  };
  const owned = <T extends Handle>(handle: T | null): T => {
    handles.unshift(checked(handle));
    return handle!;
  };

  const compile = (): SlangOutput => {
    const session = owned(global.createSession(target));
    let firstLine = FIRST_LINE + 1;
    const loaded = modules.map(({ name, lines: own }) => {
      const source = `#line ${firstLine}\n${textOf(own)}\n`;
      firstLine += own.length;
      return owned(session.loadModuleFromSource(source, name, `/${name}.slang`));
    });
    const main = loaded.at(-1)!;
    const entry = chooseEntry(
      Array.from({ length: main.getDefinedEntryPointCount() }, (_, index) =>
        owned(main.getDefinedEntryPoint(index)).getName(),
      ),
    );
    const entryPoint = owned(main.findAndCheckEntryPoint(entry, COMPUTE_STAGE));
    const program = owned(owned(session.createCompositeComponentType([main, entryPoint])).link());
    const glsl = withOrigins(checked(program.getEntryPointCode(0, 0)), lines);
    const layout = program.getLayout(0).toJsonObject() as {
      parameters: Parameter[];
      entryPoints: { parameters?: Parameter[] }[];
    };
    return {
      entry,
      glsl,
      parameters: [...layout.parameters, ...(layout.entryPoints[0].parameters ?? [])],
    };
  };

  try {
    return withDeadline(compile);
  } catch (error) {
    if (error instanceof ProgramError) throw error;
    // After an exception inside it, Slang's memory cannot be trusted.
    handles.length = 0;
    compiler.discard();
    throw errorAt(top, failureOf('Slang', error));
  } finally {
    for (const handle of handles) handle.delete();
  }
}
