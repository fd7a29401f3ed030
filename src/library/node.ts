import { openDawn } from '../cli/gpu.js';
import { InputError } from '../core/errors.js';

/** Opens a device through Dawn, the optional package `webgpu`. Destroy it when done, so that the process can end. */
export async function openDevice(): Promise<GPUDevice> {
  const gpu = await openDawn({ largeBuffers: true });
  if (!gpu) throw new InputError('There is no GPU; name a software Vulkan driver in VK_DRIVER_FILES');
  return gpu.device;
}
