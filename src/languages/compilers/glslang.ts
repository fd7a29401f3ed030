import start, { type Glslang } from 'compiler:glslang';
import address from 'compiler:glslang.wasm';
import { errorAt, ProgramError, type Problem } from '../../core/problems';
import { originOf, textOf, type Line } from '../listing';
import { withMacroAdvice } from '../macros';
import { failureOf, withDeadline } from './deadline';
import { downloadWasm, onDemand, type Progress } from './download';

const CHANNEL_ADVICE =
  '. If a channel is a cube or a volume, say so with a macro such as CHANNEL0=samplerCube';

/** glslang reports only by printing. */
let printed: string[] = [];

const glslang = onDemand(async (progress) => {
  const wasmBinary = await downloadWasm('glslang', address, progress);
  const print = (line: string) => void printed.push(line);
  return new Promise<Glslang['compileGLSL']>((resolve) =>
    start({
      wasmBinary,
      print,
      printErr: print,
      onRuntimeInitialized() {
        resolve(this.compileGLSL.bind(this));
      },
    }),
  );
});

function problemsIn(lines: Line[]): Problem[] {
  return printed.flatMap((report): Problem[] => {
    const [, line = '0', token, words] =
      /^ERROR: (?:\d+:(\d+): '(?:texelscope_)?(.*?)' :)?\s*(.*)/.exec(report) ?? [];
    if (words === undefined || /compilation (terminated|errors)/.test(words)) return [];
    const place = originOf(lines, Number(line));
    const at = token ? (lines[Number(line) - 1]?.text.indexOf(token) ?? -1) : -1;
    const isQuoted = token === '#error';
    const message = !token || isQuoted ? words.trim() : `'${token}': ${words.trim()}`;
    // Only Shadertoy's code calls this stand-in.
    const advice = report.includes("'texelscope_texture'") ? CHANNEL_ADVICE : '';
    const span = at >= 0 &&
      at < place.column + place.length &&
      !isQuoted && { column: at + 1, length: token.length };
    return [{ ...place, ...span, severity: 'error', message: withMacroAdvice(message) + advice }];
  });
}

/** A shader often requires an extension for a header's sake, and does not use it. */
async function withoutExtension(lines: Line[], refusal: Problem, progress?: Progress): Promise<Uint32Array> {
  const name = /\w+$/.exec(refusal.message)![0];
  const directive = new RegExp(`^\\s*#\\s*extension\\s+${name}\\b`);
  if (!lines.some(({ text }) => directive.test(text))) throw new ProgramError([refusal]);
  const rest = lines.map((line) => (directive.test(line.text) ? { ...line, text: '' } : line));
  return glslToSpirv(rest, progress).catch((error: unknown) => {
    if (!(error instanceof ProgramError)) throw error;
    const [first, ...others] = error.problems;
    const [, words, names] = /^([^]*?)(?:\. This may need (.*), which the compiler lacks)?$/.exec(
      first.message,
    )!;
    const message = `${words}. This may need ${names ? `${name} or ${names}` : name}, which the compiler lacks`;
    throw new ProgramError([{ ...first, message }, ...others]);
  });
}

/** Compiles a compute shader in Vulkan's GLSL. The SPIR-V has names, and line numbers that count `lines`. */
export async function glslToSpirv(lines: Line[], progress?: Progress): Promise<Uint32Array> {
  const compile = await glslang.get(progress);
  printed = [];
  try {
    // Subgroups need SPIR-V 1.3.
    return withDeadline(() => compile(`${textOf(lines)}\n`, 'compute', true, '1.3'));
  } catch (error) {
    const problems = problemsIn(lines);
    const unknown = problems.find(({ message }) => message.includes('extension not supported'));
    if (unknown) return withoutExtension(lines, unknown, progress);
    if (problems.length > 0) throw new ProgramError(problems);
    glslang.discard();
    throw errorAt(originOf(lines, 0), failureOf('glslang', error));
  }
}
