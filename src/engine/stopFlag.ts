import { readBytes } from './readback';

/** Where a guarded program has its flag, in group 0. It is of a kind that the program has room for one more of. */
export interface StopBinding {
  kind: 'texture' | 'buffer';
  binding: number;
}

export function stopLayout({ kind, binding }: StopBinding): GPUBindGroupLayoutEntry {
  const slot = { binding, visibility: GPUShaderStage.COMPUTE };
  return kind === 'texture'
    ? { ...slot, storageTexture: { format: 'r32uint', access: 'read-write' } }
    : { ...slot, buffer: { type: 'storage' } };
}

/** The word in which a guarded program names the loop that ran out. */
export class StopFlag {
  private readonly texture: GPUTexture;
  private readonly buffer: GPUBuffer;

  constructor(private readonly device: GPUDevice) {
    const label = 'stop flag';
    this.texture = device.createTexture({
      label,
      size: [1, 1],
      format: 'r32uint',
      usage: GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.COPY_SRC | GPUTextureUsage.COPY_DST,
    });
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
    this.buffer = device.createBuffer({ label, size: 4, usage });
  }

  entryFor({ kind, binding }: StopBinding): GPUBindGroupEntry {
    return { binding, resource: kind === 'texture' ? this.texture.createView() : { buffer: this.buffer } };
  }

  clear(): void {
    this.device.queue.writeTexture({ texture: this.texture }, new Uint32Array(1), {}, [1, 1]);
    this.device.queue.writeBuffer(this.buffer, 0, new Uint32Array(1));
  }

  /** The index of the loop that was stopped, or -1. */
  async read({ kind }: StopBinding): Promise<number> {
    const bytes = await readBytes(this.device, 4, (encoder, buffer) =>
      kind === 'texture'
        ? encoder.copyTextureToBuffer({ texture: this.texture }, { buffer }, [1, 1])
        : encoder.copyBufferToBuffer(this.buffer, 0, buffer, 0, 4),
    );
    return new Uint32Array(bytes.buffer)[0] - 1;
  }

  destroy(): void {
    this.texture.destroy();
    this.buffer.destroy();
  }
}
