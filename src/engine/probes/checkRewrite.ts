import {
  childElems,
  concretize,
  elemScalar,
  evalConstExpr,
  typeOfExpr,
  typeToString,
  type AbstractElem,
  type ComponentExpression,
  type ExpressionElem,
  type FunctionCallExpression,
  type GlobalVarElem,
  type Type,
} from 'wesl/core';
import { roundUp } from '../../core/numbers';
import { RECORDS } from '../device';
import { fieldName } from '../jobFields';
import { layoutOf } from '../program/layout';
import type { Insertion } from '../program/splice';
import type { Syntax } from '../program/syntax';
import { mayHaveEffects, noteInvocations, prelude, wholeOf } from './common';

/** A place in the linked text that is checked. */
export interface Site {
  kind: 'index' | 'texel' | 'store';
  /** What is indexed or stored to. */
  subject: string;
  signed: boolean;
  start: number;
  end: number;
}

/** Word 0 of the records is a clock. Each site then has a count, and from its first fault: the time, the entry point, the invocation and 4 details. */
export const SITE_WORDS = 10;

const FAULT = `
fn texelscope_fault(site: u32, details: vec4u) {
  let at = 1u + site * ${SITE_WORDS}u;
  if (atomicAdd(&${RECORDS}[at], 1u) == 0u) {
    ${[
      `atomicAdd(&${RECORDS}[0], 1u)`,
      'texelscope_entry',
      ...['x', 'y', 'z'].map((axis) => `texelscope_id.${axis}`),
      ...['x', 'y', 'z', 'w'].map((part) => `details.${part}`),
    ]
      .map((value, word) => `atomicStore(&${RECORDS}[at + ${word + 1}u], ${value});`)
      .join('\n    ')}
  }
}`;

/** Each hands back what it was given, so that the program does just what it did. */
const CHECKS = {
  index: (type: string) => `(value: ${type}, site: u32, size: u32) -> ${type} {
  if (u32(value) >= size) { texelscope_fault(site, vec4u(u32(value), size, 0u, 0u)); }`,
  texel: (type: string) => `(value: ${type}, site: u32, size: vec2u) -> ${type} {
  if (any(vec2u(value) >= size)) { texelscope_fault(site, vec4u(vec2u(value), size)); }`,
  // Tested on the bits, since a compiler may assume that no float is a NaN. A word may hold one f32 or two f16.
  store: (type: string, bits: string) => `(value: ${type}, site: u32, floatBits: u32) -> ${type} {
  let bits = ${bits};
  let single = select(vec4u(), bits, (bits & vec4u(0x7f800000u)) == vec4u(0x7f800000u));
  let low = select(vec4u(), bits << vec4u(16u), (bits & vec4u(0x7c00u)) == vec4u(0x7c00u));
  let halves = select(low, bits & vec4u(0xffff0000u), (bits & vec4u(0x7c000000u)) == vec4u(0x7c000000u));
  let found = select(single, halves, floatBits == 16u);
  let worst = max(max(found.x, found.y), max(found.z, found.w));
  if (floatBits != 0u && worst != 0u) { texelscope_fault(site, vec4u(worst, floatBits, 0u, 0u)); }`,
};

