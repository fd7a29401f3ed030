import { swiftShaderEnvironment } from '../cli/chromium.js';

/** Points the test processes at SwiftShader, unless VK_DRIVER_FILES already names a driver. */
export function setup(): void {
  const { VK_DRIVER_FILES } = process.env;
  Object.assign(process.env, swiftShaderEnvironment(), VK_DRIVER_FILES && { VK_DRIVER_FILES });
}
