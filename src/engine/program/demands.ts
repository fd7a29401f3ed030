import type { Problem } from '../../core/problems';
import type { EntryPoint } from './reflect';
import type { Binding } from './variables';

/** What WebGPU's limits count for each pass, with the default that every device has. */
const LIMITS = {
  maxStorageBuffersPerShaderStage: { noun: 'storage buffers', usual: 8 },
  maxUniformBuffersPerShaderStage: { noun: 'uniforms', usual: 12 },
  maxSampledTexturesPerShaderStage: { noun: 'textures', usual: 16 },
  maxStorageTexturesPerShaderStage: { noun: 'storage textures', usual: 4 },
  maxSamplersPerShaderStage: { noun: 'samplers', usual: 16 },
  maxBindGroups: { noun: 'bind groups', usual: 4 },
  maxComputeWorkgroupStorageSize: { noun: 'bytes of workgroup memory', usual: 16384 },
  maxComputeInvocationsPerWorkgroup: { noun: 'invocations in a workgroup', usual: 256 },
} as const;

export interface Demand {
  limit: keyof typeof LIMITS;
  amount: number;
  /** Such as "9 storage buffers". */
  words: string;
}

export function demandsOf({ bindings, workgroupBytes }: EntryPoint, groupSize: number[] = []): Demand[] {
  const count = (kind: Binding['kind']) => bindings.filter((binding) => binding.kind === kind).length;
  const amounts: Record<Demand['limit'], number> = {
    maxStorageBuffersPerShaderStage: count('storage'),
    maxUniformBuffersPerShaderStage: count('uniform'),
    maxSampledTexturesPerShaderStage: count('texture'),
    maxStorageTexturesPerShaderStage: count('storageTexture'),
    maxSamplersPerShaderStage: count('sampler'),
    maxBindGroups: Math.max(0, ...bindings.map(({ group }) => group)) + 1,
    maxComputeWorkgroupStorageSize: workgroupBytes,
    maxComputeInvocationsPerWorkgroup: groupSize.reduce((product, side) => product * side, 1),
  };
  return (Object.keys(LIMITS) as Demand['limit'][]).map((limit) => ({
    limit,
    amount: amounts[limit],
    words: `${amounts[limit]} ${LIMITS[limit].noun}`,
  }));
}

/** Warns of what an entry point needs beyond WebGPU's defaults. `code` is the whole program's. */
export function beyondDefaults(entry: EntryPoint, groupSize: number[], code: string): Problem[] {
  const limits = demandsOf(entry, groupSize)
    .filter(({ limit, amount }) => amount > LIMITS[limit].usual)
    .map(({ limit, words }) => `${words} (WebGPU's default limit is ${LIMITS[limit].usual})`);
  const features = [...code.matchAll(/\benable\s+([\w\s,]+);/g)].flatMap(([, names]) =>
    names.match(/\w+/g)!.map((name) => `the optional feature ${name === 'f16' ? 'shader-f16' : name}`),
  );
  return [...limits, ...features].map((need) => ({
    ...entry.place,
    severity: 'warning',
    message: `${entry.name} uses ${need}, so its link may not run on other GPUs`,
  }));
}
