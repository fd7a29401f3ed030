import type { Sources } from '../core/sources';
import { watchErrors } from './device';
import { errorAt, placeIn, ProgramError, type Place, type Problem } from '../core/problems';
import { plainMessage } from './program/compilerMessage';
import { allSteps, parseDirectives, type Step } from './program/directives';
import { linkSources, type Linked } from './program/link';
import { reflectConstants, reflectEntryPoints, type EntryPoint } from './program/reflect';
import { splice, type Insertion } from './program/splice';
import { Syntax } from './program/syntax';

/** A program that the device has accepted. */
export interface Program {
  module: GPUShaderModule;
  steps: Step[];
  /** Those that a pass names. */
  entryPoints: Map<string, EntryPoint>;
  constants: ReturnType<typeof reflectConstants>;
  samplers: Map<string, GPUSamplerDescriptor>;
  warnings: Problem[];
  /** The top of the main file, for faults that belong to no line. */
  place: Place;
  /** Present if the module counts its loops. */
  guard?: { budget: number; loops: Place[] };
}

/** Adds to a program that is known to compile. */
export type Rewrite = (syntax: Syntax, linked: Linked) => Insertion[];

/** Compiles `sources`; with `guarded`, so that every loop ends. Throws a ProgramError at the user's own lines. */
export async function compileProgram(
  device: GPUDevice,
  sources: Sources,
  guarded: boolean,
  rewrite?: Rewrite,
): Promise<Program> {
  const { main, files } = sources;
  const place = placeIn(main, files[main], 0);
  let linked = await linkSources(sources);
  // Diagnostics come from the plain text: the guard would hide some errors and shift the rest.
  const plain = await compileModule(device, main, linked);
  const { steps, loopBudget, samplers } = parseDirectives(main, files[main]);
  let syntax = new Syntax(linked.code, linked.locate);
  if (rewrite) {
    linked = splice(linked, rewrite(syntax, linked));
    syntax = new Syntax(linked.code, linked.locate);
  }
  const declared = reflectEntryPoints(syntax, linked);

  const entryPoints = new Map<string, EntryPoint>();
  for (const step of allSteps(steps)) {
    if (step.kind !== 'pass' && step.kind !== 'indirect') continue;
    const entry = declared.get(step.name);
    if (!entry) throw errorAt(step.place, `There is no @compute function "${step.name}" for this pass`);
    entryPoints.set(step.name, entry);
  }
  if (entryPoints.size === 0) {
    const [name = 'main'] = declared.keys();
    throw errorAt(
      place,
      `The program has no pass; add a line such as "//! pass ${name}: ceil(width / 8), ceil(height / 8)"`,
    );
  }

  const program: Program = {
    ...plain,
    steps,
    entryPoints,
    constants: reflectConstants(syntax),
    samplers,
    place,
  };
  const { insertions = [], loopOffsets = [] } = guarded
    ? (await import('./program/loopBudget')).guardLoops(syntax, loopBudget)
    : {};
  const loops = loopOffsets.map((offset) => linked.locate(offset, 3));
  if (loops.length > 0) {
    program.guard = { budget: loopBudget, loops };
    linked = splice(linked, insertions);
  }
  if (program.guard || rewrite)
    program.module = (await compileModule(device, `${main}, rewritten`, linked)).module;
  return program;
}

async function compileModule(
  device: GPUDevice,
  label: string,
  linked: Linked,
): Promise<Pick<Program, 'module' | 'warnings'>> {
  // The scope keeps a failure out of the device's uncaptured errors; the messages below say more.
  const { result: module } = watchErrors(device, () =>
    device.createShaderModule({ label, code: linked.code }),
  );
  const { messages } = await module.getCompilationInfo();
  const problems = [...messages].flatMap(({ type, offset, length, message }): Problem[] =>
    type === 'info'
      ? []
      : [{ ...linked.locate(offset, length), severity: type, message: plainMessage(message) }],
  );
  if (problems.some(({ severity }) => severity === 'error')) throw new ProgramError(problems);
  return { module, warnings: problems };
}
