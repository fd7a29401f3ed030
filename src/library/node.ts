import { NO_DRIVER, openAnyDriver } from '../cli/gpu.js';
import { InputError } from '../core/errors.js';

/**
 * Opens a GPU through Dawn, the optional package `webgpu`; with none, Chromium's software driver.
 * Destroy the device when done, so that the process can end.
 */
export async function openDevice(): Promise<GPUDevice> {
  const gpu = await openAnyDriver();
  if (!gpu) throw new InputError(NO_DRIVER);
  return gpu.device;
}
