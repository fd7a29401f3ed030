import {
  typeOfDecl,
  type AbstractElem,
  type ExpressionElem,
  type FnElem,
  type HasAttributes,
} from 'wesl/core';
import type { Job } from '../../core/job';
import type { Sources } from '../../core/sources';
import { RECORDS } from '../device';
import { isEntryPoint } from '../program/reflect';
import type { Insertion } from '../program/splice';
import type { Syntax } from '../program/syntax';

// What watches and checks share. Their records are a scratch buffer like any other, and their settings a uniform.

export function withRecords(sources: Sources, text = sources.files[sources.main]): Sources {
  const main = `${text}\n//! buffer ${RECORDS}: u32[texelscope_words]\n`;
  return { ...sources, files: { ...sources.files, [sources.main]: main } };
}

export function withValues(job: Job, words: number, values: Job['values'] = {}): Job {
  return { ...job, values: { ...job.values, ...values, texelscope_words: words } };
}

/** `settings` are the members of the uniform `texelscope`. */
export function prelude(settings: string[]): string {
  return `
struct texelscope_Settings { ${['texelscope_words: u32', ...settings].join(', ')} }
@group(0) @binding(997) var<uniform> texelscope: texelscope_Settings;
@group(0) @binding(998) var<storage, read_write> ${RECORDS}: array<atomic<u32>>;
var<private> texelscope_id: vec3u;
var<private> texelscope_entry: u32;
`;
}

export function entryPointsOf(syntax: Syntax): FnElem[] {
  return syntax.declarations.filter((node): node is FnElem => node.kind === 'fn' && isEntryPoint(node));
}

/** Makes each entry point note which it is and which invocation runs it, and then run `statement`. */
export function noteInvocations(syntax: Syntax, statement = ''): Insertion[] {
  return entryPointsOf(syntax).flatMap((fn, index) => {
    // A built-in value may be declared only once.
    const declared = declaredId(syntax, fn);
    const id = declared ?? 'texelscope_given';
    return [
      {
        offset: syntax.after('(', fn.name.end),
        text: declared ? '' : `@builtin(global_invocation_id) ${id}: vec3u, `,
      },
      {
        offset: syntax.after('{', fn.body.start),
        text: ` texelscope_id = ${id}; texelscope_entry = ${index}u; ${statement}`,
      },
    ];
  });
}

function declaredId(syntax: Syntax, fn: FnElem): string | undefined {
  const isId = ({ attributes = [] }: HasAttributes) =>
    attributes.some(
      ({ attribute }) => attribute.kind === '@builtin' && attribute.param.name === 'global_invocation_id',
    );
  for (const param of fn.params) {
    const { ident } = param.name.decl;
    const type = typeOfDecl(ident, syntax.context);
    const member = type.kind === 'struct' ? type.structElem?.members.find(isId) : undefined;
    if (member) return `${ident.originalName}.${member.name.name}`;
    if (isId(param)) return ident.originalName;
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
