import type { Repair } from './hlslRepairs';
import { scanTo } from './listing';

// HLSL cuts a vector or a matrix down to a smaller one wherever that is wanted, and makes a number of a plain enum.
// Slang refuses both. Conversions could be declared, but it would then prefer them where none is needed, as in `int3 * float3`.

const SIZES = [2, 3, 4];
const BUILT_IN = /^(min|max|clamp|mad|dot|distance|lerp|pow|step|smoothstep|fmod|atan2|ldexp|reflect)$/;
const OPERATOR = /^([-+*/%&|^<>]|<<|>>|[<>=!]=)$/;
const COMPARISON = /^([<>]|.=)$/;
const HELD = 'TexelscopeHeld';
const ASSIGNMENT = /([-+*/%&|^]|<<|>>)=/;

/** A scalar has size 1. */
interface Vector {
  scalar: string;
  size: number;
}

const typeName = ({ scalar, size }: Vector) => (size === 1 ? scalar : `${scalar}${size}`);
const firstOf = (vector: string, size: number) => `${vector}.${'xyzw'.slice(0, size)}`;

/** The types in one of Slang's lists. There are none unless all are numbers or vectors of them. */
function vectorsIn(list: string): Vector[] {
  const types = list.split(', ').map((type) => /^(?:vector<)?(float|u?int|bool)(?:,(\d)>)?$/.exec(type));
  return types.every((type) => type !== null)
    ? types.map(([, scalar, size = '1']) => ({ scalar, size: Number(size) }))
    : [];
}

/** The longer side of a product is cut to the shorter one. */
const UNEVEN_PRODUCTS = SIZES.flatMap((rows) =>
  SIZES.flatMap((columns) =>
    SIZES.flatMap((size) => {
      const [matrix, vector] = [`float${rows}x${columns} m`, `float${size} v`];
      const [across, down] = [Math.min(size, columns), Math.min(size, rows)];
      return [
        size !== columns &&
          `float${rows} mul(${matrix}, ${vector}) { return mul((float${rows}x${across})m, ${firstOf('v', across)}); }`,
        size !== rows &&
          `float${columns} mul(${vector}, ${matrix}) { return mul(${firstOf('v', down)}, (float${down}x${columns})m); }`,
      ].filter((code) => code !== false);
    }),
  ),
).join('\n');

const shortest = (types: Vector[]) => Math.min(...types.flatMap(({ size }) => (size > 1 ? size : [])));

/** Cuts each argument of the call whose bracket is at `offset` to the shortest vector among them. */
function cutArguments(text: string, offset: number, types: Vector[]): Repair[] {
  const size = shortest(types);
  let end = offset;
  return types.flatMap((type) => {
    const start = end + 1;
    end = scanTo(text, start, ',');
    return type.size > size ? around(text, start, '(', firstOf(')', size)) : [];
  });
}

/**
 * Makes `a * b` into `a * Cut() * b`, which needs no knowledge of where the operands end. Slang then asks for
 * `heldOperator`. An overload for the vectors themselves would also be taken for `float4 * 2`.
 */
function holdOperand(offset: number, sign: string): Repair[] {
  return [
    `struct TexelscopeCut {}; struct ${HELD}<T, let N : int> { vector<T, N> value; };`,
    `__generic<T, let N : int> [ForceInline] ${HELD}<T, N> operator${sign}(vector<T, N> a, TexelscopeCut cut) { return { a }; }`,
    { offset, length: 0, text: `${sign} TexelscopeCut() ` },
  ];
}

function heldOperator(sign: string, [left, right]: Vector[]): string {
  const size = shortest([left, right]);
  const common = ['float', 'uint'].find((each) => each === left.scalar || each === right.scalar) ?? 'int';
  const scalar = COMPARISON.test(sign) ? 'bool' : /<<|>>/.test(sign) ? left.scalar : common;
  const parameters = `${HELD}<${left.scalar}, ${left.size}> a, ${typeName(right)} b`;
  const value = `${firstOf('a.value', size)} ${sign} ${firstOf('b', size)}`;
  return `[ForceInline] ${typeName({ scalar, size })} operator${sign}(${parameters}) { return ${value}; }`;
}

