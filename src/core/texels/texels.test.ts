import { afterAll, beforeAll, expect, test } from 'vitest';
import { create, globals } from 'webgpu';
import { createField, valueAt } from '../field';
import { numberToHalf } from '../half';
import { randomSource } from '../numbers';
import { decodeSurface, encodeSurface } from './surface';
import { dtypeOfSample, surfaceBytesOf, texelFormats, whiteOfSample } from './texelFormats';

const SIDE = 512;
// A device of its own, since the product asks for no compressed textures.
const api = create([]);
let device: GPUDevice;

beforeAll(async () => {
  Object.assign(globalThis, globals);
  device = await (await api.requestAdapter())!.requestDevice({
    requiredFeatures: ['texture-compression-bc'],
  });
});
afterAll(() => device.destroy());

/** RGBA floats, as the GPU's sampler gives them. */
async function sampled(format: GPUTextureFormat, bytes: Uint8Array<ArrayBuffer>, side: number) {
  device.pushErrorScope('validation');
  const texture = device.createTexture({
    format,
    size: [SIDE, SIDE],
    usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
  });
  device.queue.writeTexture({ texture }, bytes, { bytesPerRow: bytes.length / (SIDE / side) }, [SIDE, SIDE]);
  const size = 16 * SIDE * SIDE;
  const buffer = device.createBuffer({ size, usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC });
  const staging = device.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
  const code = `@group(0) @binding(0) var source: texture_2d<f32>;
    @group(0) @binding(1) var<storage, read_write> texels: array<vec4f>;
    @compute @workgroup_size(8, 8) fn main(@builtin(global_invocation_id) at: vec3u) {
      texels[at.y * ${SIDE} + at.x] = textureLoad(source, at.xy, 0);
    }`;
  const pipeline = device.createComputePipeline({
    layout: 'auto',
    compute: { module: device.createShaderModule({ code }) },
  });
  const entries = [texture.createView(), { buffer }].map((resource, binding) => ({ binding, resource }));
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.dispatchWorkgroups(SIDE / 8, SIDE / 8);
  pass.end();
  encoder.copyBufferToBuffer(buffer, 0, staging, 0, size);
  device.queue.submit([encoder.finish()]);
  expect((await device.popErrorScope())?.message).toBeUndefined();
  await staging.mapAsync(GPUMapMode.READ);
  return new Float32Array(staging.getMappedRange().slice(0));
}

// Hardware may blend the colours of BC1 to BC5 roughly; the rest are exact.
test.each([
  ['bc1', 'bc1-rgba-unorm', 8],
  ['bc2', 'bc2-rgba-unorm', 8],
  ['bc3', 'bc3-rgba-unorm', 8],
  ['bc4', 'bc4-r-unorm', 8],
  ['bc5s', 'bc5-rg-snorm', 8],
  ['bc6h', 'bc6h-rgb-ufloat', 0],
  ['bc6hs', 'bc6h-rgb-float', 0],
  ['bc7', 'bc7-rgba-unorm', 0.01],
  ['rgb9e5', 'rgb9e5ufloat', 0],
  ['rg11b10f', 'rg11b10ufloat', 0],
  ['rgb10a2', 'rgb10a2unorm', 0.01],
  ['bgra8', 'bgra8unorm', 0.01],
] as const)(
  "random bytes decode as %s the way the GPU's sampler does",
  async (name, gpuFormat, tolerance) => {
    const format = texelFormats[name];
    const random = randomSource(1);
    const bytes = new Uint8Array(surfaceBytesOf(format, SIDE, SIDE)).map(() => 256 * random());
    // A BC7 block with no mode is reserved, and drivers differ on its alpha.
    if (name === 'bc7') for (let at = 0; at < bytes.length; at += 16) bytes[at] ||= 128;
    const expected = await sampled(gpuFormat, bytes, format.side);
    decodeSurface(bytes, format, SIDE, SIDE).forEach((plane, channel) => {
      const white = whiteOfSample(format.samples[channel], format.codec);
      const wrong = plane.data.findIndex(
        (_, at) => Math.abs(valueAt(plane, at) - expected[4 * at + channel] * white) > tolerance,
      );
      expect(
        wrong,
        `channel ${channel}: ${valueAt(plane, wrong)}, not ${expected[4 * wrong + channel] * white}`,
      ).toBe(-1);
    });
  },
);

test.each(Object.keys(texelFormats))('a gradient of an odd size survives encoding as %s', (name) => {
  const format = texelFormats[name];
  const [width, height] = [61, 6];
  const whites = format.samples.map((sample) => whiteOfSample(sample, format.codec));
  const planes = format.samples.map((sample, channel) => {
    const dtype = dtypeOfSample(sample, format.codec);
    const sign = sample.kind === 'signed' && channel === 0 ? -1 : 1;
    const values = Array.from(
      { length: width * height },
      (_, at) => sign * whites[channel] * (sample.name === 'A' ? 1 : 0.2 + (at % width) / (80 + 9 * channel)),
    );
    return createField(dtype, [height, width], dtype === 'f16' ? values.map(numberToHalf) : values);
  });
  decodeSurface(encodeSurface(planes, format), format, width, height).forEach((plane, channel) => {
    const errors = Array.from(
      plane.data,
      (_, at) => Math.abs(valueAt(plane, at) - valueAt(planes[channel], at)) / whites[channel],
    );
    expect(Math.max(...errors)).toBeLessThanOrEqual(format.codec || name === 'rg11b10f' ? 0.025 : 0);
  });
});
