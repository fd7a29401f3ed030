import { parseArrayDirective, type ArrayDirective } from '../../core/arrayDirective';
import { checkedDirectiveLines, malformed, type DirectiveLine } from '../../core/directiveLines';
import { parseExpression, type Expression } from '../../core/expression';
import type { Lab } from '../../core/lab';
import { limits } from '../../core/limits';
import type { ParamTable } from '../../core/params';
import { errorAt, type Place } from '../../core/problems';
import { own } from '../../core/records';
import { checkSourceLengths } from '../../core/sources';
import { controlFor, membersOf } from './controls';
import { INPUT_KINDS } from './inputKinds';
import { clockParams, pointerParam, sizeParams } from './suppliedParams';

/** What a program's text says about the lab around it. */
export interface Declarations {
  /** Each input's kind. */
  inputs: Record<string, string>;
  outputs: ArrayDirective[];
  /** Those of its `let` lines, and of its `const` lines, that an output's size may name. */
  names: Map<string, () => Expression>;
  params: ParamTable;
  /** A buffer carries over from one frame to the next. */
  keeps?: boolean;
  /** The first thing that could not be read. */
  fault?: unknown;
}

/** The names that the lab or the engine supplies, so that they become no control. */
const SUPPLIED =
  /^(width|height|size|resolution|frame|time|pointer|round|(want|has|bytes|floatBits)_.*|.*_(width|height|channels|length))$/;

/** In a fork, `origin` supplies names that only a run can list, so only annotated members become controls. */
export function readDeclarations(main: string, files: Record<string, string>, origin?: Lab): Declarations {
  const declared: Declarations = { inputs: {}, outputs: [], names: new Map(), params: {} };
  const tolerate = <T>(read: () => T): T | undefined => {
    try {
      return read();
    } catch (error) {
      declared.fault ??= error;
      return undefined;
    }
  };
  tolerate(() => checkSourceLengths(files));
  if (declared.fault) return declared;

  const lines = tolerate(() => checkedDirectiveLines(main, files[main])) ?? [];
  for (const [, name, value] of files[main].matchAll(/^const\s+(\w+)\s*(?::[\w\s<>]*)?=([^;]+);?/gm))
    declared.names.set(name, () => parseExpression(value, lines[0].place));
  for (const line of lines) tolerate(() => readLine(line, declared, origin));

  const scheduled = new Set(lines.flatMap(({ words }) => words.match(/(?<=\b(?:let|for) )\w+/g) ?? []));
  const members = Object.entries(files).flatMap(
    ([file, text]) => tolerate(() => membersOf(file, text)) ?? [],
  );
  const controls = members.filter(
    ({ name, annotation }) =>
      !scheduled.has(name) &&
      (origin ? annotation && !Object.hasOwn(origin.params, name) : !SUPPLIED.test(name)),
  );
  const distinct = [...new Map(controls.map((member) => [member.name, member])).values()];
  for (const member of distinct.slice(0, limits.declarations + 1)) {
    tolerate(() => {
      checkRoom('control', member.name, Object.keys(declared.params), member.place());
      declared.params[member.name] = controlFor(member);
    });
  }

  const uses = (name: string) =>
    members.some((member) => member.name === name) && !own(origin?.params ?? {}, name);
  const keeps = (declared.keeps = lines.some(({ keyword }) => keyword === 'keep'));
  if (keeps || uses('time') || uses('frame')) Object.assign(declared.params, clockParams(keeps));
  if (uses('pointer')) declared.params.pointer = pointerParam;
  if (!origin && Object.values(declared.inputs).every((kind) => kind === 'bytes'))
    Object.assign(declared.params, sizeParams);
  return declared;
}

/** Refuses one more of a kind than there is room for, and a name that cannot be bound or looked up. */
function checkRoom(kind: string, name: string, others: string[], place: Place): void {
  if (others.length >= limits.declarations)
    throw errorAt(place, `There can be ${limits.declarations} ${kind}s`);
  if (name === '' || name in Object.prototype)
    throw errorAt(place, `"${name}" cannot be the name of this ${kind}`);
}

function readLine({ words, keyword, place }: DirectiveLine, declared: Declarations, origin?: Lab): void {
  const [, name, rest] = /^\w+ (\w+) ?[:=] ?(.+)$/.exec(words) ?? [];
  if (keyword === 'lab' && !origin)
    throw errorAt(place, `There is no lab "${words.slice('lab '.length)}" to fork`);
  if (keyword === 'let' && name) declared.names.set(name, () => parseExpression(rest, place));
  if (keyword === 'input') {
    if (!name || !Object.hasOwn(INPUT_KINDS, rest)) throw malformed(words, place);
    checkRoom('input', name, Object.keys(declared.inputs), place);
    declared.inputs[name] = rest;
  }
  if (keyword === 'output') {
    const output = parseArrayDirective(words, place);
    if (!output) throw malformed(words, place);
    const others = declared.outputs.map((other) => other.name);
    if (others.includes(name)) throw errorAt(place, `There is already an output ${name}`);
    checkRoom('output', name, others, place);
    declared.outputs.push(output);
  }
}
