import { expect, it } from 'vitest';
import { bytesOf, createField } from '../core/field';
import { mapValues } from '../core/records';
import { testGpu } from '../testing/gpu';
import { ownShaderJob } from '../testing/ownShader';
import { RESULT_WORDS, validProgram, type ValidProgram } from '../testing/validPrograms';
import { readBytes } from './readback';

const gpu = testGpu();
const PROGRAMS = 12 * Number(process.env.FUZZ ?? 1);
const UNIFORM_BYTES = 16384;

/** Runs `code` as a host program would, with buffers by their binding numbers. */
function dispatch(device: GPUDevice, code: string, entryPoint: string, buffers: Record<number, GPUBuffer>) {
  const pipeline = device.createComputePipeline({
    layout: 'auto',
    compute: { module: device.createShaderModule({ code }), entryPoint },
  });
  const entries = Object.entries(buffers).map(([binding, buffer]) => ({
    binding: Number(binding),
    resource: { buffer },
  }));
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.dispatchWorkgroups(1);
  pass.end();
  device.queue.submit([encoder.finish()]);
}

/** The GPU's compiler lays out the uniform too: a second program assigns each number to a storage variable of its type. */
async function runBare({ text, members }: ValidProgram, valueOf: (number: string) => number) {
  const { device } = gpu.runner;
  const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_SRC;
  const [uniform, result] = [UNIFORM_BYTES, 4 * RESULT_WORDS].map((size) =>
    device.createBuffer({ size, usage }),
  );
  const assignments = Object.values(members)
    .flat()
    .map((number) => `${number} = ${valueOf(number)};`);
  const filler = `${text.replace('var<uniform>', 'var<storage, read_write>')}\n@compute @workgroup_size(1) fn fill() { ${assignments.join(' ')} }`;
  device.pushErrorScope('validation');
  dispatch(device, filler, 'fill', { 0: uniform });
  dispatch(device, text, 'main', { 0: uniform, [text.includes('@binding(999)') ? 999 : 1]: result });
  expect((await device.popErrorScope())?.message).toBeUndefined();
  const bytes = await readBytes(device, result.size, (encoder, staging) =>
    encoder.copyBufferToBuffer(result, 0, staging, 0, result.size),
  );
  for (const buffer of [uniform, result]) buffer.destroy();
  return bytes;
}

it.each(Array.from({ length: PROGRAMS }, (_, seed) => seed))(
  'gives what the bare device gives for valid program %i',
  async (seed) => {
    const program = validProgram(seed);
    const numbers = Object.values(program.members).flat();
    const valueOf = (number: string) => 2 + numbers.indexOf(number);
    const params = mapValues(program.members, (list) =>
      list.length === 1 ? valueOf(list[0]) : list.map(valueOf),
    );
    // A condition sends every other program through the linker, which prints it anew.
    const text = seed % 2 ? `${program.text}\n@if(false) const unused = 1;` : program.text;
    const job = await ownShaderJob(text, { params, inputs: { result: createField('u32', [RESULT_WORDS]) } });
    expect(bytesOf((await gpu.runner.run(job)).result)).toEqual(await runBare(program, valueOf));
  },
);
