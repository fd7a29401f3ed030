import type { ExpressionElem } from 'wesl/core';
import { errorAt, type Place } from './problems';
import { own } from './records';
import { parseWgsl, regroupOperators } from './syntaxTree';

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

/** Parses expressions with commas between them, by handing them to the WGSL parser as a call's arguments. */
export function parseExpressions(text: string, place: Place): Expression[] {
  const { moduleElem, diagnostics } = parseWgsl(`const list = list(${text});`);
  const [declaration, extra] = moduleElem.decls;
  const call = declaration?.kind === 'const' ? declaration.init : undefined;
  if (diagnostics.length > 0 || extra || call?.kind !== 'call-expression' || call.arguments.length === 0) {
    throw errorAt(place, `"${text}" is not an expression`);
  }
  regroupOperators(call);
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
      const [left, right] = [build(node.left, place), build(node.right, place)];
      const operator = node.operator.value;
      if (operator === '&&') return (scope) => Number(Boolean(left(scope) && right(scope)));
      if (operator === '||') return (scope) => Number(Boolean(left(scope) || right(scope)));
      return (scope) => Number(OPERATORS[operator](left(scope), right(scope)));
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

export function wholeNumber(value: number, place: Place): number {
  if (Number.isSafeInteger(value) && value >= 0) return value;
  throw errorAt(place, `This comes to ${value}, but must be a whole number, 0 or more; round it with ceil()`);
}
