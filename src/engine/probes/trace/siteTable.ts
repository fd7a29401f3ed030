import {
  concretize,
  convertValue,
  evalConstExpr,
  typeOfDecl,
  typeToString,
  type AbstractElem,
  type DeclIdent,
  type ExpressionElem,
  type FnElem,
  type Type,
} from 'wesl/core';
import type { Span } from '../../../core/syntaxTree';
import { BOUNDED_HELPER } from '../../program/loopBudget';
import type { Syntax } from '../../program/syntax';
import type { Locate } from '../common';
import type { Helpers } from '../edits';
import type { KeptIndices } from '../keptIndices';
import { dynamicIndices, isLoop, referenceOf } from '../references';
import { putValue } from './records';
import type { Site, Slot, Target, Variable } from './sites';
import { constantWords, wordCount } from './values';

/** A site as the rewrite first describes it. */
export interface Draft extends Partial<
  Pick<Site, 'word' | 'targets' | 'slots' | 'endsStatement' | 'startsTurn'>
> {
  kind: Site['kind'];
  at: Span;
  /** What holds it, from the innermost outwards. */
  ancestors: AbstractElem[];
  /** WGSL for a texel's coordinates. */
  coordinates?: string[];
}

/** Numbers the sites of a trace, and writes the WGSL that records each. */
export class SiteTable {
  readonly sites: Site[] = [];
  private readonly variables = new Map<DeclIdent, Variable>();

  constructor(
    private readonly syntax: Syntax,
    private readonly locate: Locate,
    private readonly helpers: Helpers,
  ) {}

  variableFor(decl: DeclIdent): Variable {
    if (!this.variables.has(decl)) {
      const { originalName: name, isGlobal, declElem } = decl;
      const type = concretize(typeOfDecl(decl, this.syntax.context));
      const isShared =
        declElem?.kind === 'gvar' &&
        !['private', 'uniform', 'immediate'].includes(declElem.template?.[0].name ?? '');
      this.variables.set(decl, { name, type, scope: isShared ? 'shared' : isGlobal ? 'global' : 'local' });
    }
    return this.variables.get(decl)!;
  }

  /** The value that a name is declared with. It needs no record if it is `constant`, or a variable's first zeros. */
  slotFor(decl: DeclIdent, constant?: ExpressionElem | 'zeros'): Slot {
    const variable = this.variableFor(decl);
    const { type } = variable;
    if (constant === 'zeros') return { type, variable, known: new Uint32Array(wordCount(type)) };
    const value = constant && evalConstExpr(constant, this.syntax.context);
    if (!value) return { type, variable };
    return { type, variable, known: Uint32Array.from(constantWords(convertValue(value, type) ?? value)) };
  }

  targetFor(node: ExpressionElem, pointer?: DeclIdent): Target {
    const { root, steps } = referenceOf(this.syntax, node)!;
    return { root: this.variableFor(root), steps, pointer: pointer && this.variableFor(pointer) };
  }

  /** A call that gives a u32 and records the site. `values` has the WGSL for each slot that is not known. */
  mark(fn: FnElem, kept: KeptIndices, draft: Draft, values: string[] = []): string {
    const types = (draft.slots ?? []).filter(({ known }) => !known).map(({ type }) => type);
    const parts = types.flatMap((type, index) => nameableParts(type, values[index]));
    const words = this.add(fn, kept, draft);
    const name = this.recorder(
      words.length,
      parts.map(([type]) => type),
      false,
    );
    return `${name}(${[...parts.map(([, value]) => value), ...words].join(', ')})`;
  }

  /** What to put around a value so that the site is recorded with it. */
  around(fn: FnElem, kept: KeptIndices, draft: Draft & { slots: [Slot] }): [string, string] {
    const words = this.add(fn, kept, draft);
    return [`${this.recorder(words.length, [draft.slots[0].type], true)}(`, `, ${words.join(', ')})`];
  }

  /** Gives the WGSL for the words that come before the values. A site's number is never 0, which ends a slice. */
  private add(fn: FnElem, kept: KeptIndices, draft: Draft): string[] {
    const { kind, at, ancestors, word = '', targets = [], slots = [], coordinates = [] } = draft;
    const indices = [
      ...targets.flatMap(dynamicIndices).map(({ access }) => kept.keep(access)),
      ...coordinates,
    ];
    const valueWords = slots.reduce((sum, { type, known }) => sum + (known ? 0 : wordCount(type)), 0);
    const loops = ancestors.filter(isLoop).filter((loop) => !isInInit(loop, at));
    const number = this.sites.length + 1;
    this.sites.push({
      number,
      kind,
      place: this.locate(at),
      fn: fn.name.ident.originalName,
      word,
      targets,
      coordinates: coordinates.length,
      slots,
      words: 1 + indices.length + valueWords,
      endsStatement: draft.endsStatement ?? true,
      loops: loops.map(({ start }) => start).toReversed(),
      startsTurn: draft.startsTurn ?? false,
      visible: declaredBefore(fn, at, ancestors).map((decl) => this.variableFor(decl)),
    });
    return [`${number}u`, ...indices];
  }

  private recorder(wordsBefore: number, types: Type[], handsBack: boolean): string {
    const words = Array.from({ length: wordsBefore }, (_, index) => `texelscope_word${index}`);
    const values = types.map((_, index) => `texelscope_value${index}`);
    const parameters = [
      ...types.map((type, index) => `${values[index]}: ${typeToString(type)}`),
      ...words.map((word) => `${word}: u32`),
    ];
    const body = [
      ...words.map((word) => `texelscope_put(${word});`),
      ...types.map((type, index) => putValue(type, values[index])),
      `return ${handsBack ? values[0] : '0u'};`,
    ];
    const result = handsBack ? typeToString(types[0]) : 'u32';
    return this.helpers.add(BOUNDED_HELPER, `(${parameters.join(', ')}) -> ${result} { ${body.join(' ')} }`);
  }
}

/** The results of `frexp`, `modf` and compare-exchange have types that WGSL gives no name, so they go member by member. */
export function isNameable(type: Type): boolean {
  if (type.kind === 'array') return isNameable(type.elem);
  return type.kind === 'struct' ? Boolean(type.structElem) : type.kind !== 'unknown';
}

function nameableParts(type: Type, value: string): [Type, string][] {
  if (type.kind !== 'struct' || isNameable(type)) return [[type, value]];
  return type.members.map((member) => [member.type, `${value}.${member.name}`]);
}

function isInInit(loop: AbstractElem, at: Span): boolean {
  return (
    loop.kind === 'for' && loop.init !== undefined && loop.init.start <= at.start && at.start < loop.init.end
  );
}

function declaredBefore(fn: FnElem, at: Span, ancestors: AbstractElem[]): DeclIdent[] {
  const statements = ancestors
    .toReversed()
    .flatMap((node): AbstractElem[] =>
      node.kind === 'block' ? node.body : node.kind === 'for' && node.init ? [node.init] : [],
    );
  const declarations = statements.flatMap((node) =>
    (node.kind === 'let' || node.kind === 'var' || node.kind === 'const') && node.end <= at.start ? node : [],
  );
  return [...fn.params, ...declarations].map(({ name }) => name.decl.ident);
}
