import { byteLength, fieldFromBytes, rowBytes, type Field, type Fields } from '../core/field';
import type { GpuJob } from '../core/gpuJob';
import type { Rows } from '../core/lab';
import { nextPowerOfTwo, roundUp } from '../core/numbers';
import { awaitValues, mapValues } from '../core/records';
import { copyInSteps } from '../core/steps';
import { OutOfMemoryError, watchErrors } from './device';
import type { GpuField } from './memory';

/** Staging buffers that wait for the next read, so that reading allocates only the first time. */
const idleStaging = new WeakMap<GPUDevice, GPUBuffer[]>();
const MAX_IDLE_BUFFERS = 40;
/** For one, and for all together: enough for the outputs of a 4K frame. */
const MAX_IDLE_BYTES = 64 * 2 ** 20;
const MAX_IDLE_TOTAL = 2 * MAX_IDLE_BYTES;

/** Reads `bytes` bytes that `copy` puts in a staging buffer. The copy is queued before this returns. */
export async function readBytes(
  device: GPUDevice,
  bytes: number,
  copy: (encoder: GPUCommandEncoder, staging: GPUBuffer) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  const mappedBytes = Math.max(4, roundUp(bytes, 4));
  const size = mappedBytes > MAX_IDLE_BYTES ? mappedBytes : nextPowerOfTwo(Math.max(mappedBytes, 4096));
  const idle = idleStaging.get(device) ?? [];
  idleStaging.set(device, idle);
  const waiting = idle.findIndex((buffer) => buffer.size === size);
  const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
  const { result: staging, error } =
    waiting < 0
      ? watchErrors(device, () => device.createBuffer({ label: 'readback', size, usage }))
      : { result: idle.splice(waiting, 1)[0] };

  const encoder = device.createCommandEncoder({ label: 'readback' });
  copy(encoder, staging);
  device.queue.submit([encoder.finish()]);
  await staging.mapAsync(GPUMapMode.READ, 0, mappedBytes).catch(async (failure: unknown) => {
    staging.destroy();
    throw (await error) instanceof GPUOutOfMemoryError ? new OutOfMemoryError() : failure;
  });
  const result = await copyInSteps(new Uint8Array(staging.getMappedRange(0, mappedBytes), 0, bytes));
  staging.unmap();

  if (size > MAX_IDLE_BYTES) staging.destroy();
  else idle.push(staging);
  while (idle.length > MAX_IDLE_BUFFERS || idle.reduce((sum, each) => sum + each.size, 0) > MAX_IDLE_TOTAL)
    idle.shift()!.destroy();
  return result;
}

export async function readField(device: GPUDevice, field: GpuField): Promise<Field> {
  const bytes = byteLength(field);
  const data = await readBytes(device, bytes, (encoder, staging) =>
    encoder.copyBufferToBuffer(field.buffer, 0, staging, 0, roundUp(bytes, 4)),
  );
  return fieldFromBytes(field.dtype, field.shape, data);
}

/** Reads the same rows of several fields into one array. The first row starts at a multiple of 4 bytes in each. */
export async function readRows(
  device: GPUDevice,
  fields: Record<string, GpuField>,
  { from, to }: Rows,
): Promise<Fields> {
  let end = 0;
  const parts = mapValues(fields, (field) => {
    const [start, bytes] = [end, roundUp((to - from) * rowBytes(field), 4)];
    end += bytes;
    return { field, start, bytes };
  });
  const data = await readBytes(device, end, (encoder, staging) => {
    for (const { field, start, bytes } of Object.values(parts))
      encoder.copyBufferToBuffer(field.buffer, from * rowBytes(field), staging, start, bytes);
  });
  return mapValues(parts, ({ field: { dtype, shape }, start }) =>
    fieldFromBytes(dtype, shape.with(0, to - from), data.subarray(start)),
  );
}

/** Reads a job's outputs, which `find` looks up by their names in a program. Every copy is queued before this returns. */
export function readOutputs(
  device: GPUDevice,
  { inputs, outputs }: GpuJob,
  find: (name: string) => GpuField | undefined,
  names: Iterable<string>,
): Promise<Fields> {
  const reads = new Map<string, Promise<Field>>();
  const start = async (name: string): Promise<Field> => {
    const { derived } = outputs[name];
    if (!derived) return readField(device, find(`out_${name}`)!);
    return derived.make(derived.from in outputs ? await read(derived.from) : inputs[derived.from]);
  };
  const read = (name: string) => reads.get(name) ?? reads.set(name, start(name)).get(name)!;
  return awaitValues(Object.fromEntries([...names].map((name) => [name, read(name)])));
}

/** Reads stretches of `length` bytes, at any alignment, and joins them. */
export async function readStretches(
  device: GPUDevice,
  buffer: GPUBuffer,
  starts: number[],
  length: number,
): Promise<Uint8Array> {
  const pitch = roundUp(length, 4) + 4;
  const padded = await readBytes(device, pitch * starts.length, (encoder, staging) =>
    starts.forEach((start, index) => {
      const aligned = start - (start % 4);
      encoder.copyBufferToBuffer(
        buffer,
        aligned,
        staging,
        index * pitch,
        roundUp(start + length, 4) - aligned,
      );
    }),
  );
  const joined = new Uint8Array(length * starts.length);
  starts.forEach((start, index) => {
    const from = index * pitch + (start % 4);
    joined.set(padded.subarray(from, from + length), index * length);
  });
  return joined;
}
