import { parseArrayDirective, type ArrayDirective } from '../../core/arrayDirective';
import { directiveLines, malformed, type DirectiveLine } from '../../core/directiveLines';
import { parseExpression, type Expression } from '../../core/expression';
import type { Lab } from '../../core/lab';
import type { ParamSpec, ParamTable } from '../../core/params';
import { errorAt } from '../../core/problems';
import { own } from '../../core/records';
import { controlFor, membersOf } from './controls';
import { INPUT_KINDS } from './inputKinds';
import { CARD_HEIGHT, CARD_WIDTH } from './testCard';

/** What a program's text says about the lab around it. */
export interface Declarations {
  /** Each input's kind. */
  inputs: Record<string, string>;
  outputs: ArrayDirective[];
  /** Those of its `let` lines, and of its `const` lines, that an output's size may name. */
  names: Map<string, () => Expression>;
  params: ParamTable;
  /** The first thing that could not be read. */
  fault?: unknown;
}

/** A program that keeps buffers must run every frame up to the one asked for, so it gets a minute. */
const LAST_KEPT_FRAME = 3600;
const LAST_FRAME = 216_000;

/** The names that the lab or the engine supplies, so that they become no control. */
const SUPPLIED =
  /^(width|height|size|resolution|frame|time|pointer|round|(want|has|bytes|floatBits)_.*|.*_(width|height|channels|length))$/;

export function forkedLab(text: string): string | undefined {
  return directiveLines('', text)
    .find(({ keyword }) => keyword === 'lab')
    ?.words.slice('lab '.length);
}

/** In a fork, `origin` supplies names that only a run can list, so only annotated members become controls. */
export function readDeclarations(main: string, files: Record<string, string>, origin?: Lab): Declarations {
  const declared: Declarations = { inputs: {}, outputs: [], names: new Map(), params: {} };
  const lines = directiveLines(main, files[main]);
  const tolerate = (read: () => void) => {
    try {
      read();
    } catch (error) {
      declared.fault ??= error;
    }
  };
  for (const [, name, value] of files[main].matchAll(/^const\s+(\w+)[^=;]*=([^;]+);/gm))
    declared.names.set(name, () => parseExpression(value, lines[0].place));
  for (const line of lines) tolerate(() => readLine(line, declared, origin));

  const scheduled = lines.flatMap(({ words }) =>
    [...words.matchAll(/\b(?:let|for) (\w+)/g)].map(([, name]) => name),
  );
  const members = Object.entries(files).flatMap(([file, text]) => membersOf(file, text));
  for (const member of members) {
    const { name, annotation } = member;
    const supplied = origin ? Object.hasOwn(origin.params, name) || !annotation : SUPPLIED.test(name);
    if (!supplied && !scheduled.includes(name)) tolerate(() => (declared.params[name] = controlFor(member)));
  }

  const uses = (name: string) =>
    members.some((member) => member.name === name) && !own(origin?.params ?? {}, name);
  const keeps = lines.some(({ keyword }) => keyword === 'keep');
  if (keeps || uses('time') || uses('frame'))
    Object.assign(declared.params, clock(keeps ? LAST_KEPT_FRAME : LAST_FRAME));
  if (uses('pointer')) declared.params.pointer = POINTER;
  if (!origin && Object.values(declared.inputs).every((kind) => kind === 'bytes'))
    Object.assign(declared.params, { width: side('Width', CARD_WIDTH), height: side('Height', CARD_HEIGHT) });
  return declared;
}

function readLine({ words, keyword, place }: DirectiveLine, declared: Declarations, origin?: Lab): void {
  const [, name, rest] = /^\w+ (\w+) ?[:=] ?(.+)$/.exec(words) ?? [];
  if (keyword === 'lab' && !origin)
    throw errorAt(place, `There is no lab "${words.slice('lab '.length)}" to fork`);
  if (keyword === 'let' && name) declared.names.set(name, () => parseExpression(rest, place));
  if (keyword === 'input') {
    if (!name || !Object.hasOwn(INPUT_KINDS, rest)) throw malformed(words, place);
    declared.inputs[name] = rest;
  }
  if (keyword === 'output') {
    const output = parseArrayDirective(words, place);
    if (!output) throw malformed(words, place);
    if (declared.outputs.some((other) => other.name === name))
      throw errorAt(place, `There is already an output ${name}`);
    declared.outputs.push(output);
  }
}

function side(label: string, texels: number): ParamSpec {
  const help = 'Yours to set, since no picture is an input.';
  return {
    kind: 'number',
    label,
    help,
    group: 'Size',
    unit: 'px',
    integer: true,
    default: texels,
    min: 1,
    max: 16384,
    slider: { min: 1, max: 2048 },
  };
}

function clock(max: number): ParamTable {
  return {
    play: {
      kind: 'boolean',
      label: 'Play',
      help: 'Steps through the frames.',
      group: 'Time',
      default: false,
    },
    frame: {
      kind: 'number',
      label: 'Frame',
      help: 'There are 60 to a second of time.',
      group: 'Time',
      integer: true,
      default: 0,
      min: 0,
      max,
      slider: { min: 0, max: 600 },
    },
  };
}

const POINTER: ParamSpec = {
  kind: 'list',
  label: 'Pointer',
  help: 'In texels. It follows the mouse while playing, and otherwise a click.',
  group: 'Time',
  default: [-1, -1],
  rows: 1,
};
