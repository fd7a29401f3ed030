import {
  elemScalar,
  typeToString,
  u32Type,
  vecType,
  type ComponentExpression,
  type ExpressionElem,
  type FnElem,
  type FunctionCallExpression,
  type Type,
} from 'wesl/core';
import { InputError } from '../../../core/errors';
import type { Place } from '../../../core/problems';
import { pathTo, type Span } from '../../../core/syntaxTree';
import { BOUNDED_HELPER } from '../../program/loopBudget';
import { isEntryPoint } from '../../program/reflect';
import type { Insertion } from '../../program/splice';
import type { Syntax } from '../../program/syntax';
import { builtInValues, prelude, type Locate } from '../common';
import { groupSizeText } from '../dispatches';
import { Edits, Helpers } from '../edits';
import { KEEP_INDEX, KeptIndices } from '../keptIndices';
import {
  BARRIERS,
  builtInOf,
  calleeOf,
  innerOf,
  pointee,
  referenceOf,
  textOf,
  typeOf,
  visitRunning,
  type Reference,
} from '../references';
import {
  asWord,
  forEachScalar,
  lastOffsetIn,
  lengthOf,
  scalarsIn,
  shapeOf,
  storedTexelType,
  type Shape,
} from '../shapes';
import { changes, SharedMemory, SPACES, type Access, type AccessKind, type Space } from './accesses';
import { addressParameter, Addresses, outsideVectors, spell, TEXEL_BYTES, type Axis } from './addresses';
import { atomicUseOf, type AtomicUse } from './atomics';
import { MOST_LOGGED_SITES, MOST_VARIABLES, recorders, SETTINGS } from './records';

/** A place where a value is tested as the program runs. */
export interface Check {
  kind: 'index' | 'z' | 'layer' | 'level' | 'texel' | 'end' | 'float';
  place: Place;
  /** What is indexed or stored to. */
  subject: string;
  signed?: boolean;
  /** Of a stored float: the variables that it may go to. */
  storedIn?: string;
}

/** A place whose accesses to shared memory are logged. */
export interface Site {
  kind: AccessKind;
  place: Place;
  /** The function that it is in. */
  fn: string;
  /** Where each branch of an `if` that holds it starts. */
  branches: number[];
  bytes: number;
  /** It names some of a vector's components. */
  partial: boolean;
  atomic?: AtomicUse;
}

export interface Variable {
  name: string;
  space: Space;
  shape: Shape;
  place: Place;
  hasAtomics: boolean;
}

export interface Instrumented {
  checks: Check[];
  sites: Site[];
  /** By id, less 1. */
  variables: Variable[];
  /** The barriers that the program calls. */
  barriers: Set<string>;
}

/** With `writes`, nothing is checked and only changes to buffers and textures are logged, which builds much faster. */
export type Scope = 'everything' | 'writes';

