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

/** Asked for when the adapter has them. No built-in program needs any. */
const OPTIONAL_FEATURES: GPUFeatureName[] = [
  'timestamp-query',
  'subgroups',
  'shader-f16',
  'float32-filterable',
];

/** WebGPU's default, to which every pass is held. */
export const STORAGE_BUFFERS_A_PASS = 8;
/** The one more that a watch or a check binds. */
export const RECORDS = 'texelscope_records';

/**
 * Opens a device at WebGPU's default limits, so that a program that runs here runs anywhere.
 * Only buffer sizes are raised, since they bound the user's data and not the program,
 * and one storage buffer is added for the records of watches and checks.
 */
export async function openGpu(api: GPU, options: { largeBuffers: boolean }): Promise<Gpu | undefined> {
  const adapter = await api.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) return undefined;
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  const device = await adapter.requestDevice({
    label: 'texelscope',
    requiredFeatures: OPTIONAL_FEATURES.filter((feature) => adapter.features.has(feature)),
    requiredLimits: {
      ...(options.largeBuffers && { maxBufferSize, maxStorageBufferBindingSize }),
      maxStorageBuffersPerShaderStage: Math.min(
        STORAGE_BUFFERS_A_PASS + 1,
        adapter.limits.maxStorageBuffersPerShaderStage,
      ),
    },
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
