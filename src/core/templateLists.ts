import { WeslStream } from 'wesl/core';
import { withoutComments } from './comments';

const TOKEN =
  /(?<name>[_\p{XID_Start}]\p{XID_Continue}*)|\d[\w.]*|<<=?|<=|==|!=|&&|\|\||->|::|[<>()[\]=;{:]|\S/gu;

/** The offset just past each `<` that opens a template list: WGSL specification, "Template Lists". */
export function templateStarts(text: string): Set<number> {
  const starts = new Set<number>();
  let pending: { offset: number; depth: number }[] = [];
  let depth = 0;
  let afterName = false;
  let inComparison = -1;
  const code = withoutComments(text);
  for (const { 0: token, index, groups } of code.matchAll(TOKEN)) {
    if (token === '<' && afterName) {
      pending.push({ offset: index + 1, depth });
    } else if (token === '>') {
      if (pending.at(-1)?.depth === depth) starts.add(pending.pop()!.offset);
      else inComparison = index + 1;
    } else if (token === '(' || token === '[') {
      depth++;
    } else if ([')', ']', '&&', '||'].includes(token)) {
      while (pending.length > 0 && pending.at(-1)!.depth >= depth) pending.pop();
      if (token.length === 1) depth = Math.max(0, depth - 1);
    } else if (['=', ';', '{', ':'].includes(token) && index !== inComparison) {
      [pending, depth] = [[], 0];
    }
    afterName = groups!.name !== undefined;
  }
  return starts;
}

const startsOf = new WeakMap<WeslStream, Set<number>>();

/**
 * wesl 0.7.31 takes the `<` of `select(u32(a < b), 7, a > b)` for the start of a template list, and has no option
 * for this. So the one method that decides is replaced with the specification's rule.
 */
export function mendTemplateLists(): void {
  Object.assign(WeslStream.prototype, {
    isTemplateStart(this: WeslStream, afterToken: number): boolean {
      if (!startsOf.has(this)) startsOf.set(this, templateStarts(this.src));
      return startsOf.get(this)!.has(afterToken);
    },
  });
}
