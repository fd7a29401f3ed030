import { constants, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { InputError } from '../core/errors';
import { openGpu, type Gpu } from '../engine/device';
import { swiftShaderEnvironment } from './chromium.js';
import { restBetweenPolls } from './polling';
import { warn } from './terminal';

/** Dawn aborts the process if its entry object is collected while a device lives. */
const keptAlive: GPU[] = [];

/** Exact timestamps, and `shader-f16`, which Dawn hides on NVIDIA under Vulkan unless it is asked. */
const DAWN_TOGGLES = [
  'disable-dawn-features=timestamp_quantization',
  'enable-dawn-features=vulkan_enable_f16_on_nvidia',
];

/** What `navigator.gpu` is in a page, once a device is open. */
export function dawnApi(): GPU {
  return keptAlive.at(-1)!;
}

export async function openDawn(options: { largeBuffers: boolean }): Promise<Gpu | undefined> {
  const dawn = await import('webgpu').catch((cause: NodeJS.ErrnoException) => {
    const need =
      cause.code === 'ERR_MODULE_NOT_FOUND'
        ? ': "npm install webgpu"'
        : `, which did not load (${cause.message})`;
    throw new InputError(`Running on a GPU needs Dawn${need}, or add --cpu for the reference`, { cause });
  });
  Object.assign(globalThis, dawn.globals);
  process.env.XDG_RUNTIME_DIR ??= tmpdir();
  keptAlive.push(dawn.create(DAWN_TOGGLES));
  return openGpu(dawnApi(), options);
}

export const NO_DRIVER = 'There is no GPU and no software driver: install Chromium, which brings SwiftShader';

/** Linux's flag for a library that stays loaded after it is closed. */
const RTLD_NODELETE = 0x1000;

/**
 * A server may have no Vulkan loader, and a running process cannot change where libraries are looked for.
 * But once Chromium's loader is in memory, Dawn finds it by its name.
 */
function keepLoaded(library: string): void {
  try {
    process.dlopen({ exports: {} }, library, constants.dlopen.RTLD_LAZY | RTLD_NODELETE);
  } catch {
    // Node objects that it is not an add-on, by which time it is loaded.
  }
}

/** A GPU, or else SwiftShader. The Vulkan loader reads which driver to use each time. */
export async function openAnyDriver(): Promise<Gpu | undefined> {
  const gpu = await openDawn({ largeBuffers: true });
  const manifest = !gpu && swiftShaderEnvironment()?.VK_DRIVER_FILES;
  if (!manifest) return gpu;
  // Loaders before 1.3.207 know only the second name.
  process.env.VK_DRIVER_FILES = process.env.VK_ICD_FILENAMES = manifest;
  keepLoaded(join(dirname(manifest), 'libvulkan.so.1'));
  return openDawn({ largeBuffers: true });
}

/** Lends a GPU to `work`, and says so if it is a software one. Call it before a command prints its results. */
export async function withGpu<T>(work: (gpu: Gpu) => Promise<T>): Promise<T> {
  const gpu = await openAnyDriver();
  if (!gpu) throw new InputError(`${NO_DRIVER}, or add --cpu`);
  if (gpu.software) {
    warn(`No GPU was found, so this runs on a software driver: ${gpu.name}`);
    restBetweenPolls();
  }
  try {
    return await work(gpu);
  } finally {
    gpu.device.destroy();
  }
}
