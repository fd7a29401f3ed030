import { readBytes } from './readback';

/** Where the guard's one-texel flag is bound, in group 0. It is a texture, so a program keeps all 8 storage buffers. */
export const STOP_FLAG_BINDING = 999;

/** The texel in which a guarded program names the loop that ran out. */
export class StopFlag {
  readonly view: GPUTextureView;
  private readonly texture: GPUTexture;

  constructor(private readonly device: GPUDevice) {
    const { STORAGE_BINDING, COPY_SRC, COPY_DST } = GPUTextureUsage;
    this.texture = device.createTexture({
      label: 'stop flag',
      size: [1, 1],
      format: 'r32uint',
      usage: STORAGE_BINDING | COPY_SRC | COPY_DST,
    });
    this.view = this.texture.createView();
  }

  clear(): void {
    this.device.queue.writeTexture({ texture: this.texture }, new Uint32Array(1), {}, [1, 1]);
  }

  /** The index of the loop that was stopped, or -1. */
  async read(): Promise<number> {
    const bytes = await readBytes(this.device, 4, (encoder, buffer) =>
      encoder.copyTextureToBuffer({ texture: this.texture }, { buffer }, [1, 1]),
    );
    return new Uint32Array(bytes.buffer)[0] - 1;
  }

  destroy(): void {
    this.texture.destroy();
  }
}
