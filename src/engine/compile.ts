import { blankOut } from '../core/comments';
import { checkedDirectiveLines } from '../core/directiveLines';
import { alike, memo } from '../core/memo';
import { errorAt, placeIn, ProgramError, type Place, type Problem } from '../core/problems';
import type { Sources } from '../core/sources';
import { watchErrors } from './device';
import { freeBindings } from './program/bindingRoom';
import { plainMessage, withNextStep } from './program/compilerMessage';
import { beyondDefaults, demandsOf, type Demand } from './program/demands';
import { allSteps, parseDirectives, type Directives } from './program/directives';
import { linkAsWgpuReads } from './program/lenientLink';
import { linkSources, type Linked } from './program/link';
import { guardLoops, hidesStopFlag, type GuardOptions } from './program/loopBudget';
import {
  computeFunctions,
  reflectConstants,
  reflectEntryPoint,
  workgroupSize,
  type Constants,
  type EntryPoint,
} from './program/reflect';
import { splice, type Insertion } from './program/splice';
import { findAttribute, Syntax } from './program/syntax';
import { explainTranslated } from './program/translated';
import type { StopBinding } from './stopFlag';

/** A program that the device has accepted. */
export interface Program extends Omit<Directives, 'loopBudget'> {
  module: GPUShaderModule;
  /** Those that a pass names. */
  entryPoints: Map<string, EntryPoint>;
  constants: Constants;
  warnings: Problem[];
  /** The top of the main file, for faults that belong to no line. */
  place: Place;
  /** Present if the module counts its loops. */
  guard?: { budget: number; loops: Place[]; stop: StopBinding };
}

/** Adds to a program that is known to compile. */
export type Rewrite = (syntax: Syntax, linked: Linked) => Insertion[];

/** A text that the device has accepted. `linked` and `syntax` leave out its vertex and fragment functions. */
interface Shader {
  module: GPUShaderModule;
  warnings: Problem[];
  linked: Linked;
  syntax: Syntax;
}

/** All that linking reads. */
function codeOf({ main, files, defines, translated }: Sources): Sources {
  return { main, files, defines, translated, edited: false };
}

const linkOnce = memo((code: Sources) => linkSources(code), 1, alike);

/** Does the part of the next `compileProgram` that needs no device. */
export async function linkAhead(sources: Sources): Promise<void> {
  await linkOnce(codeOf(sources));
}

/** Compiles `sources`; with `guarded`, so that every loop ends. Throws a ProgramError at the user's own lines. */
export async function compileProgram(
  device: GPUDevice,
  sources: Sources,
  guarded: boolean,
  rewrite?: Rewrite,
): Promise<Program> {
  const { main, files, setup } = sources;
  const place = placeIn(main, files[main], 0);
  // Diagnostics come from the plain text: the guard would hide some errors and shift the rest.
  const plain = await plainShader(device, codeOf(sources));
  const { loopBudget, ...directives } = parseDirectives(checkedDirectiveLines(main, files[main], setup));
  const linked = rewrite ? splice(plain.linked, rewrite(plain.syntax, plain.linked)) : plain.linked;
  const syntax = rewrite ? new Syntax(linked.code, linked.locate) : plain.syntax;

  const functions = new Map(computeFunctions(syntax).map((fn) => [fn.name.ident.originalName, fn]));
  const entryPoints = new Map<string, EntryPoint>();
  const warnings = [...plain.warnings];
  for (const step of allSteps(directives.steps)) {
    if ((step.kind !== 'pass' && step.kind !== 'indirect') || entryPoints.has(step.name)) continue;
    const fn = functions.get(step.name);
    if (!fn) throw errorAt(step.place, `There is no @compute function "${step.name}" for this pass`);
    const entry = reflectEntryPoint(syntax, fn);
    entryPoints.set(step.name, entry);
    if (sources.edited && !rewrite)
      warnings.push(...beyondDefaults(entry, workgroupSize(syntax, fn), linked.code));
  }
  if (entryPoints.size === 0) {
    const [name = 'main'] = functions.keys();
    throw errorAt(
      place,
      `The program has no pass; add a line such as "//! pass ${name}: ceil(width / 8), ceil(height / 8)"`,
    );
  }

  const options = guarded
    ? guardOptions(device.limits, syntax, [...entryPoints.values()], loopBudget)
    : undefined;
  const withGuard = options && (await guardedShader(device, linked, syntax, options));
  const { module } = withGuard ?? (rewrite ? await compileModule(device, 'rewritten', linked) : plain);
  return {
    ...directives,
    module,
    guard: withGuard?.guard,
    entryPoints,
    constants: reflectConstants(syntax),
    warnings,
    place,
  };
}

