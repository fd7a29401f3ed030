import type { AbstractElem } from 'wesl/core';
import { splice, type Insertion } from '../../program/splice';
import { computeFunctions } from '../../program/reflect';
import type { Syntax } from '../../program/syntax';
import { prelude, type Locate } from '../common';
import { groupSizeText } from '../dispatches';
import { Helpers } from '../edits';
import { KEEP_INDEX } from '../keptIndices';
import { declaredLength } from '../shapes';
import { chooseFunctions, type Choice } from './choose';
import { recorders, SETTINGS, type GroupVariable } from './records';
import { rewriteFunction } from './rewriteFunction';
import type { Site, Slot } from './sites';
import { isNameable, SiteTable } from './siteTable';
import { wordCount } from './values';

export interface Traced {
  sites: Site[];
  memory: GroupVariable[];
  /** The functions that can be stepped over, but not into. */
  leftOut: string[];
}

/** A larger uniform or private variable is not recorded on entry, since every word slows the build. */
const MOST_GLOBAL_WORDS = 64;

/**
 * Makes one entry point, and the functions that it calls, record each statement that they run.
 * Those functions are copied first, so that other entry points go on calling the plain ones and build quickly.
 */
export function rewriteForTrace(
  syntax: Syntax,
  locate: Locate,
  entryName: string,
  choice: Choice,
): Traced & { insertions: Insertion[] } {
  const entry = computeFunctions(syntax).find(({ name }) => name.ident.originalName === entryName)!;
  const reached = [...syntax.reachableFrom(entry)];
  const { traced, leftOut } = chooseFunctions(syntax, entry, choice);
  const helpers = new Helpers();
  const table = new SiteTable(syntax, locate, helpers);
  const memory = reached.flatMap((node): GroupVariable[] => {
    if (node.kind !== 'gvar' || node.template?.[0].name !== 'workgroup') return [];
    const { name, type } = table.variableFor(node.name.decl.ident);
    return [
      {
        name,
        type,
        length: type.kind === 'array' ? declaredLength(syntax, node.name.decl.ident) : undefined,
      },
    ];
  });
  const globals = reached.flatMap((node) => globalSlots(table, node));
  const plan = { syntax, table, helpers, entry, traced, globals, hasMemory: memory.length > 0 };

  const insertions = rewriteFunction(entry, plan);
  const copies = [...traced]
    .filter((fn) => fn !== entry)
    .map((fn) => {
      const added = rewriteFunction(fn, plan).map(({ offset, text }) => ({
        offset: offset - fn.start,
        text,
      }));
      return splice({ code: syntax.code.slice(fn.start, fn.end), locate: () => locate(fn) }, added).code;
    });
  const text = [
    prelude(syntax, SETTINGS, 'u32'),
    KEEP_INDEX,
    recorders(memory, groupSizeText(syntax, entry)),
    helpers.text(),
    ...copies,
  ];
  insertions.push({ offset: syntax.code.length, text: text.join('\n') });
  return { sites: table.sites, memory, leftOut, insertions };
}

/** A constant, an override, a uniform or a private variable, as it is when the invocation starts. */
function globalSlots(table: SiteTable, node: AbstractElem): Slot[] {
  if (node.kind !== 'gvar' && node.kind !== 'override' && node.kind !== 'const') return [];
  const { ident } = node.name.decl;
  const { scope, type } = table.variableFor(ident);
  if (scope === 'shared' || !isNameable(type)) return [];
  const isZeroed = node.kind === 'gvar' && node.template?.[0].name === 'private' && !node.init;
  const slot = table.slotFor(ident, isZeroed ? 'zeros' : node.kind === 'override' ? undefined : node.init);
  return slot.known || (node.kind !== 'const' && wordCount(type) <= MOST_GLOBAL_WORDS) ? [slot] : [];
}
