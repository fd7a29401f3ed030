import { pause } from '../../core/steps';
import type { Gpu } from '../../engine/device';

/** The browser takes a frame or two to present a canvas, and reports a loss soon after. */
const WAIT_MS = 1000;

/** Whether a fresh device is lost to an empty canvas, as in Chromium without GPU compositing. The user's input is then not the cause. */
export async function canvasKillsDevice(requestGpu: () => Promise<Gpu | undefined>): Promise<boolean> {
  const { device } = (await requestGpu().catch(() => undefined)) ?? {};
  if (!device) return false;
  const canvas = Object.assign(document.createElement('canvas'), { width: 1, height: 1 });
  document.body.append(canvas);
  const context = canvas.getContext('webgpu')!;
  context.configure({ device, format: navigator.gpu.getPreferredCanvasFormat() });
  const encoder = device.createCommandEncoder({ label: 'canvas probe' });
  const view = context.getCurrentTexture().createView();
  encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }] }).end();
  device.queue.submit([encoder.finish()]);
  const lost = await Promise.race([device.lost.then(() => true), pause(WAIT_MS).then(() => false)]);
  canvas.remove();
  device.destroy();
  return lost;
}
