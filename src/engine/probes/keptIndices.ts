import type { ExpressionElem, FnElem } from 'wesl/core';
import type { Syntax } from '../program/syntax';
import type { Edits } from './edits';
import { innerOf, targetOf, textOf, type Store } from './references';

/** Needed by `KeptIndices`. The aliases still work where a local variable has taken the name of a type. */
export const KEEP_INDEX = ['u32', 'vec2u', 'vec3u']
  .map(
    (type, index) => `
alias texelscope_u${index + 1} = ${type};
fn texelscope_keep${index + 1}(index: ${type}, kept: ptr<function, ${type}>) -> ${type} { *kept = index; return index; }`,
  )
  .join('');

/**
 * Copies indices into variables of their own as they are worked out, so that an address can be named again without
 * repeating their effects. A variable in the function, unlike a private one, leaves the index as uniform as it was.
 */
export class KeptIndices {
  private readonly names = new Set<string>();

  constructor(
    private readonly syntax: Syntax,
    private readonly edits: Edits,
    private readonly fn: FnElem,
  ) {}

  /** The name of the variable that holds the last value of `index`, which is a vector if it has several `axes`. */
  keep(index: ExpressionElem, axes = 1): string {
    const name = `texelscope_index${index.start}`;
    if (!this.names.has(name)) {
      this.names.add(name);
      this.edits.insert(this.syntax.after('{', this.fn.body.start), ` var ${name} = texelscope_u${axes}();`);
      this.edits.wrapUse(index, `texelscope_keep${axes}(texelscope_u${axes}(`, `), &${name})`);
    }
    return name;
  }

  /** Puts text around the value that a statement stores. `a[i] += x` becomes `a[i] = a[i] + (x)` for it. */
  wrapStored(store: Store, before: string, after: string): void {
    const { syntax, edits } = this;
    if (store.kind === 'assign' && store.op.value === '=') return edits.wrapUse(store.rhs, before, after);
    const target = targetOf(store)!;
    const head = `= ${before}${this.again(target)}`;
    if (store.kind === 'assign') {
      const [start, end] = store.op.span;
      edits.replace({ start, end }, `${head} ${store.op.value.slice(0, -1)}`);
      edits.wrapUse(store.rhs, '(', `)${after}`);
    } else {
      const sign = store.kind === 'increment' ? '+' : '-';
      const start = syntax.code.indexOf(sign, target.end);
      edits.replace({ start, end: start + 2 }, `${head} ${sign} 1${after}`);
    }
  }

  /** A reference written once more, with the indices that it had. */
  private again(node: ExpressionElem): string {
    const inner = innerOf(node);
    if (!inner) return textOf(this.syntax, node);
    const text = this.again(inner);
    if (node.kind === 'unary-expression') return node.operator.value + text;
    if (node.kind === 'component-member-expression') return `${text}.${node.access.name}`;
    if (node.kind !== 'component-expression') return `(${text})`;
    return `${text}[${this.syntax.constantValue(node.access) ?? this.keep(node.access)}]`;
  }
}
