import { parseSrcModule, type ExpressionElem } from 'wesl/core';
import { own } from '../../core/records';
import { errorAt, type Place } from '../problems';

export type Value = number | ArrayLike<number>;
export type Scope = (name: string) => Value | undefined;
/** Arithmetic in a directive. It is done in doubles, so `/` does not truncate. */
export type Expression = (scope: Scope) => number;

const FUNCTIONS: Record<string, (...args: number[]) => number> = {
  abs: Math.abs,
  ceil: Math.ceil,
  floor: Math.floor,
  log2: Math.log2,
  max: Math.max,
  min: Math.min,
  select: (ifFalse, ifTrue, condition) => (condition ? ifTrue : ifFalse),
};

const OPERATORS: Record<string, (a: number, b: number) => number | boolean> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '<<': (a, b) => a * 2 ** b,
  '>>': (a, b) => Math.floor(a / 2 ** b),
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

/** From the loosest to the tightest. */
const PRECEDENCE = ['||', '&&', '| ^ &', '== != < <= > >=', '<< >>', '+ -', '* / %'].map((level) =>
  level.split(' '),
);

/** Parses expressions with commas between them, by handing them to the WGSL parser as a call's arguments. */
export function parseExpressions(text: string, place: Place): Expression[] {
  const { moduleElem, diagnostics } = parseSrcModule({
    modulePath: 'package::directive',
    debugFilePath: place.file,
    src: `const list = list(${text});`,
  });
  const [declaration, extra] = moduleElem.decls;
  const call = declaration?.kind === 'const' ? declaration.init : undefined;
  if (diagnostics.length > 0 || extra || call?.kind !== 'call-expression' || call.arguments.length === 0) {
    throw errorAt(place, `"${text}" is not an expression`);
  }
  return call.arguments.map((argument) => build(argument, place));
}

export function parseExpression(text: string, place: Place): Expression {
  const [expression, ...extra] = parseExpressions(text, place);
  if (extra.length > 0) throw errorAt(place, `"${text}" should be one expression`);
  return expression;
}

function build(node: ExpressionElem, place: Place): Expression {
  const lookUp = (scope: Scope, name: string) => {
    const value = scope(name);
    if (value === undefined)
      throw errorAt(place, `"${name}" is not a parameter, a lab value, a table or a const`);
    return value;
  };
  switch (node.kind) {
    case 'literal': {
      const digits = node.value.replace(/^0x/i.test(node.value) ? /[iu]$/ : /[iufh]$/, '');
      const value = digits === 'true' ? 1 : digits === 'false' ? 0 : Number(digits);
      return () => value;
    }
    case 'ref':
      return (scope) => {
        const value = lookUp(scope, node.ident.originalName);
        if (typeof value !== 'number')
          throw errorAt(place, `"${node.ident.originalName}" is a list: give it an index`);
        return value;
      };
    case 'parenthesized-expression':
      return build(node.expression, place);
    case 'component-expression': {
      if (node.base.kind !== 'ref') break;
      const name = node.base.ident.originalName;
      const index = build(node.access, place);
      return (scope) => {
        const entry = (lookUp(scope, name) as ArrayLike<number | undefined>)[index(scope)];
        if (entry === undefined) throw errorAt(place, `"${name}" has no entry ${index(scope)}`);
        return entry;
      };
    }
    case 'unary-expression': {
      const operand = build(node.expression, place);
      if (node.operator.value === '-') return (scope) => -operand(scope);
      if (node.operator.value === '!') return (scope) => Number(!operand(scope));
      break;
    }
    case 'binary-expression': {
      const { operands, operators } = flatten(node);
      return combine(
        operands.map((operand) => build(operand, place)),
        operators,
      );
    }
    case 'call-expression': {
      const call =
        node.function.kind === 'ref' ? own(FUNCTIONS, node.function.ident.originalName) : undefined;
      if (!call) break;
      const args = node.arguments.map((argument) => build(argument, place));
      return (scope) => call(...args.map((argument) => argument(scope)));
    }
  }
  throw errorAt(
    place,
    `A directive takes numbers, names, operators and ${Object.keys(FUNCTIONS).join(', ')}`,
  );
}

/** wesl 0.7.31 reads `a && b % 4 == 0` as `(a && b % 4) == 0`, so a chain of operators is grouped again here. */
function flatten(node: ExpressionElem): { operands: ExpressionElem[]; operators: string[] } {
  if (node.kind !== 'binary-expression') return { operands: [node], operators: [] };
  const [left, right] = [flatten(node.left), flatten(node.right)];
  return {
    operands: [...left.operands, ...right.operands],
    operators: [...left.operators, node.operator.value, ...right.operators],
  };
}

function combine(operands: Expression[], operators: string[]): Expression {
  const loosest = PRECEDENCE.find((level) => operators.some((operator) => level.includes(operator)));
  if (!loosest) return operands[0];
  const at = operators.findLastIndex((operator) => loosest.includes(operator));
  const left = combine(operands.slice(0, at + 1), operators.slice(0, at));
  const right = combine(operands.slice(at + 1), operators.slice(at + 1));
  if (operators[at] === '&&') return (scope) => Number(Boolean(left(scope) && right(scope)));
  if (operators[at] === '||') return (scope) => Number(Boolean(left(scope) || right(scope)));
  return (scope) => Number(OPERATORS[operators[at]](left(scope), right(scope)));
}
