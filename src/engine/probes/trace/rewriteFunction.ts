import {
  boolType,
  resolveTypeRef,
  type AbstractElem,
  type ConstElem,
  type ExpressionElem,
  type FnElem,
  type FunctionCallExpression,
  type LetElem,
  type Type,
  type VarElem,
} from 'wesl/core';
import type { Span } from '../../../core/syntaxTree';
import type { Insertion } from '../../program/splice';
import type { Syntax } from '../../program/syntax';
import { builtInValues } from '../common';
import { Edits, type Helpers } from '../edits';
import { KeptIndices } from '../keptIndices';
import {
  BARRIERS,
  builtInOf,
  calleeOf,
  isHandle,
  isLoop,
  isStore,
  pointee,
  targetOf,
  typeOf,
  visitRunning,
  type Store,
} from '../references';
import { storedTexelType } from '../shapes';
import { COPY_MEMORY } from './records';
import type { Slot } from './sites';
import { isNameable, type Draft, type SiteTable } from './siteTable';

export interface Plan {
  syntax: Syntax;
  table: SiteTable;
  helpers: Helpers;
  entry: FnElem;
  traced: Set<FnElem>;
  /** Recorded when the entry point starts. */
  globals: Slot[];
  hasMemory: boolean;
}

/** Starts the name of a function's traced copy. */
const TRACED = 'texelscope_traced_';

