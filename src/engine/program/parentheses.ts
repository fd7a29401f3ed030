import { withoutComments } from '../../core/comments';
import type { Span } from '../../core/syntaxTree';
import { templateStarts } from '../../core/templateLists';

/** The binary operators in C's order, from the loosest to the tightest. Arithmetic is one level, since it mixes freely. */
const LEVELS = ['||', '&&', '|', '^', '&', '== !=', '< <= > >=', '<< >>', '+ - * / %'].map((level) =>
  level.split(' '),
);
const levelOf = (operator: string) => LEVELS.findIndex((level) => level.includes(operator));
const [AND, EQUALITY, ORDER, SHIFT, ARITHMETIC] = ['&&', '==', '<', '<<', '+'].map(levelOf);

const TOKEN = /[\p{XID_Continue}.]+|(?:<<|>>|[-+*/%&|^<>=!])=|<<|>>|&&|\|\||\+\+|--|->|::|\S/gu;
const BEFORE_EXPRESSION = /^(if|while|return|switch|case|const_assert)$/;

/** Operands with the binary operators between them, each as its level. */
interface Chain {
  operands: Span[];
  levels: number[];
  /** The last operand has only its unary operators so far. */
  awaitsValue?: boolean;
  /** What ends the brackets that the chain is in. */
  closer?: string;
}

/** WGSL specification, "Operator Precedence and Associativity". */
function mayStandBare(inner: number, outer: number): boolean {
  if (outer <= AND) return inner >= EQUALITY;
  return (outer === EQUALITY || outer === ORDER) && inner >= SHIFT;
}

function group(operands: Span[], levels: number[], outer?: number): Span[] {
  const level = levels.reduce((loosest, each) => Math.min(loosest, each), Infinity);
  if (levels.length === 0) return [];
  const upTo = (last: number) => ({ start: operands[0].start, end: operands[last].end });
  const whole = outer === undefined || mayStandBare(level, outer) ? [] : [upTo(levels.length)];
  if (level === ARITHMETIC) return whole;
  const ends = [...levels.flatMap((each, at) => (each === level ? at : [])), levels.length];
  const parts = ends.flatMap((end, part) => {
    const start = part === 0 ? 0 : ends[part - 1] + 1;
    return group(operands.slice(start, end + 1), levels.slice(start, end), level);
  });
  // Comparisons and shifts do not chain, so `a << b << c` is `(a << b) << c`.
  return [...whole, ...parts, ...(level >= EQUALITY ? ends.slice(1, -1).map(upTo) : [])];
}

/**
 * The expressions that WGSL wants in parentheses, where C's precedence would do without, as in `a << 8 | b`.
 * Valid WGSL has none. It reads tokens, because the parser stops at such an expression.
 */
export function missingParentheses(text: string): Span[] {
  const code = withoutComments(text);
  const templates = templateStarts(code);
  const missing: Span[] = [];
  const outer: Chain[] = [];
  let chain: Chain = { operands: [], levels: [] };
  const isComplete = () => chain.operands.length > chain.levels.length && !chain.awaitsValue;
  const extend = (span: Span, awaitsValue = false) => {
    const operand = (chain.operands[chain.levels.length] ??= span);
    operand.end = span.end;
    chain.awaitsValue = awaitsValue;
  };
  const finish = () => {
    if (isComplete()) for (const span of group(chain.operands, chain.levels)) missing.push(span);
    chain = { operands: [], levels: [], closer: chain.closer };
  };

  const tokens = new RegExp(TOKEN);
  for (let found; (found = tokens.exec(code));) {
    const [token] = found;
    const span = { start: found.index, end: tokens.lastIndex };
    if (token[0] === chain.closer) {
      // `>>` may close two template lists.
      span.end = tokens.lastIndex = span.start + 1;
      finish();
      chain = outer.pop()!;
      extend(span);
    } else if (token === '(' || token === '[' || (token === '<' && templates.has(span.end))) {
      extend(span);
      outer.push(chain);
      chain = { operands: [], levels: [], closer: { '(': ')', '[': ']', '<': '>' }[token] };
    } else if (isComplete() && levelOf(token) >= 0) {
      chain.levels.push(levelOf(token));
    } else if (/^([-!~*&]|::)$/.test(token)) {
      extend(span, true);
    } else if (/^[\p{XID_Continue}.]/u.test(token) && !BEFORE_EXPRESSION.test(token)) {
      extend(span);
    } else {
      finish();
    }
  }
  return missing;
}