/** Tests every index and every stored float, and logs the accesses to shared memory that could race. */
export function rewriteForInspection(
  syntax: Syntax,
  locate: Locate,
  scope: Scope,
): Instrumented & { insertions: Insertion[] } {
  const memory = new SharedMemory(syntax);
  const [edits, helpers] = [new Edits(), new Helpers()];
  const addresses = new Addresses(syntax, memory, helpers);
  const checks: Check[] = [];
  const sites: Site[] = [];
  const barriers = new Set<string>();
  const checking = scope === 'everything';
  const isShared = (reference?: Reference): reference is Reference =>
    reference !== undefined && memory.variablesBehind(reference.root).length > 0;
  const isSigned = (node: ExpressionElem) => elemScalar(typeOf(syntax, node))?.scalar === 'i32';
  /** Indices in a pointer that a `let` holds. They do no harm until the pointer is used, so they are tested then. */
  const deferred = new Set<ComponentExpression>();

  function addCheck(kind: Check['kind'], at: Span, subject: Span, signed = false): string {
    return `${checks.push({ kind, place: locate(at), subject: textOf(syntax, subject), signed }) - 1}u`;
  }

  function checkIndex(node: ComponentExpression, inPointer: boolean): void {
    const reference = referenceOf(syntax, node);
    const fixed = lengthOf(pointee(typeOf(syntax, node.base)));
    const length = isShared(reference)
      ? addresses.lengthAt(reference, reference.steps.at(-1)!)
      : fixed && `${fixed}u`;
    const isConstant = syntax.constantValue(node.access) !== undefined;
    if (!length || (fixed && isConstant)) return;
    if (inPointer && !isConstant && isShared(reference)) return void deferred.add(node);
    const check = addCheck('index', node, node.base, isSigned(node.access));
    edits.wrapUse(node.access, 'texelscope_checkIndex(texelscope_u1(', `), ${check}, ${length})`);
  }

  function deferredChecks(reference: Reference, use: Span, kept: KeptIndices): string[] {
    return reference.steps.flatMap((step) => {
      if (!('dynamic' in step) || !deferred.has(step.dynamic)) return [];
      const { base, access } = step.dynamic;
      const check = addCheck('index', use, base, isSigned(access));
      return `texelscope_checkIndex(${kept.keep(access)}, ${check}, ${addresses.lengthAt(reference, step)})`;
    });
  }

  function texelChecks({ target }: Access, position: ExpressionElem, axes: Axis[]): string[] {
    const signed = isSigned(position);
    const [x, y = { value: '0u', size: '1u' }] = axes.filter(({ name }) => name === 'x' || name === 'y');
    const texel = addCheck('texel', position, target, signed);
    const others = axes.flatMap(({ name, value, size }) =>
      name === 'x' || name === 'y'
        ? []
        : `texelscope_checkIndex(${value}, ${addCheck(name, position, target, signed)}, ${size})`,
    );
    return [...others, `texelscope_checkTexel(${texel}, ${x.value}, ${y.value}, ${x.size}, ${y.size})`];
  }

  /** What to put around a stored value to test its floats. `floatBits` is the width of those that a u32 stands for. */
  function floatCheck({ target, variables }: Access, type: Type, floatBits: string): string[] {
    const kinds = scalarsIn(type);
    const hasFloats = kinds.has('f32') || kinds.has('f16');
    if (!checking || !(hasFloats || (kinds.has('u32') && floatBits !== '0u'))) return ['', ''];
    const tests = forEachScalar(type, 'value', (scalar, kind) =>
      (hasFloats ? kind === 'f32' || kind === 'f16' : kind === 'u32')
        ? `found = texelscope_notFinite(${asWord(scalar, kind)}, floatBits, found);`
        : '',
    );
    const name = helpers.add(
      BOUNDED_HELPER,
      `(value: ${typeToString(type)}, site: u32, floatBits: u32) -> ${typeToString(type)} {
  var found = 0u; ${tests}
  _ = texelscope_check(site, found != 0u, vec4u(found, floatBits, 0u, 0u));
  return value;
}`,
    );
    const check = addCheck('float', target, target);
    checks.at(-1)!.storedIn = variables.map((each) => each.name).join();
    return [`${name}(`, `, ${check}, ${hasFloats ? '32u' : floatBits})`];
  }

  function log(access: Access, address: string, bytes: number): string[] {
    const { kind, target, reference, variables, by } = access;
    const [{ space }] = variables;
    // `workgroupUniformLoad` has a barrier on each side.
    const isSafe = by?.kind === 'call-expression' && BARRIERS.includes(builtInOf(syntax, by));
    const wanted = checking
      ? !isSafe && memory.mayConflict(access)
      : changes(access) && space !== 'workgroup';
    if (!wanted) return [];
    const partial = outsideVectors(reference).length < reference.steps.length;
    const site =
      sites.push({
        kind,
        place: locate(target),
        fn: access.fn.name.ident.originalName,
        branches: pathTo(access.fn, target.start, target.end).flatMap((node, at, path) =>
          node.kind === 'block' && path[at + 1]?.kind === 'if' ? [node.start] : [],
        ),
        bytes,
        partial,
        atomic: atomicUseOf(syntax, access, memory),
      }) - 1;
    return [`texelscope_log(${site}u, ${SPACES.indexOf(space)}u, ${address})`];
  }

  function rewriteTexelAccess(access: Access, call: FunctionCallExpression, kept: KeptIndices): void {
    const { reference } = access;
    if (reference.type.kind !== 'texture') return;
    const axes = addresses.axesOf(call, reference.type, kept);
    const effects = [
      ...(checking ? texelChecks(access, call.arguments[1], axes) : []),
      ...log(access, spell(addresses.ofTexel(reference, axes)), TEXEL_BYTES),
    ];
    if (access.kind === 'read') return edits.wrap(call, ...helpers.followedBy(typeOf(syntax, call), effects));
    const type = storedTexelType(reference.type);
    const value = call.arguments.at(-1)!;
    edits.wrapUse(value, ...helpers.followedBy(type, effects));
    const [before, after] = floatCheck(access, type, '0u');
    edits.wrapUse(value, before, after);
  }

  function rewriteMemoryAccess(access: Access, kept: KeptIndices): void {
    const { kind, reference, target, by, variables } = access;
    const steps = outsideVectors(reference);
    const shape = shapeOf(syntax, reference.steps[steps.length]?.whole ?? reference.type);
    const isStorage = variables[0].space === 'storage';
    const address = () => addresses.of(reference, kept);
    // An index into an array with no length is tested against the field's end already.
    const needsEnd =
      checking && isStorage && !steps.some(({ whole }) => whole.kind === 'array' && !whole.count);
    const effects = [
      ...deferredChecks(reference, target, kept),
      ...(needsEnd
        ? [
            `texelscope_checkEnd(${addCheck('end', target, target)}, ${spell(address())}, ${lastOffsetIn(shape)}u)`,
          ]
        : []),
      ...log(access, spell(address()), shape.size),
    ];
    const type = reference.type.kind === 'atomic' ? reference.type.elem : reference.type;
    // A store happens after its value is worked out, which may take it past a barrier. So the effects follow the value.
    const [before, after] = helpers.followedBy(type, effects);
    if (!by || !changes({ kind })) edits.wrap(by ?? target, before, after);
    else if (by.kind === 'call-expression') edits.wrapUse(by.arguments.at(-1)!, before, after);
    else {
      const [open, close] = isStorage ? floatCheck(access, type, address().floatBits) : ['', ''];
      kept.wrapStored(by, before + open, close + after);
    }
  }

  function rewriteCall(call: FunctionCallExpression, kept: KeptIndices): void {
    const name = builtInOf(syntax, call);
    if (BARRIERS.includes(name)) {
      barriers.add(name);
      const passed = `texelscope_barrier(${SPACES.findIndex((space) => name.startsWith(space))}u)`;
      helpers.followBarrier(syntax, edits, call, [passed]);
    }
    calleeOf(syntax, call)?.params.forEach((parameter, index) => {
      if (memory.variablesBehind(parameter.name.decl.ident).length === 0) return;
      const argument = call.arguments[index];
      const reference = referenceOf(syntax, argument)!;
      const tests = deferredChecks(reference, argument, kept);
      const [before, after] = helpers.followedBy(vecType(4, u32Type), tests);
      edits.insert(argument.end, `, ${before}${spell(addresses.of(reference, kept))}${after}`);
    });
  }

  function rewriteFunction(fn: FnElem): void {
    const kept = new KeptIndices(syntax, edits, fn);
    if (isEntryPoint(fn)) {
      const given = builtInValues(syntax, fn, ['workgroup_id', 'num_workgroups', 'local_invocation_index']);
      const size = helpers.getter(vecType(3, u32Type), groupSizeText(syntax, fn));
      edits.insert(given.parameters.offset, given.parameters.text);
      edits.insert(
        syntax.after('{', fn.body.start),
        ` texelscope_begin(${given.values.join(', ')}, ${size}());`,
      );
    }
    for (const { name, end } of fn.params)
      if (memory.variablesBehind(name.decl.ident).length > 0)
        edits.insert(end, `, ${addressParameter(name.decl.ident)}: vec4u`);
    visitRunning(fn.body, (node, ancestors) => {
      if (node.kind === 'call-expression') rewriteCall(node, kept);
      if (node.kind !== 'component-expression' || !checking) return;
      const chain = [node, ...ancestors] as ExpressionElem[];
      const user = chain.findIndex((each, depth) => depth > 0 && innerOf(each) !== chain[depth - 1]);
      checkIndex(node, ancestors[user - 1].kind === 'let' && typeOf(syntax, chain[user - 1]).kind === 'ptr');
    });
    for (const access of memory.accesses.filter((each) => each.fn === fn && (checking || changes(each)))) {
      if (access.variables[0].space !== 'texture') rewriteMemoryAccess(access, kept);
      else if (access.by?.kind === 'call-expression') rewriteTexelAccess(access, access.by, kept);
    }
  }

  memory.functions.forEach(rewriteFunction);
  if (sites.length > MOST_LOGGED_SITES || memory.variables.length > MOST_VARIABLES)
    throw new InputError(
      `A program can be inspected if it has up to ${MOST_VARIABLES} variables, used in up to ${MOST_LOGGED_SITES} places`,
    );
  const added = [
    prelude(syntax, [...SETTINGS, ...addresses.settings]),
    KEEP_INDEX,
    recorders(checks.length),
    helpers.text(),
  ];
  edits.insert(syntax.code.length, added.join('\n'));
  const variables = memory.variables.map(({ name, space, type, decl }) => ({
    name,
    space,
    shape: shapeOf(syntax, type),
    place: locate(decl.declElem!),
    hasAtomics: scalarsIn(type).has('atomic'),
  }));
  return { checks, sites, variables, barriers, insertions: edits.insertions() };
}
