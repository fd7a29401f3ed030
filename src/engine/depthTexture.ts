import { memo } from '../core/memo';
import code from './depthCopy.wgsl?raw';

const FORMAT = 'depth32float';

const drawingFor = memo((device: GPUDevice) => {
  const label = 'depth copy';
  const module = device.createShaderModule({ label, code });
  const texture = { sampleType: 'unfilterable-float', viewDimension: '2d-array' } as const;
  const layout = device.createBindGroupLayout({
    label,
    entries: [{ binding: 0, visibility: GPUShaderStage.FRAGMENT, texture }],
  });
  const pipeline = device.createRenderPipeline({
    label,
    layout: device.createPipelineLayout({ label, bindGroupLayouts: [layout] }),
    vertex: { module },
    fragment: { module, targets: [] },
    depthStencil: { format: FORMAT, depthWriteEnabled: true, depthCompare: 'always' },
  });
  return { layout, pipeline };
});

/** A depth texture with the first channel of every level and layer of `values`. The caller owns both. */
export function depthTextureOf(device: GPUDevice, values: GPUTexture): GPUTexture {
  const { label, width, height, depthOrArrayLayers, mipLevelCount } = values;
  const { layout, pipeline } = drawingFor(device);
  const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.RENDER_ATTACHMENT;
  const depth = device.createTexture({
    label,
    size: [width, height, depthOrArrayLayers],
    mipLevelCount,
    format: FORMAT,
    usage,
  });
  const encoder = device.createCommandEncoder({ label });
  for (let baseMipLevel = 0; baseMipLevel < mipLevelCount; baseMipLevel++) {
    for (let baseArrayLayer = 0; baseArrayLayer < depthOrArrayLayers; baseArrayLayer++) {
      const part = { baseMipLevel, mipLevelCount: 1, baseArrayLayer, arrayLayerCount: 1 };
      const view = depth.createView({ ...part, dimension: '2d' });
      const resource = values.createView({ ...part, dimension: '2d-array' });
      const pass = encoder.beginRenderPass({
        colorAttachments: [],
        depthStencilAttachment: { view, depthClearValue: 0, depthLoadOp: 'clear', depthStoreOp: 'store' },
      });
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, device.createBindGroup({ label, layout, entries: [{ binding: 0, resource }] }));
      pass.draw(3);
      pass.end();
    }
  }
  device.queue.submit([encoder.finish()]);
  return depth;
}
