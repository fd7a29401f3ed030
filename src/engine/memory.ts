import { InputError } from '../core/errors';
import { byteLength, bytesOf, describeType, type Field, type FieldType } from '../core/field';
import { nextPowerOfTwo, roundUp } from '../core/numbers';

/** A field on the GPU: the bytes of its `.npy`, with no row padding. The next run of its runner reuses the buffer. */
export interface GpuField extends FieldType {
  buffer: GPUBuffer;
}

/** A field is bound with zeros up to a whole vec4u, so that a program can read it 16 bytes at a time. */
export function boundBytes(type: FieldType): number {
  return Math.max(16, roundUp(byteLength(type), 16));
}

/** Up to here a buffer has room to double; past it, room for a quarter more. */
const ROOMY_BYTES = 32 * 2 ** 20;

/** Owns a runner's buffers, by name. They only grow, and with room to spare, so a slider allocates nothing. */
export class Memory {
  private readonly slots = new Map<string, { buffer: GPUBuffer; holds?: Field }>();

  constructor(private readonly device: GPUDevice) {}

  allocate(name: string, type: FieldType, reserveBytes = 0): GpuField {
    const bytes = boundBytes(type);
    const limit = Math.min(this.device.limits.maxStorageBufferBindingSize, this.device.limits.maxBufferSize);
    if (bytes > limit) {
      throw new InputError(
        `${name}, ${describeType(type)}, needs ${bytes} bytes; this GPU binds at most ${limit}`,
      );
    }
    const existing = this.slots.get(name)?.buffer;
    if (!existing || existing.size < bytes) {
      existing?.destroy();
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

  /** Does nothing if the buffer already holds this very field. */
  upload(name: string, field: Field): GpuField {
    const resident = this.allocate(name, field);
    const slot = this.slots.get(name)!;
    if (slot.holds === field) return resident;
    const bytes = bytesOf(field);
    const whole = bytes.length - (bytes.length % 16);
    const tail = new Uint8Array(boundBytes(field) - whole);
    tail.set(bytes.subarray(whole));
    if (whole > 0) this.device.queue.writeBuffer(slot.buffer, 0, bytes.buffer, bytes.byteOffset, whole);
    if (tail.length > 0) this.device.queue.writeBuffer(slot.buffer, whole, tail);
    slot.holds = field;
    return resident;
  }

  /** Frees every buffer whose name `keep` turns down. */
  trim(keep: (name: string) => boolean): void {
    for (const [name, { buffer }] of this.slots) {
      if (keep(name)) continue;
      buffer.destroy();
      this.slots.delete(name);
    }
  }
}
