import { errorAt } from '../core/problems';
import { RECORDS } from './device';
import { demandsOf } from './program/demands';
import type { EntryPoint } from './program/reflect';
import type { Binding } from './program/variables';
import { stopLayout, type StopBinding } from './stopFlag';

export interface PassLayout {
  /** It has a linear sampler. */
  filters: boolean;
  /** The uniforms that are bound with a dynamic offset, by name. WebGPU allows fewer of those than of uniforms. */
  dynamic: Set<string>;
  groupLayouts: GPUBindGroupLayout[];
  pipelineLayout: GPUPipelineLayout;
}

/** `linear` names the samplers that filter. */
export function layOutPass(
  device: GPUDevice,
  entry: EntryPoint,
  linear: string[],
  stop?: StopBinding,
): PassLayout {
  checkDemands(device.limits, entry);
  for (const binding of entry.bindings) checkAccess(device, binding);
  const label = entry.name;
  const uniforms = entry.bindings.filter(({ kind }) => kind === 'uniform').map(({ name }) => name);
  const dynamic = new Set(uniforms.slice(0, device.limits.maxDynamicUniformBuffersPerPipelineLayout));
  const groupCount = Math.max(0, ...entry.bindings.map(({ group }) => group)) + 1;
  const groupLayouts = Array.from({ length: groupCount }, (_, group) => {
    const entries: GPUBindGroupLayoutEntry[] = entry.bindings
      .filter((binding) => binding.group === group)
      .map((binding) => ({
        binding: binding.binding,
        visibility: GPUShaderStage.COMPUTE,
        ...layoutOf(binding, linear, dynamic.has(binding.name)),
      }));
    if (stop && group === 0) entries.push(stopLayout(stop));
    return device.createBindGroupLayout({ label, entries });
  });
  const pipelineLayout = device.createPipelineLayout({ label, bindGroupLayouts: groupLayouts });
  return { filters: linear.length > 0, dynamic, groupLayouts, pipelineLayout };
}

function checkDemands(limits: GPUSupportedLimits, entry: EntryPoint): void {
  const { name, place, bindings } = entry;
  const own = { ...entry, bindings: bindings.filter((binding) => !binding.name.startsWith('texelscope')) };
  const beyond = (each: EntryPoint) => demandsOf(each).find(({ limit, amount }) => amount > limits[limit]);
  const [ownExcess, excess] = [beyond(own), beyond(entry)];
  if (ownExcess)
    throw errorAt(
      place,
      `${name} uses ${ownExcess.words}; this GPU's limit is ${limits[ownExcess.limit]}. Use fewer, or another GPU`,
    );
  if (excess && bindings.some((binding) => binding.name === RECORDS))
    throw errorAt(
      place,
      `With a watch or a check, ${name} needs ${excess.words}; this GPU's limit is ${limits[excess.limit]}`,
    );
}

/** Without an optional feature, only three formats can be read and written through one variable. */
function checkAccess({ features }: GPUDevice, binding: Binding): void {
  if (binding.kind !== 'storageTexture' || binding.access !== 'read_write') return;
  if (binding.format.startsWith('r32') || features.has('texture-formats-tier2')) return;
  throw errorAt(
    binding.place,
    `This GPU cannot both read and write ${binding.format} through one variable, only r32float, r32uint and r32sint. Read from one texture and write to another`,
  );
}

function layoutOf(
  binding: Binding,
  linear: string[],
  hasDynamicOffset: boolean,
): Partial<GPUBindGroupLayoutEntry> {
  switch (binding.kind) {
    case 'uniform':
      return { buffer: { type: 'uniform', hasDynamicOffset } };
    case 'storage':
      return { buffer: { type: binding.writable ? 'storage' : 'read-only-storage' } };
    case 'texture': {
      const f32 = linear.length > 0 ? 'float' : 'unfilterable-float';
      const sampleType = ({ f32, u32: 'uint', i32: 'sint', depth: 'depth' } as const)[binding.sampled];
      return { texture: { sampleType, viewDimension: binding.view } };
    }
    case 'storageTexture': {
      const access =
        binding.access === 'read_write'
          ? 'read-write'
          : (`${binding.access}-only` as GPUStorageTextureAccess);
      return { storageTexture: { format: binding.format, access, viewDimension: binding.view } };
    }
    case 'sampler':
      return {
        sampler: {
          type: binding.comparison
            ? 'comparison'
            : linear.includes(binding.name)
              ? 'filtering'
              : 'non-filtering',
        },
      };
  }
}