/** Makes each statement of a function record itself. Values are wrapped where they stand, so each is worked out once. */
export function rewriteFunction(
  fn: FnElem,
  { syntax, table, helpers, entry, traced, globals, hasMemory }: Plan,
): Insertion[] {
  const edits = new Edits();
  const kept = new KeptIndices(syntax, edits, fn);
  const mark = (draft: Draft, values?: string[]) => table.mark(fn, kept, draft, values);
  const around = (draft: Draft, slot: Slot) => table.around(fn, kept, { ...draft, slots: [slot] });
  const wrap = (value: ExpressionElem, draft: Draft, type: Type) =>
    edits.wrapUse(value, ...around(draft, { type }));

  /** Adds a statement beside one. In a loop's header there is no room for it, so it goes before the loop. */
  function markBeside(side: 'before' | 'after', draft: Draft, values?: string[]): void {
    const {
      at,
      ancestors: [parent],
    } = draft;
    if (parent.kind === 'for' && values?.length) return;
    const offset =
      parent.kind === 'for' ? parent.start : side === 'before' ? at.start : syntax.after(';', at.end - 1);
    edits.insert(offset, ` _ = ${mark(draft, values)}; `);
  }

  function enter(): void {
    const start = syntax.after('{', fn.body.start);
    if (fn === entry) {
      const given = builtInValues(syntax, fn, [
        'global_invocation_id',
        'num_workgroups',
        'local_invocation_index',
      ]);
      edits.insert(given.parameters.offset, given.parameters.text);
      edits.insert(start, ` texelscope_begin(${given.values.join(', ')});`);
    } else {
      edits.insert(fn.name.start, TRACED);
      // The argument for this is the call that records the caller's step, after the other arguments.
      const last = fn.params.at(-1);
      edits.insert(last?.end ?? syntax.after('(', fn.name.end), `${last ? ', ' : ''}texelscope_called: u32`);
    }
    const parameters = fn.params
      .map(({ name }) => table.slotFor(name.decl.ident))
      .filter(({ type }) => !isHandle(type));
    const slots = [...parameters, ...(fn === entry ? globals : [])];
    const values = slots
      .filter(({ known }) => !known)
      .map(({ variable, type }) =>
        variable!.scope === 'local' ? variable!.name : `${helpers.getter(type, variable!.name)}()`,
      );
    edits.insert(start, ` _ = ${mark({ kind: 'enter', at: fn.name, ancestors: [], slots }, values)};`);
  }

  function declare(node: LetElem | VarElem | ConstElem, ancestors: AbstractElem[]): void {
    const { ident } = node.name.decl;
    const { name, type } = table.variableFor(ident);
    const draft: Draft = { kind: 'declare', at: node, ancestors };
    if (isHandle(type))
      return markBeside('after', { ...draft, targets: [table.targetFor(node.init!, ident)] }, [name]);
    const slot = table.slotFor(ident, node.kind === 'const' ? node.init : node.init ? undefined : 'zeros');
    if (slot.known) markBeside('after', { ...draft, slots: [slot] });
    else if (node.kind !== 'const' && isNameable(type)) edits.wrapUse(node.init!, ...around(draft, slot));
    else
      markBeside('after', { ...draft, slots: isNameable(type) || type.kind === 'struct' ? [slot] : [] }, [
        name,
      ]);
  }

  function store(node: Store, ancestors: AbstractElem[]): void {
    const target = targetOf(node);
    const type = target && typeOf(syntax, target);
    if (!type || !isNameable(type)) return markBeside('after', { kind: 'other', at: node, ancestors });
    kept.wrapStored(
      node,
      ...around({ kind: 'assign', at: node, ancestors, targets: [table.targetFor(target)] }, { type }),
    );
  }

  function storeTexel([texture, position, ...rest]: ExpressionElem[], draft: Draft): void {
    const type = typeOf(syntax, texture);
    const axes = type.kind === 'texture' ? Number(/(\d)d/.exec(type.name)![1]) : 0;
    const at = kept.keep(position, axes);
    const coordinates = axes === 1 ? [at] : ['x', 'y', 'z'].slice(0, axes).map((axis) => `${at}.${axis}`);
    if (rest.length > 1) coordinates.push(kept.keep(rest[0]));
    wrap(rest.at(-1)!, { ...draft, targets: [table.targetFor(texture)], coordinates }, storedTexelType(type));
  }

  function call(node: FunctionCallExpression, ancestors: AbstractElem[]): void {
    const [callee, builtIn] = [calleeOf(syntax, node), builtInOf(syntax, node)];
    const [first, last] = [node.arguments[0], node.arguments.at(-1)];
    const endsStatement = ancestors[0].kind === 'call';
    const draft = { at: node, ancestors, word: callee?.name.ident.originalName ?? builtIn, endsStatement };
    if (callee && traced.has(callee)) {
      const targets = callee.params.flatMap(({ name }, index) =>
        isHandle(table.variableFor(name.decl.ident).type)
          ? table.targetFor(node.arguments[index], name.decl.ident)
          : [],
      );
      edits.wrap(node.function, TRACED, '');
      edits.insert(
        last?.end ?? node.end - 1,
        `${last ? ', ' : ''}${mark({ ...draft, kind: 'call', targets })}`,
      );
    } else if (BARRIERS.includes(builtIn)) {
      const effects = [mark({ ...draft, kind: 'barrier' })];
      if (builtIn.startsWith('workgroup') && hasMemory) effects.push(`${COPY_MEMORY}()`);
      helpers.followBarrier(syntax, edits, node, effects);
    } else if (builtIn === 'textureStore') storeTexel(node.arguments, { ...draft, kind: 'assign' });
    else if (builtIn.startsWith('atomic') && last !== first) {
      const atomic = pointee(typeOf(syntax, first));
      if (atomic.kind === 'atomic')
        wrap(last!, { ...draft, kind: 'atomic', targets: [table.targetFor(first)] }, atomic.elem);
    } else if (endsStatement) markBeside('after', { ...draft, kind: 'other', ancestors: ancestors.slice(1) });
  }

  function branch(node: AbstractElem & Span, condition: ExpressionElem, ancestors: AbstractElem[]): void {
    const isSwitch = node.kind === 'switch';
    // A literal selector takes its type from the cases, which wrapping would prevent.
    if (isSwitch && syntax.constantValue(condition) !== undefined)
      return markBeside('before', { kind: 'other', at: node, ancestors, word: 'switch' });
    const word = node.kind === 'break' ? 'break if' : node.kind;
    const draft: Draft = {
      kind: 'branch',
      at: condition,
      ancestors: [node, ...ancestors],
      word,
      startsTurn: isLoop(node),
    };
    wrap(condition, draft, isSwitch ? typeOf(syntax, condition) : boolType);
  }

  enter();
  visitRunning(fn.body, (node, ancestors) => {
    if (node.kind === 'let' || node.kind === 'var' || node.kind === 'const') declare(node, ancestors);
    else if (node.kind === 'call-expression') call(node, ancestors);
    else if (isStore(node)) store(node, ancestors);
    else if (node.kind === 'return') {
      const draft: Draft = { kind: 'return', at: node, ancestors, word: 'return' };
      if (node.value) wrap(node.value, draft, resolveTypeRef(fn.returnType!, syntax.context));
      else markBeside('before', draft);
    } else if (node.kind === 'switch') branch(node, node.selector, ancestors);
    else if ('condition' in node && node.condition) branch(node, node.condition, ancestors);
    else if (node.kind === 'break' || node.kind === 'continue')
      markBeside('before', { kind: 'other', at: node, ancestors, word: node.kind });
    else if (isLoop(node)) {
      const at = { start: node.start, end: node.start + node.kind.length };
      const turn = mark({
        kind: 'other',
        at,
        ancestors: [node, ...ancestors],
        word: node.kind,
        startsTurn: true,
      });
      edits.insert(syntax.after('{', node.body.start), ` _ = ${turn};`);
    }
  });
  const end = { start: fn.body.end - 1, end: fn.body.end };
  if (!fn.returnType && fn.body.body.at(-1)?.kind !== 'return')
    markBeside('before', { kind: 'return', at: end, ancestors: [fn.body] });
  return edits.insertions();
}
