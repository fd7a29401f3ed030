import { spawnSync } from 'node:child_process';
import { tmpdir } from 'node:os';
import { InputError } from '../core/errors';
import { openGpu, type Gpu } from '../engine/device';
import { swiftShaderEnvironment } from './chromium.js';
import { restBetweenPolls } from './polling';

/** Dawn aborts the process if its entry object is collected while a device lives. */
const keptAlive: GPU[] = [];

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
  keptAlive.push(dawn.create(['disable-dawn-features=timestamp_quantization']));
  return openGpu(dawnApi(), options);
}

/** A GPU, or else SwiftShader. The system's Vulkan loader reads which driver to use each time. */
export async function openAnyDriver(): Promise<Gpu | undefined> {
  const gpu = await openDawn({ largeBuffers: true });
  const software = !gpu && swiftShaderEnvironment();
  if (!software) return gpu;
  process.env.VK_DRIVER_FILES = software.VK_DRIVER_FILES;
  return openDawn({ largeBuffers: true });
}

/** Lends a GPU to `work`, and says so if it is a software one. Call it before a command prints its results. */
export async function withGpu<T>(work: (gpu: Gpu) => Promise<T>): Promise<T> {
  const gpu = (await openAnyDriver()) ?? restartOnSoftwareDriver();
  if (gpu.software) {
    console.error(`No GPU was found, so this runs on a software driver: ${gpu.name}`);
    restBetweenPolls();
  }
  try {
    return await work(gpu);
  } finally {
    gpu.device.destroy();
  }
}

/** With no system loader Chromium's is needed. The library path is read only when a process starts, so the whole command runs again. */
function restartOnSoftwareDriver(): never {
  const environment = swiftShaderEnvironment();
  if (!environment || environment.VK_DRIVER_FILES === process.env.TEXELSCOPE_TRIED_DRIVER) {
    throw new InputError(
      'There is no GPU and no software driver: install Chromium, which brings SwiftShader, or add --cpu',
    );
  }
  const env = { ...process.env, ...environment, TEXELSCOPE_TRIED_DRIVER: environment.VK_DRIVER_FILES };
  const { status } = spawnSync(process.execPath, [...process.execArgv, ...process.argv.slice(1)], {
    env,
    stdio: 'inherit',
  });
  if (status === null) throw new InputError('The software driver crashed; try a smaller input, or add --cpu');
  process.exit(status);
}