/** Where the argument, the assigned value or the returned one starts that has `offset` outside all its brackets. */
function startOfValue(text: string, offset: number): number {
  const from = text.lastIndexOf(';', offset) + 1;
  const starts = [from];
  const marks = /[([{]|[)\]}]|,|\breturn\b|[=!]=|(?<![<>])[<>]=|=/g;
  for (const { index, 0: mark } of text.slice(from, offset).matchAll(marks)) {
    const after = from + index + mark.length;
    if ('([{'.includes(mark)) starts.push(after);
    else if (')]}'.includes(mark) && starts.length > 1) starts.pop();
    else if (!/.=/.test(mark)) starts[starts.length - 1] = after;
  }
  return starts.at(-1)!;
}

/** Puts the value that starts at `start` between two texts. */
function around(text: string, start: number, before: string, after: string): Repair[] {
  return [
    { offset: start, length: 0, text: before },
    { offset: scanTo(text, start, ',;'), length: 0, text: after },
  ];
}

/** Converts the value at `offset`, whose type is `given`. */
function convertValue(text: string, offset: number, wanted: string, given: string): Repair[] {
  const start = startOfValue(text, offset);
  const isEnum = /^[\w.]+$/.test(given) && new RegExp(`\\benum\\s+${given.split('.').at(-1)}\\b`).test(text);
  if (isEnum) return around(text, start, ` (${wanted})(int)(`, ')');
  const normalised = /^[us]norm (.*)/.exec(wanted)?.[1];
  if (normalised && normalised !== given) return around(text, start, ` (${normalised})(`, ')');
  const [to, from] = vectorsIn(`${wanted}, ${given}`);
  if (to && to.size < from.size) {
    const cast = /^\s*\(\s*\w+\s*\)(?=\s*[\w(])/.exec(text.slice(start, offset + 1));
    const toScalar = `extension ${to.scalar} { __init(${typeName(from)} v) { this = v.x; } }`;
    return cast && to.size === 1 ? [toScalar] : around(text, start, ' (', firstOf(')', to.size));
  }
  const [toSize, fromSize] = [wanted, given].map((type) => /^matrix<\w+,(\d),(\d)/.exec(type));
  if (!toSize || !fromSize) return (toSize ?? fromSize) && /\bmul\b/.test(text) ? [UNEVEN_PRODUCTS] : [];
  const fits = toSize[1] <= fromSize[1] && toSize[2] <= fromSize[2];
  return fits ? around(text, start, ` (${wanted})(`, ')') : [];
}

/** The repairs for one of Slang's messages, if it is about a conversion that HLSL makes by itself. */
export function conversionsFor(message: string, text: string, offset: number): Repair[] {
  const [, name = '', list = ''] =
    /^no overload for '(.*)' applicable to arguments of type \((.*)\)$/.exec(message) ?? [];
  const types = vectorsIn(list.replace(new RegExp(`${HELD}<(\\w+), `), 'vector<$1,'));
  if (list.startsWith(HELD) && types.length > 0) return [heldOperator(name, types)];
  const isUneven = new Set(types.map(({ size }) => size).filter((size) => size > 1)).size > 1;
  if (name === 'mul') return [UNEVEN_PRODUCTS];
  // An edit in a macro would change its other uses too.
  const lineStart = text.lastIndexOf('\n', offset) + 1;
  if (/^[ \t]*#/.test(text.slice(lineStart, offset)) || text[lineStart - 2] === '\\') return [];

  if (isUneven && BUILT_IN.test(name) && text[offset] === '(') return cutArguments(text, offset, types);
  if (isUneven && OPERATOR.test(name) && text.startsWith(name, offset)) return holdOperand(offset, name);
  const [, wanted, given] = /^expected an expression of type '(.*)', got '(.*)'$/.exec(message) ?? [];
  if (wanted) return convertValue(text, offset, wanted, given);
  const widened = /l-value.* cast from '(.*?)' to '(.*?)'/.exec(message)?.slice(1).join(', ');
  const [left, right] = widened ? vectorsIn(widened) : types;
  const assignment = ASSIGNMENT.exec(text.slice(offset, scanTo(text, offset, ',;')));
  return assignment && right && left.size < right.size
    ? around(text, offset + assignment.index + assignment[0].length, ' (', firstOf(')', left.size))
    : [];
}
