import { blankOut, withoutComments } from '../../core/comments';
import { parseExpression } from '../../core/expression';
import { placeIn } from '../../core/problems';
import type { Span } from '../../core/syntaxTree';

/** A condition, with brackets up to three deep and the brace or the clause of a `switch` that follows, or a brace. */
const TOKEN =
  /@(if|elif|else)\b\s*(?:\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\))?\s*(?:(\{)|((?:case|default)\b[^{]*\{))?|[{}]/g;

/**
 * WESL lets a condition stand before a block of declarations, which wesl 0.7.31 cannot parse. So the conditions of
 * such blocks are settled here: one that holds loses its braces, and another is blanked. So are those of a `switch`'s
 * clauses, in which wesl looks up names even if they do not hold. Every line keeps its number.
 */
export function settleConditionBlocks(
  file: string,
  text: string,
  conditions: Record<string, boolean>,
): string {
  if (!text.includes('@if')) return text;
  const blanked: Span[] = [];
  /** For each open brace. `taken` says that a branch of the chain of conditions that is being read has held. */
  const open: { isBlock: boolean; deadFrom?: number; taken?: boolean }[] = [{ isBlock: true }];
  for (const { 0: token, 1: keyword, 2: condition = 'true', 3: brace, 4: clause, index } of withoutComments(
    text,
  ).matchAll(TOKEN)) {
    const level = open.at(-1)!;
    const isLive = open.every(({ deadFrom }) => deadFrom === undefined);
    if (token === '}' && open.length > 1) {
      open.pop();
      const outerIsLive = open.every(({ deadFrom }) => deadFrom === undefined);
      if (level.isBlock && outerIsLive) blanked.push({ start: level.deadFrom ?? index, end: index + 1 });
    } else if (!keyword || !(level.isBlock || clause) || !isLive) {
      if (token.endsWith('{')) open.push({ isBlock: false });
    } else {
      const isMet = parseExpression(
        condition,
        placeIn(file, text, index),
      )((name) => Number(conditions[name] === true));
      const holds = Boolean(isMet) && (keyword === 'if' || !level.taken);
      level.taken = holds || (keyword !== 'if' && level.taken);
      if (brace) open.push({ isBlock: true, deadFrom: holds ? undefined : index });
      if (clause) open.push(holds ? { isBlock: false } : { isBlock: true, deadFrom: index });
      if ((brace || clause) && holds)
        blanked.push({ start: index, end: index + token.length - (clause?.length ?? 0) });
    }
  }
  return blankOut(text, blanked);
}
