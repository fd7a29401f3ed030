import { findAttribute, type Syntax } from './syntax';

/** WebGPU's default `maxBindingsPerBindGroup`. */
const BINDINGS_A_GROUP = 1000;

/** Binding numbers of group 0 that the program leaves free, from the highest down. */
export function freeBindings(syntax: Syntax, count: number): number[] {
  const taken = new Set(
    syntax.declarations.flatMap((node) =>
      node.kind === 'gvar' && findAttribute(node, 'binding') && syntax.attributeValue(node, 'group') === 0
        ? syntax.attributeValue(node, 'binding')
        : [],
    ),
  );
  const numbers = Array.from({ length: BINDINGS_A_GROUP }, (_, index) => BINDINGS_A_GROUP - 1 - index);
  return numbers.filter((number) => !taken.has(number)).slice(0, count);
}
