import {
  typeOfDecl,
  type AbstractElem,
  type ExpressionElem,
  type FnElem,
  type HasAttributes,
} from 'wesl/core';
import type { GpuJob } from '../../core/gpuJob';
import { placeIn, type Place } from '../../core/problems';
import type { ProgressOptions } from '../../core/reports';
import type { Sources } from '../../core/sources';
import type { Span } from '../../core/syntaxTree';
import { compileProgram, type Program } from '../compile';
import { compileJob } from '../compileJob';
import { RECORDS } from '../device';
import { freeBindings } from '../program/bindingRoom';
import type { Insertion } from '../program/splice';
import type { Syntax } from '../program/syntax';
import type { Run, Runner } from '../runner';

// What watches, inspections and traces share. Their records are a scratch buffer like any other, and their settings a uniform.

function withRecords(sources: Sources): Sources {
  const place = placeIn(sources.main, '', 0);
  const line = { words: `buffer ${RECORDS}: u32[texelscope_words]`, keyword: 'buffer', place };
  return { ...sources, setup: [...(sources.setup ?? []), line] };
}

export type Locate = (span: Span) => Place;

/** Compiles `sources` with the insertions that `rewrite` gives, and hands back all else that it found. */
export async function compileProbe<Rewritten extends { insertions: Insertion[] }>(
  device: GPUDevice,
  sources: Sources,
  rewrite: (syntax: Syntax, locate: Locate) => Rewritten,
): Promise<{ program: Program; rewritten: Rewritten }> {
  let rewritten!: Rewritten;
  const program = await compileProgram(device, withRecords(sources), true, (syntax, linked) => {
    rewritten = rewrite(syntax, ({ start, end }) => linked.locate(start, end - start));
    return rewritten.insertions;
  });
  return { program, rewritten };
}

export type ProbeOptions = ProgressOptions;

/** Runs a job from its first frame to the end, for all its outputs. `values` are the settings of a rewritten `program`. */
export async function runProbe(
  runner: Runner,
  job: GpuJob,
  {
    program,
    values,
    junk,
    signal,
  }: ProbeOptions & { program?: Program; values?: GpuJob['values']; junk?: boolean },
): Promise<Run> {
  signal?.throwIfAborted();
  const compiled = await compileJob(
    runner.device,
    { ...job, values: { ...job.values, ...values } },
    { program },
  );
  signal?.throwIfAborted();
  runner.rewind();
  return runner.finish(runner.start(compiled, junk));
}

/** `settings` are the members of the uniform `texelscope`. */
export function prelude(syntax: Syntax, settings: string[], word = 'atomic<u32>'): string {
  const [uniform, records] = freeBindings(syntax, 2);
  return `
struct texelscope_Settings { ${['texelscope_words: u32', ...settings].join(', ')} }
@group(0) @binding(${uniform}) var<uniform> texelscope: texelscope_Settings;
@group(0) @binding(${records}) var<storage, read_write> ${RECORDS}: array<${word}>;
`;
}

/** How an entry point names some built-in values, and the parameters to add for those that it lacks. Each may be declared only once. */
export function builtInValues(
  syntax: Syntax,
  fn: FnElem,
  names: string[],
): { parameters: Insertion; values: string[] } {
  let text = '';
  const values = names.map((name) => {
    const declared = declaredAs(syntax, fn, name);
    if (!declared)
      text += `@builtin(${name}) texelscope_${name}: ${name.endsWith('index') ? 'u32' : 'vec3u'}, `;
    return declared ?? `texelscope_${name}`;
  });
  return { parameters: { offset: syntax.after('(', fn.name.end), text }, values };
}

function declaredAs(syntax: Syntax, fn: FnElem, builtIn: string): string | undefined {
  const isIt = ({ attributes = [] }: HasAttributes) =>
    attributes.some(({ attribute }) => attribute.kind === '@builtin' && attribute.param.name === builtIn);
  for (const param of fn.params) {
    const { ident } = param.name.decl;
    const type = typeOfDecl(ident, syntax.context);
    const member = type.kind === 'struct' ? type.structElem?.members.find(isIt) : undefined;
    if (member) return `${ident.originalName}.${member.name.name}`;
    if (isIt(param)) return ident.originalName;
  }
  return undefined;
}

/** What `node` is a part of: `a` for `a[i]`, `a.x` and `(a)`. */
export function wholeOf(node: AbstractElem): ExpressionElem | undefined {
  if (node.kind === 'parenthesized-expression') return node.expression;
  return node.kind === 'component-expression' || node.kind === 'component-member-expression'
    ? node.base
    : undefined;
}

/** Whether evaluating this text again could do more than read. Conversions and the like are calls that cannot. */
export function mayHaveEffects(text: string): boolean {
  return /\b(?!(?:[iuf]32|vec\d\w?|min|max|clamp|select)\()\w+\s*\(/.test(text);
}
