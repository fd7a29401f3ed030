import { parseArrayDirective, splitLevels, type ArrayDirective } from '../../core/arrayDirective';
import { malformed, withSetup, type DirectiveLine } from '../../core/directiveLines';
import { parseExpression, type Expression } from '../../core/expression';
import { limits } from '../../core/limits';
import { errorAt, type Place } from '../../core/problems';
import { allSteps, parseDirectives, type Step } from '../../engine/program/directives';
import { placeUseOf, type PlaceUse } from '../../engine/program/placeUse';
import { reflectEntryPoint, type EntryPoint } from '../../engine/program/reflect';
import type { Binding } from '../../engine/program/variables';
import { INPUT_KINDS } from './inputKinds';
import { inferredLine, tolerate, type Shader } from './shader';
import { asWritten } from './translated';

export interface Input {
  name: string;
  /** One of `INPUT_KINDS`, or `file` where the variable's type decides. */
  kind: string;
  /** What an input is for: a variable reads it, a writable one starts as a copy of it, or it fills a uniform. */
  role: 'read' | 'start' | 'uniform';
  /** Stands in while no file is given. */
  generated?: ArrayDirective & { pattern: string; seed: number };
  levels?: Expression;
  /** The first variable that gets it. */
  binding?: Binding;
  /** The directive that declares it, if one does. */
  line?: DirectiveLine;
  place: Place;
}

export interface Output {
  name: string;
  /** Left out, its type and shape are inferred. */
  array?: ArrayDirective;
  /** The first variable that writes it, or else the first that reads it. */
  binding?: Binding;
  /** The input that it starts as a copy of, if that is given. */
  start?: string;
  line?: DirectiveLine;
  place: Place;
}

/** What a program and its set-up say about the lab around them. Inference adds to `inputs`, `outputs` and `inferred`. */
export interface Declarations {
  inputs: Map<string, Input>;
  outputs: Map<string, Output>;
  /** Its `let` lines, which an output's size may name. */
  lets: Map<string, () => Expression>;
  /** With a stand-in for a pass that is to be inferred. */
  steps: Step[];
  /** Those that run. */
  entries: Map<string, EntryPoint & PlaceUse>;
  /** No line runs a pass, so this entry point's is inferred. */
  soleEntry?: string;
  /** The directives that follow from the code alone, whatever the inputs are. */
  inferred: DirectiveLine[];
  /** The first thing that could not be read. */
  fault?: unknown;
}

/** `forked` says that a `lab` line names a lab that exists. `entry` is the entry point that the user chose. */
export function readDeclarations(shader: Shader, forked: boolean, entry?: string): Declarations {
  const { lines, entryPoints, syntax, place } = shader;
  const declared: Declarations = {
    inputs: new Map(),
    outputs: new Map(),
    lets: new Map(),
    steps: [],
    entries: new Map(),
    inferred: [],
    fault: shader.fault,
  };
  for (const line of lines) tolerate(declared, () => readLine(line, declared, forked));

  const names = [...entryPoints.keys()];
  if (entry !== undefined && !entryPoints.has(entry))
    declared.fault ??= errorAt(
      place,
      `There is no @compute function "${entry}"; the code has ${names.join(', ') || 'none'}`,
    );
  const hasPass = lines.some(({ keyword }) => keyword === 'pass');
  if (!hasPass && (entry !== undefined || names.length === 1)) declared.soleEntry = entry ?? names[0];
  const standIn = declared.soleEntry ? [inferredLine(`pass ${declared.soleEntry}: 1`, place)] : [];
  declared.steps = tolerate(declared, () => parseDirectives(withSetup(lines, standIn)).steps) ?? [];

  const passes = allSteps(declared.steps).filter((step) => step.kind === 'pass' || step.kind === 'indirect');
  // Until a pass is chosen, every entry point counts, so that all the variables can be set up.
  for (const name of passes.length > 0 ? passes.map((pass) => pass.name) : names) {
    const fn = entryPoints.get(name);
    if (!fn || declared.entries.has(name)) continue;
    tolerate(declared, () => {
      const reflected = reflectEntryPoint(syntax, fn);
      const bindings = reflected.bindings.map((binding) => asWritten(binding, shader.translation));
      declared.entries.set(name, { ...reflected, bindings, ...placeUseOf(syntax, fn) });
    });
  }
  if (hasPass && entry !== undefined && !declared.entries.has(entry))
    declared.fault ??= errorAt(
      place,
      `The entry point ${entry} was chosen, but no "pass" line runs it; add one, or choose none`,
    );
  return declared;
}

/** Whether a pass finds its place by row and column. One that reads the number of workgroups may use y for a long list. */
export function goesDown({ entries }: Declarations): boolean {
  return [...entries.values()].some(({ axes, foldable }) => axes.has('y') && !foldable);
}

/** Refuses one more of a kind than there is room for, and a name that cannot be bound or looked up. */
export function checkRoom(kind: string, name: string, count: number, place: Place): void {
  if (count >= limits.declarations) throw errorAt(place, `There can be ${limits.declarations} ${kind}s`);
  if (name === '' || name in Object.prototype)
    throw errorAt(place, `"${name}" cannot be the name of this ${kind}`);
}

function readLine(line: DirectiveLine, { inputs, outputs, lets }: Declarations, forked: boolean): void {
  const { words, keyword, place } = line;
  const [, name, rest] = /^\w+ (\p{IDC}+) ?[:=] ?(.+)$/u.exec(words) ?? [];
  if (keyword === 'lab' && !forked)
    throw errorAt(place, `There is no lab "${words.slice('lab '.length)}" to fork`);
  if (keyword === 'let' && name) lets.set(name, () => parseExpression(rest, place));
  if (keyword === 'input') {
    const input = parseInput(line);
    checkRoom('input', name, inputs.size, place);
    inputs.set(name, input);
  }
  if (keyword === 'output') {
    const array = parseArrayDirective(words, place);
    if (!array) throw malformed(words, place);
    if (outputs.has(name)) throw errorAt(place, `There is already an output ${name}`);
    checkRoom('output', name, outputs.size, place);
    outputs.set(name, { name, array, line, place });
  }
}

function parseInput(line: DirectiveLine): Input {
  const { place } = line;
  const [words, levels] = splitLevels(line.words, place);
  const [, name, kind] = /^input (\p{IDC}+) ?[:=] ?(\p{IDC}+)$/u.exec(words) ?? [];
  if (kind === 'file' || Object.hasOwn(INPUT_KINDS, kind))
    return { name, kind, role: 'read', levels, line, place };
  const [, declaration = '', pattern, seed = 1] =
    /^(.+\]) ?(zeros|ramp|random)(?:(?<=random) (\d{1,9}))?$/.exec(words) ?? [];
  const array = parseArrayDirective(declaration, place);
  if (!array) throw malformed(words, place);
  const generated = { ...array, pattern, seed: Number(seed) };
  return { name: array.name, kind: 'file', role: 'read', generated, levels, line, place };
}
