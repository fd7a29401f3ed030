import { InputError } from '../core/errors';

export interface Gpu {
  device: GPUDevice;
  /** The adapter, in words. */
  name: string;
  /** Runs on the CPU: its timings and its floats say nothing about a real GPU. */
  software: boolean;
  /** To be read where waiting on `device.lost` would keep the waiter in memory for as long as the device lives. */
  lost?: boolean;
}

/** What the tests' device asks for beyond WebGPU's defaults. No built-in program needs any. */
const USUAL_FEATURES = ['timestamp-query', 'subgroups', 'shader-f16', 'float32-filterable'];
/** Features that no compute shader can use, and a browser's own experiments. */
const UNWANTED_FEATURES = /^(texture-compression|chromium|dawn|shared|multi-draw)/;

/** The buffer in which a watch or a check keeps its records. */
export const RECORDS = 'texelscope_records';

function limitsOf({ limits }: GPUAdapter): Record<string, number> {
  const found: Record<string, number> = {};
  for (const name in limits) if (name.startsWith('max')) found[name] = limits[name as 'maxBufferSize'];
  return found;
}

/**
 * Opens a device with all that the adapter has, since a user's shader may need it. With `largeBuffers` off it has
 * WebGPU's default limits and one storage buffer more, for watches and checks: what runs on that runs anywhere.
 */
export async function openGpu(api: GPU, options: { largeBuffers: boolean }): Promise<Gpu | undefined> {
  const request = () => api.requestAdapter({ powerPreference: 'high-performance' });
  // Chromium can answer null the first time, and give an adapter the second.
  const adapter = (await request()) ?? (await request());
  if (!adapter) return undefined;
  const isWanted = (feature: string) =>
    options.largeBuffers ? !UNWANTED_FEATURES.test(feature) : USUAL_FEATURES.includes(feature);
  const device = await adapter.requestDevice({
    label: 'texelscope',
    requiredFeatures: [...adapter.features].filter(isWanted) as GPUFeatureName[],
    requiredLimits: options.largeBuffers
      ? limitsOf(adapter)
      : { maxStorageBuffersPerShaderStage: Math.min(9, adapter.limits.maxStorageBuffersPerShaderStage) },
  });
  const { vendor, architecture, device: model, description, isFallbackAdapter } = adapter.info;
  const name =
    model && !model.startsWith('0x')
      ? model.replaceAll('-', ' ').trim()
      : description || `${vendor} ${architecture}`.trim();
  const software = isFallbackAdapter || /swiftshader|llvmpipe|software|warp/i.test(`${architecture} ${name}`);
  const gpu: Gpu = { device, name: name || 'unnamed adapter', software };
  void device.lost.then(() => (gpu.lost = true));
  return gpu;
}

export class OutOfMemoryError extends InputError {
  constructor() {
    super('The GPU ran out of memory; use a smaller input, or close other programs that use it');
  }
}

/** Runs synchronous `work`, and later tells what the device objected to, if anything. */
export function watchErrors<T>(
  device: GPUDevice,
  work: () => T,
): { result: T; error: Promise<GPUError | null> } {
  device.pushErrorScope('out-of-memory');
  device.pushErrorScope('validation');
  let result: T;
  let scopes: Promise<(GPUError | null)[]>;
  try {
    result = work();
  } finally {
    // A lost device rejects these; its own promise reports that.
    scopes = Promise.all([device.popErrorScope(), device.popErrorScope()]).catch(() => []);
  }
  return { result, error: scopes.then(([invalid, outOfMemory]) => outOfMemory ?? invalid ?? null) };
}

/** Dawn follows an error's cause with the calls that led to it, which say nothing to the user. */
export function causeOf({ message }: { message: string }): string {
  return message.split('\n - While')[0];
}
