import { typeToString, type FunctionCallExpression, type Type } from 'wesl/core';
import type { Span } from '../../core/syntaxTree';
import type { Insertion } from '../program/splice';
import type { Syntax } from '../program/syntax';
import { textOf, typeOf } from './references';

/** At one offset, wrappers close first and open last, with plain insertions in between. */
const [CLOSING, PLAIN, OPENING] = [0, 1, 2];

/** Changes to a text, which may be made in any order. Wrappers nest as their spans do. */
export class Edits {
  private readonly made: (Insertion & { order: number[] })[] = [];

  insert(offset: number, text: string): void {
    this.made.push({ offset, text, order: [PLAIN, 0, this.made.length] });
  }

  /** Wraps an expression for its own sake, as a read is. Of two such wrappers around one span, the first is the outer. */
  wrap({ start, end }: Span, before: string, after: string, size = end - start): void {
    const turn = this.made.length;
    // The space is for `if(x)` and `return(x)`.
    this.made.push({ offset: start, text: ` ${before}`, order: [OPENING, -size, turn] });
    this.made.push({ offset: end, text: after, order: [CLOSING, size, -turn] });
  }

  /** Wraps an expression for what uses it, such as an index or an assignment. This goes outside its own wrappers. */
  wrapUse(span: Span, before: string, after: string): void {
    this.wrap(span, before, after, span.end - span.start + 0.5);
  }

  /** Text can only be added, so what is replaced becomes a comment. */
  replace({ start, end }: Span, text: string): void {
    this.insert(start, ' /* ');
    this.insert(end, ` */ ${text}`);
  }

  insertions(): Insertion[] {
    return this.made.toSorted(
      (a, b) =>
        a.offset - b.offset || a.order[0] - b.order[0] || a.order[1] - b.order[1] || a.order[2] - b.order[2],
    );
  }
}

/** The functions that a rewrite adds. WGSL has no generics, so most are written once for each type that needs them. */
export class Helpers {
  private readonly written = new Map<string, { name: string; text: string }>();

  /** Gives the name of the function whose parameters, return type and body are `rest`. */
  add(stem: string, rest: string): string {
    const name = `${stem}${this.written.size}`;
    if (!this.written.has(rest)) this.written.set(rest, { name, text: `fn ${name}${rest}` });
    return this.written.get(rest)!.name;
  }

  /** What to put around a value so that `effects`, which are calls that give a u32, are made just after it is worked out. */
  followedBy(type: Type, effects: string[]): [string, string] {
    if (effects.length === 0) return ['', ''];
    const typeName = typeToString(type);
    const name = this.add(
      'texelscope_then',
      `(texelscope_value: ${typeName}, effects: u32) -> ${typeName} { return texelscope_value; }`,
    );
    return [`${name}(`, `, ${effects.join(' | ')})`];
  }

  /** The same for a call of a barrier, which may give no value to wrap. */
  followBarrier(syntax: Syntax, edits: Edits, call: FunctionCallExpression, effects: string[]): void {
    if (call.arguments.length > 0) return edits.wrap(call, ...this.followedBy(typeOf(syntax, call), effects));
    const body = `${textOf(syntax, call)}; _ = ${effects.join(' | ')};`;
    edits.replace(call, `${this.add('texelscope_wait', `() { ${body} }`)}()`);
  }

  /** The name of a function that gives `value`, whose names are then those of the module whatever is in scope at the call. */
  getter(type: Type, value: string): string {
    return this.add('texelscope_get', `() -> ${typeToString(type)} { return ${value}; }`);
  }

  text(): string {
    return [...this.written.values()].map(({ text }) => text).join('\n');
  }
}