/** Passes every index, texel position and stored float through a function that records a fault. */
export function rewriteForCheck(syntax: Syntax): { sites: Site[]; insertions: Insertion[] } {
  const sites: Site[] = [];
  const insertions = noteInvocations(syntax);
  const helpers = new Map<string, string>();
  const settings = new Set<string>();
  const textOf = ({ start, end }: ExpressionElem) => syntax.code.slice(start, end);
  const typeOf = (node: ExpressionElem) => concretize(typeOfExpr(node, syntax.context));
  const fact = (name: string, variable: GlobalVarElem) => {
    const member = `${name}_${fieldName(variable.name.decl.ident.originalName)}`;
    settings.add(`${member}: u32`);
    return `texelscope.${member}`;
  };

  /** The text that goes before and after a checked value. */
  function call(
    kind: Site['kind'],
    type: Type,
    subject: ExpressionElem,
    at: ExpressionElem,
    limit: string,
  ): string[] {
    const typeName = typeToString(type);
    const name = `texelscope_${kind}_${typeName.replace(/\W/g, '')}`;
    helpers.set(name, `fn ${name}${CHECKS[kind](typeName, bitsOf(type))}\n  return value;\n}`);
    const signed = elemScalar(type)?.scalar === 'i32';
    sites.push({ kind, subject: textOf(subject), signed, start: at.start, end: at.end });
    return [` ${name}(`, `, ${sites.length - 1}u, ${limit})`];
  }

  function wrap({ start, end }: ExpressionElem, [before, after]: string[]): void {
    insertions.push({ offset: start, text: before });
    // An expression that ends where an outer one does must close first.
    insertions.unshift({ offset: end, text: after });
  }

  function storageOf(node: ExpressionElem): GlobalVarElem | undefined {
    const whole = wholeOf(node);
    if (whole) return storageOf(whole);
    const declared = node.kind === 'ref' ? syntax.globalFor(node.ident)?.declElem : undefined;
    return declared?.kind === 'gvar' && declared.template?.[0].name === 'storage' ? declared : undefined;
  }

  function lengthOf({ base, access }: ComponentExpression): string | undefined {
    const given = typeOf(base);
    const type = given.kind === 'ptr' ? given.elem : given;
    const fixed =
      type.kind === 'vector'
        ? type.size
        : type.kind === 'matrix'
          ? type.cols
          : type.kind === 'array' && type.count;
    if (fixed) return evalConstExpr(access, syntax.context) ? undefined : `${fixed}u`;
    if (type.kind !== 'array') return undefined;
    if (given.kind === 'ptr') return given.space === 'storage' ? `arrayLength(${textOf(base)})` : undefined;
    const variable = storageOf(base);
    if (!variable || base.kind !== 'ref') return variable && `arrayLength(&${textOf(base)})`;
    // A binding has room to spare, so arrayLength would let the first few faults pass.
    const { size, align } = layoutOf(syntax, type.elem);
    const stride = roundUp(size, align);
    return `(${fact('bytes', variable)} + ${stride - 1}u) / ${stride}u`;
  }

  /** The width of the floats that a value stored at `target` holds. */
  function floatBitsOf(target: ExpressionElem): string | undefined {
    const [type, variable] = [typeOf(target), storageOf(target)];
    if (!variable || (type.kind !== 'scalar' && type.kind !== 'vector')) return undefined;
    const scalar = elemScalar(type)!.scalar;
    return scalar === 'u32' ? fact('floatBits', variable) : scalar === 'i32' ? undefined : '32u';
  }

  function checkTexture({
    function: callee,
    arguments: [texture, position, value],
  }: FunctionCallExpression): void {
    const name = textOf(callee);
    if (name !== 'textureLoad' && name !== 'textureStore') return;
    wrap(
      position,
      call('texel', typeOf(position), texture, position, `textureDimensions(${textOf(texture)})`),
    );
    if (name === 'textureStore' && elemScalar(typeOf(value))?.scalar === 'f32')
      wrap(value, call('store', typeOf(value), texture, texture, '32u'));
  }

  function walk(node: AbstractElem, parent?: AbstractElem): void {
    if (node.kind === 'const' || node.kind === 'assert' || node.kind === 'type') return;
    if (node.kind === 'call-expression') checkTexture(node);
    const length =
      node.kind === 'component-expression' && typeOf(node.access).kind === 'scalar' && lengthOf(node);
    if (length) wrap(node.access, call('index', typeOf(node.access), node.base, node, length));
    if (node.kind === 'assign' && node.lhs.kind !== 'phony') {
      const { lhs, rhs } = node;
      const floatBits = floatBitsOf(lhs);
      const checked = () => call('store', typeOf(lhs), lhs, lhs, floatBits!);
      if (floatBits && node.op.value === '=') wrap(rhs, checked());
      else if (floatBits && parent?.kind === 'block' && !mayHaveEffects(textOf(lhs))) {
        // What `+=` and its kin store is read back.
        insertions.push({
          offset: syntax.after(';', rhs.end),
          text: ` _ =${checked().join(textOf(lhs))};`,
        });
      }
    }
    for (const child of childElems(node)) walk(child, node);
  }

  for (const node of syntax.declarations) if (node.kind === 'fn') walk(node.body);
  insertions.push({
    offset: syntax.code.length,
    text: [prelude([...settings]), FAULT, ...helpers.values()].join('\n'),
  });
  return { sites, insertions };
}

/** `value` as four words. */
function bitsOf(type: Type): string {
  const scalar = elemScalar(type)?.scalar === 'u32' ? 'u32' : 'f32';
  const parts = [0, 1, 2, 3].map((i) =>
    type.kind === 'vector' ? `value[${Math.min(i, type.size - 1)}]` : 'value',
  );
  return `vec4u(${parts.map((part) => `bitcast<u32>(${scalar}(${part}))`).join(', ')})`;
}
