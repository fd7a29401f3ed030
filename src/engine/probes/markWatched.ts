import type { AbstractElem } from 'wesl/core';
import { InputError } from '../../core/errors';
import { parseWgsl, pathTo, regroupOperators, type Span } from '../../core/syntaxTree';
import { mayHaveEffects, wholeOf } from './common';

/** Linking rewrites the text, so the watched expression is found again by this many parentheses around it. */
export const MARK_DEPTH = 7;

const isExpression = ({ kind }: AbstractElem) =>
  kind === 'ref' || kind === 'literal' || kind.endsWith('-expression');

/**
 * Marks the smallest expression that holds the selection, and says which that is. A name that is being
 * declared or assigned to stands for the value that it gets.
 */
export function markWatched(text: string, selection: Span): Span & { marked: string } {
  const path = selectedPath(text, selection);
  const marks = (inner: string) => '('.repeat(MARK_DEPTH) + inner + ')'.repeat(MARK_DEPTH);
  const source = ({ start, end }: Span) => text.slice(start, end);
  const wrap = (node: Span, { start, end }: Span = node) => ({
    start,
    end,
    marked: `${text.slice(0, node.start)} ${marks(source(node))}${text.slice(node.end)}`,
  });
  const readAt = (offset: number, { start, end }: Span) => ({
    start,
    end,
    marked: `${text.slice(0, offset)} _ = ${marks(source({ start, end }))};${text.slice(offset)}`,
  });
  const inside = ({ body }: { body: Span }) => text.indexOf('{', body.start) + 1;

  // `path` runs from the selection outwards. Climb to the statement for as long as the selection names storage.
  let depth = 0;
  while (path[depth + 1] && (wholeOf(path[depth + 1]) === path[depth] || path[depth + 1].kind === 'typeDecl'))
    depth++;
  const [place, statement, outer] = path.slice(depth);
  const writes =
    place?.kind === 'typeDecl' ||
    (statement?.kind === 'assign' && statement.lhs === place) ||
    ((statement?.kind === 'increment' || statement?.kind === 'decrement') && statement.target === place);
  if (writes) {
    const target = place.kind === 'typeDecl' ? place.decl : place;
    if (outer?.kind === 'for' || outer?.kind === 'fn') return readAt(inside(outer), target);
    if (statement.kind === 'assign' && mayHaveEffects(source(target))) return wrap(statement.rhs);
    if (outer?.kind === 'block') return readAt(text.indexOf(';', statement.end - 1) + 1, target);
    if ('init' in statement && statement.init) return wrap(statement.init, target);
  }
  if (statement?.kind === 'unary-expression' && statement.operator.value === '&')
    throw new InputError('This is only pointed at here; watch it where it is read');
  const found = path.find((node, index) => {
    const parent = path[index + 1];
    return isExpression(node) && !(parent?.kind === 'call-expression' && parent.function === node);
  });
  if (!found) throw new InputError('Select an expression, or put the cursor on a variable');
  if (path[path.indexOf(found) + 1]?.kind === 'call')
    throw new InputError('This call gives no value here; watch one of its arguments');
  return wrap(found);
}

function selectedPath(text: string, { start, end }: Span): (AbstractElem & Span)[] {
  const { moduleElem } = parseWgsl(text);
  regroupOperators(moduleElem);
  const selected = text.slice(start, end);
  const from = end - selected.trimStart().length;
  const to = Math.max(from, start + selected.replaceAll(';', ' ').trimEnd().length);
  return pathTo(moduleElem, from, to);
}
