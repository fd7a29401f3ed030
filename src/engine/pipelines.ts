import type { Scope } from '../core/expression';
import { alike, memo } from '../core/memo';
import { errorAt } from '../core/problems';
import type { Program } from './compile';
import { causeOf, watchErrors } from './device';
import { withNextStep } from './program/compilerMessage';
import { scheduledNames } from './program/directives';
import { misfitOf } from './program/numberTypes';
import type { EntryPoint } from './program/reflect';
import { layOutPass, type PassLayout } from './passLayout';
import { scheduleProgram } from './schedule';
import { unsupplied } from './scope';

type Constants = Record<string, number>;

export interface Pipeline extends PassLayout {
  entry: EntryPoint;
  /** For the values that a dispatch gives its overrides. */
  pipelineFor(given: Scope): GPUComputePipeline;
}

/** An entry point's layout, and its pipelines by the values of their overrides. */
interface Variants {
  layout: PassLayout;
  error: Promise<GPUError | null>;
  slotFor: (constants: Constants) => { building?: Promise<unknown>; pipeline?: GPUComputePipeline };
}

/** They go when their module does. */
const cache = new WeakMap<GPUShaderModule, Map<string, Variants>>();
const PIPELINES_AN_ENTRY = 64;

/** A pipeline for each of the program's entry points. Only a new value of an `override` builds another. */
export async function pipelinesFor(
  device: GPUDevice,
  program: Program,
  scope: Scope,
  keptDefaults: string[] = [],
): Promise<Map<string, Pipeline>> {
  const scheduled = program.firstRules ? new Set() : scheduledNames(program.steps);
  const dispatches = memo(() =>
    scheduleProgram(program, scope, device.limits.maxComputeWorkgroupsPerDimension, new Map()).actions.filter(
      (action) => action.kind === 'dispatch',
    ),
  );
  const pending = [...program.entryPoints.values()].map(async (entry): Promise<Pipeline> => {
    const { layout, error, slotFor } = variantsOf(device, program, entry);
    const varies = entry.overrides.some(({ name }) => scheduled.has(name));
    const constantsFor = (given: Scope) => constantsOf(entry, varies ? given : scope, keptDefaults);
    const describe = (constants: Constants) => ({
      label: entry.name,
      layout: layout.pipelineLayout,
      compute: { module: program.module, entryPoint: entry.name, constants },
    });
    const build = (given: Scope) => {
      const constants = constantsFor(given);
      const slot = slotFor(constants);
      return (slot.building ??= device.createComputePipelineAsync(describe(constants)).then(
        (pipeline) => (slot.pipeline = pipeline),
        async (failure: GPUPipelineError) => {
          // A layout that the device refused is the real cause.
          throw errorAt(entry.place, withNextStep(causeOf((await error) ?? failure)));
        },
      ));
    };
    const scopes = varies
      ? dispatches()
          .filter(({ name }) => name === entry.name)
          .map(({ given }) => given)
      : [scope];
    await Promise.all(scopes.slice(0, PIPELINES_AN_ENTRY).map(build));

    // Later frames, and later rounds of a loop, can bring values that were not foreseen.
    const find = (given: Scope) => {
      const constants = constantsFor(given);
      return (slotFor(constants).pipeline ??= device.createComputePipeline(describe(constants)));
    };
    const only = varies ? undefined : find(scope);
    return { ...layout, entry, pipelineFor: (given) => only ?? find(given) };
  });
  return new Map((await Promise.all(pending)).map((pipeline) => [pipeline.entry.name, pipeline]));
}

function variantsOf(device: GPUDevice, program: Program, entry: EntryPoint): Variants {
  const ofModule = cache.get(program.module) ?? new Map<string, Variants>();
  cache.set(program.module, ofModule);
  const linear = entry.bindings
    .map(({ name }) => name)
    .filter((name) => program.samplers.get(name)?.magFilter === 'linear');
  const key = [entry.name, ...linear].join();
  if (!ofModule.has(key)) {
    const { result: layout, error } = watchErrors(device, () =>
      layOutPass(device, entry, linear, program.guard?.stop),
    );
    ofModule.set(key, {
      layout,
      error,
      slotFor: memo((_constants: Constants) => ({}), PIPELINES_AN_ENTRY, alike),
    });
  }
  return ofModule.get(key)!;
}

function constantsOf({ overrides }: EntryPoint, scope: Scope, keptDefaults: string[]): Constants {
  const constants: Constants = {};
  for (const { name, key, typeName, hasDefault, place } of overrides) {
    const value = keptDefaults.includes(name) ? undefined : scope(name);
    if (value === undefined && hasDefault) continue;
    if (value === undefined) throw unsupplied(name, place);
    if (typeof value !== 'number') throw errorAt(place, `${name} is a list, which an override cannot hold`);
    const misfit = misfitOf(name, value, typeName);
    if (misfit) throw errorAt(place, misfit);
    constants[key] = value;
  }
  return constants;
}
