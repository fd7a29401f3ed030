// Decodes random elements here and with the GPU's sampler: node tools/run.js tools/checkTexels.ts
// Where the two agree, it prints the digest that src/core/texels/texels.test.ts holds.
// It needs a GPU or lavapipe; under Dawn, SwiftShader reads compressed textures as zeros.
import { create, globals } from 'webgpu';
import { valueAt } from '../src/core/field';
import { texelFormats, whiteOfSample } from '../src/core/texels/texelFormats';
import { decodeRandomElements, RANDOM_SIDE as SIDE } from '../src/testing/randomElements';

// Hardware may blend the colours of BC1 to BC5 roughly; the rest are exact.
const CHECKS = [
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
] as const;

Object.assign(globalThis, globals);
const api = create([]);
const device = await (await api.requestAdapter())!.requestDevice({
  requiredFeatures: ['texture-compression-bc'],
});

/** RGBA floats, as the GPU's sampler gives them. */
async function sampled(
  format: GPUTextureFormat,
  bytes: Uint8Array<ArrayBuffer>,
  side: number,
): Promise<Float32Array> {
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
  await staging.mapAsync(GPUMapMode.READ);
  return new Float32Array(staging.getMappedRange().slice(0));
}

for (const [name, gpuFormat, tolerance] of CHECKS) {
  const { blockWidth: side, samples, codec } = texelFormats[name];
  const { bytes, planes, digest } = await decodeRandomElements(name);
  const expected = await sampled(gpuFormat, bytes, side);
  const differs = planes.some((plane, channel) =>
    plane.data.some(
      (_, at) =>
        Math.abs(valueAt(plane, at) - expected[4 * at + channel] * whiteOfSample(samples[channel], codec)) >
        tolerance,
    ),
  );
  console.log(differs ? `${name} differs` : `  ['${name}', '${digest}'],`);
}
device.destroy();
// Dawn keeps the process alive, and aborts it if its entry object is collected first.
process.exit(api && 0);