/** Kept apart from the directives, so that a change of set-up compiles nothing. */
const plainShader = memo(
  async (device: GPUDevice, sources: Sources): Promise<Shader> => {
    try {
      return await compileLinked(device, sources, await linkOnce(sources));
    } catch (error) {
      const respelled = error instanceof ProgramError && (await linkAsWgpuReads(sources));
      if (!respelled) throw error;
      const shader = await compileLinked(device, sources, respelled);
      return { ...shader, warnings: [...respelled.warnings, ...shader.warnings] };
    }
  },
  12,
  alike,
);

/** Vertex and fragment functions never run, so an error that goes when they do is only a warning. */
async function compileLinked(device: GPUDevice, sources: Sources, whole: Linked): Promise<Shader> {
  const compile = (linked: Linked) =>
    compileModule(device, sources.main, linked, Boolean(sources.translated));
  const compiled = await compile(whole).catch(async (error: unknown) => {
    if (!(error instanceof ProgramError) || !/@\s*(vertex|fragment)\b/.test(whole.code)) throw error;
    const syntax = new Syntax(whole.code, whole.locate);
    if (syntax.fault) throw error;
    const { module } = await compile(withoutOtherStages(whole, syntax));
    return { module, warnings: error.problems.map((each): Problem => ({ ...each, severity: 'warning' })) };
  });
  const syntax = new Syntax(whole.code, whole.locate);
  if (syntax.fault) throw syntax.fault;
  const linked = withoutOtherStages(whole, syntax);
  return { ...compiled, linked, syntax: linked === whole ? syntax : new Syntax(linked.code, linked.locate) };
}

function withoutOtherStages(whole: Linked, syntax: Syntax): Linked {
  const otherStages = syntax.declarations.flatMap((node) =>
    node.kind === 'fn' && (findAttribute(node, 'vertex') || findAttribute(node, 'fragment'))
      ? { start: node.attributes![0].start, end: node.end }
      : [],
  );
  return otherStages.length === 0 ? whole : { ...whole, code: blankOut(whole.code, otherStages) };
}

/** The guard takes only what every pass leaves over of the device's limits. */
function guardOptions(
  limits: GPUSupportedLimits,
  syntax: Syntax,
  entries: EntryPoint[],
  budget: number,
): GuardOptions {
  const hasRoom = (limit: Demand['limit'], more: number) =>
    entries.every(
      (entry) => demandsOf(entry).find((demand) => demand.limit === limit)!.amount + more <= limits[limit],
    );
  const kind =
    hasRoom('maxStorageTexturesPerShaderStage', 1) && !hidesStopFlag(syntax, 'texture')
      ? 'texture'
      : 'buffer';
  const [binding] = freeBindings(syntax, 1);
  return { budget, stop: { kind, binding }, leaveEarly: hasRoom('maxComputeWorkgroupStorageSize', 16) };
}

/** Gives nothing for a program with no loop. */
const guardedShader = memo(
  async (device: GPUDevice, linked: Linked, syntax: Syntax, options: GuardOptions) => {
    const { insertions, loopOffsets } = guardLoops(syntax, options);
    if (loopOffsets.length === 0) return undefined;
    const { module } = await compileModule(device, 'with counted loops', splice(linked, insertions));
    const loops = loopOffsets.map((offset) => linked.locate(offset, 3));
    return { module, guard: { budget: options.budget, loops, stop: options.stop } };
  },
  12,
  alike,
);

async function compileModule(
  device: GPUDevice,
  label: string,
  linked: Linked,
  isTranslated = false,
): Promise<Pick<Shader, 'module' | 'warnings'>> {
  // The scope keeps a failure out of the device's uncaptured errors; the messages below say more.
  const { result: module } = watchErrors(device, () =>
    device.createShaderModule({ label, code: linked.code }),
  );
  const { messages } = await module.getCompilationInfo();
  const read = (type: GPUCompilationMessageType) =>
    [...messages]
      .filter((each) => each.type === type)
      .map(({ offset, length, message }): Problem => ({
        ...linked.locate(offset, length),
        severity: type === 'error' ? type : 'warning',
        message: isTranslated ? plainMessage(message) : withNextStep(plainMessage(message)),
      }));
  // Warnings about generated code are not the user's to mend.
  const problems = isTranslated
    ? read('error').map((error) => explainTranslated(error, read('info')))
    : [...read('error'), ...read('warning')];
  if (problems.some(({ severity }) => severity === 'error')) throw new ProgramError(problems);
  return { module, warnings: problems };
}
