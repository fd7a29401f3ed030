import type { Scope } from '../core/expression';
import { alike, memo } from '../core/memo';
import { errorAt } from '../core/problems';
import type { Program } from './compile';
import { causeOf, RECORDS, STORAGE_BUFFERS_A_PASS } from './device';
import { STOP_FLAG_BINDING } from './stopFlag';
import type { Binding, EntryPoint } from './program/reflect';
import { valueFor } from './scope';

export interface Pipeline {
  entry: EntryPoint;
  /** It has a linear sampler. */
  filters: boolean;
  pipeline: GPUComputePipeline;
  groupLayouts: GPUBindGroupLayout[];
}

/** For each entry point, its pipelines by the values of their overrides. They go when its program does. */
const cache = new WeakMap<EntryPoint, (constants: Record<string, number>) => Promise<Pipeline>>();
const PIPELINES_AN_ENTRY = 32;

/** A pipeline for each of the program's entry points. Only a new value of an `override` builds another. */
export async function pipelinesFor(
  device: GPUDevice,
  program: Program,
  scope: Scope,
): Promise<Map<string, Pipeline>> {
  const pending = [...program.entryPoints.values()].map(async (entry) => {
    const constants: Record<string, number> = {};
    for (const { name, key, hasDefault, place } of entry.overrides) {
      if (hasDefault && scope(name) === undefined) continue;
      const value = valueFor(scope, name, place);
      if (typeof value !== 'number') throw errorAt(place, `${name} is a list, which an override cannot hold`);
      constants[key] = value;
    }
    const build = (values: typeof constants) => buildPipeline(device, program, entry, values);
    if (!cache.has(entry)) cache.set(entry, memo(build, PIPELINES_AN_ENTRY, alike));
    return cache.get(entry)!(constants);
  });
  return new Map((await Promise.all(pending)).map((pipeline) => [pipeline.entry.name, pipeline]));
}

async function buildPipeline(
  device: GPUDevice,
  program: Program,
  entry: EntryPoint,
  constants: Record<string, number>,
): Promise<Pipeline> {
  checkBindingCounts(device.limits, entry);
  const label = entry.name;
  const visibility = GPUShaderStage.COMPUTE;
  const filters = entry.bindings.some(({ name }) => program.samplers.get(name)?.magFilter === 'linear');
  const groupCount = Math.max(0, ...entry.bindings.map(({ group }) => group)) + 1;
  const groupLayouts = Array.from({ length: groupCount }, (_, group) => {
    const entries: GPUBindGroupLayoutEntry[] = entry.bindings
      .filter((binding) => binding.group === group)
      .map((binding) => ({ binding: binding.binding, visibility, ...layoutOf(binding, filters) }));
    if (program.guard && group === 0) {
      entries.push({
        binding: STOP_FLAG_BINDING,
        visibility,
        storageTexture: { format: 'r32uint', access: 'read-write' },
      });
    }
    return device.createBindGroupLayout({ label, entries });
  });
  try {
    const pipeline = await device.createComputePipelineAsync({
      label,
      layout: device.createPipelineLayout({ label, bindGroupLayouts: groupLayouts }),
      compute: { module: program.module, entryPoint: entry.name, constants },
    });
    return { entry, filters, pipeline, groupLayouts };
  } catch (error) {
    throw errorAt(entry.place, causeOf(error as GPUPipelineError));
  }
}

function checkBindingCounts(limits: GPUSupportedLimits, { name, place, bindings }: EntryPoint): void {
  const storage = bindings.filter(({ kind }) => kind === 'storage');
  const buffers = storage.filter((binding) => binding.name !== RECORDS).length;
  if (buffers > STORAGE_BUFFERS_A_PASS)
    throw errorAt(place, `${name} uses ${buffers} storage buffers; the limit is ${STORAGE_BUFFERS_A_PASS}`);
  if (storage.length > limits.maxStorageBuffersPerShaderStage)
    throw errorAt(
      place,
      `${name} uses all ${buffers} storage buffers of this GPU; a watch or a check needs one`,
    );
  const stray = bindings.find(({ group }) => group >= limits.maxBindGroups);
  if (stray)
    throw errorAt(
      stray.place,
      `${stray.name} is in group ${stray.group}; the last is ${limits.maxBindGroups - 1}`,
    );
}

function layoutOf(binding: Binding, filters: boolean): Partial<GPUBindGroupLayoutEntry> {
  switch (binding.kind) {
    case 'uniform':
      return { buffer: { type: 'uniform', hasDynamicOffset: true } };
    case 'storage':
      return { buffer: { type: binding.writable ? 'storage' : 'read-only-storage' } };
    case 'texture': {
      const scalar = binding.type.sampled?.scalar;
      const float = filters ? 'float' : 'unfilterable-float';
      return {
        texture: { sampleType: scalar === 'u32' ? 'uint' : scalar === 'i32' ? 'sint' : float },
      };
    }
    case 'storageTexture': {
      const access =
        binding.access === 'read_write'
          ? 'read-write'
          : (`${binding.access}-only` as GPUStorageTextureAccess);
      return { storageTexture: { format: binding.format as GPUTextureFormat, access } };
    }
    case 'sampler':
      return { sampler: { type: filters ? 'filtering' : 'non-filtering' } };
  }
}
