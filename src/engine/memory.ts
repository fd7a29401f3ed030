import { InputError } from '../core/errors';
import { byteLength, bytesOf, describeType, type Field, type FieldType } from '../core/field';
import { nextPowerOfTwo, roundUp } from '../core/numbers';
import { inByteSteps, STEP_BYTES } from '../core/steps';
import { OutOfMemoryError, watchErrors } from './device';

/** A field on the GPU: the bytes of its `.npy`, with no row padding. The next run of its runner reuses the buffer. */
export interface GpuField extends FieldType {
  buffer: GPUBuffer;
}

/** A field is followed by zeros up to a whole vec4u, so that a program can read it 16 bytes at a time. */
export function boundBytes(type: FieldType): number {
  return Math.max(16, roundUp(byteLength(type), 16));
}

/** Up to here a buffer has room to double; past it, room for a quarter more. */
const ROOMY_BYTES = 32 * 2 ** 20;

const stagingName = (name: string) => `${name} on its way`;

/** Owns a runner's buffers, by name. They only grow, and with room to spare, so a slider allocates nothing. */
export class Memory {
  buffersMade = 0;
  private readonly slots = new Map<string, { buffer: GPUBuffer; holds?: Field }>();

  constructor(private readonly device: GPUDevice) {}

  allocate(name: string, type: FieldType, reserveBytes = 0): GpuField {
    const bytes = boundBytes(type);
    const limit = this.checkFits(name, type);
    const existing = this.slots.get(name)?.buffer;
    if (!existing || existing.size < bytes) {
      existing?.destroy();
      this.buffersMade++;
      const wanted = Math.max(bytes, reserveBytes, 1024);
      const roomy = wanted <= ROOMY_BYTES ? nextPowerOfTwo(wanted) : existing ? wanted * 1.25 : wanted;
      const { STORAGE, UNIFORM, INDIRECT, COPY_SRC, COPY_DST } = GPUBufferUsage;
      const size = Math.max(bytes, roundUp(Math.min(roomy, limit - 16), 16));
      this.slots.set(name, {
        buffer: this.device.createBuffer({
          label: name,
          size,
          usage: STORAGE | UNIFORM | INDIRECT | COPY_SRC | COPY_DST,
        }),
      });
    }
    return { dtype: type.dtype, shape: type.shape, buffer: this.slots.get(name)!.buffer };
  }

  /** Makes room to bind more than a field's own bytes. If the buffer has to be replaced, its contents are lost. */
  widen(name: string, bytes: number): void {
    this.allocate(name, { dtype: 'u8', shape: [bytes] });
  }

  /** Does nothing if the buffer already holds this very field. */
  upload(name: string, field: Field): GpuField {
    const staged = this.slots.get(stagingName(name));
    if (staged?.holds === field) {
      this.slots.get(name)?.buffer.destroy();
      this.slots.set(name, staged);
      this.slots.delete(stagingName(name));
    }
    const resident = this.allocate(name, field);
    const slot = this.slots.get(name)!;
    if (slot.holds !== field) this.write(slot.buffer, field, 0, boundBytes(field));
    slot.holds = field;
    return resident;
  }

  /** Sends a large field ahead of `upload`, with pauses, so that a page does not freeze. What `name` holds stays meanwhile. */
  async stage(name: string, field: Field): Promise<void> {
    const staging = stagingName(name);
    const bytes = boundBytes(field);
    if (bytes <= STEP_BYTES || [name, staging].some((each) => this.slots.get(each)?.holds === field)) return;
    this.checkFits(name, field);
    const { error } = watchErrors(this.device, () => this.allocate(staging, field));
    const slot = this.slots.get(staging)!;
    slot.holds = undefined;
    if (await error) {
      this.trim((each) => each !== staging);
      throw new OutOfMemoryError();
    }
    await inByteSteps(bytes, (from, to) => {
      if (this.slots.get(staging) === slot) this.write(slot.buffer, field, from, to);
    });
    slot.holds = field;
  }

  /** Frees every buffer whose name `keep` turns down. */
  trim(keep: (name: string) => boolean): void {
    for (const [name, { buffer }] of this.slots) {
      if (keep(name)) continue;
      buffer.destroy();
      this.slots.delete(name);
    }
  }

  /** Gives the most that one buffer can bind. */
  private checkFits(name: string, type: FieldType): number {
    const bytes = boundBytes(type);
    const limit = Math.min(this.device.limits.maxStorageBufferBindingSize, this.device.limits.maxBufferSize);
    if (bytes > limit) {
      throw new InputError(
        `${name}, ${describeType(type)}, needs ${bytes} bytes; this GPU binds at most ${limit}`,
      );
    }
    return limit;
  }

  /** Writes a stretch of a field, with zeros past its end. Both ends are multiples of 16. */
  private write(buffer: GPUBuffer, field: Field, from: number, to: number): void {
    const bytes = bytesOf(field).subarray(from, to);
    const whole = bytes.length - (bytes.length % 16);
    const tail = new Uint8Array(to - from - whole);
    tail.set(bytes.subarray(whole));
    if (whole > 0) this.device.queue.writeBuffer(buffer, from, bytes.buffer, bytes.byteOffset, whole);
    if (tail.length > 0) this.device.queue.writeBuffer(buffer, from + whole, tail);
  }
}
