import { byteLength } from '../core/field';
import { levelName } from '../core/mipLevels';
import { errorAt } from '../core/problems';
import type { Command } from './commands';
import type { GpuField } from './memory';
import type { TextureBinding } from './program/variables';
import { levelCountOf, levelSize, textureShapeOf } from './textureShape';

/** WebGPU copies several rows at once only if each is a multiple of this. */
const ROW_ALIGNMENT = 256;

/** Owns the textures that stand for outputs, scratch buffers and inputs that another run supplies. */
export class FieldTextures {
  private readonly slots = new Map<string, { texture: GPUTexture; description: string }>();

  constructor(private readonly device: GPUDevice) {}

  /** `levels` has the field `name`, and then any further mip levels. `binding` is a storage texture if any is on it. */
  textureFor(name: string, levels: GpuField[], binding: TextureBinding): GPUTexture {
    if (binding.kind === 'texture' && binding.sampled === 'depth')
      throw errorAt(
        binding.place,
        `${binding.name} is a depth texture, which only a file can fill; declare it as a texture_2d<f32>`,
      );
    const storageFormat = binding.kind === 'storageTexture' ? binding.format : undefined;
    const shape = textureShapeOf(levels[0], binding, this.device.limits, storageFormat);
    const { TEXTURE_BINDING, STORAGE_BINDING, COPY_SRC, COPY_DST } = GPUTextureUsage;
    const usage = TEXTURE_BINDING | COPY_SRC | COPY_DST | (storageFormat ? STORAGE_BINDING : 0);
    const descriptor = { label: name, ...shape, mipLevelCount: levelCountOf(levels, shape), usage };
    const description = JSON.stringify(descriptor);
    const old = this.slots.get(name);
    if (old?.description === description) return old.texture;
    old?.texture.destroy();
    const texture = this.device.createTexture(descriptor);
    this.slots.set(name, { texture, description });
    return texture;
  }

  trim(keep: (name: string) => boolean): void {
    for (const [name, { texture }] of this.slots)
      if (!keep(name) && this.slots.delete(name)) texture.destroy();
  }
}

type Home = 'buffer' | 'texture';

/**
 * Follows, through one run, whether a field's buffer or its texture has the newest values, and copies when
 * the other is asked for. Copies that only feed the first use or the panels stay out of the timed commands.
 */
export class TextureTraffic {
  readonly before: Command[] = [];
  private readonly fresh = new Map<string, Home | 'both'>();
  private readonly pairs = new Map<string, { field: GpuField; texture: GPUTexture; mipLevel: number }>();

  pair(name: string, levels: GpuField[], texture: GPUTexture): void {
    for (let mipLevel = 0; mipLevel < texture.mipLevelCount; mipLevel++)
      this.pairs.set(levelName(name, mipLevel), { field: levels[mipLevel], texture, mipLevel });
  }

  /** The copies that must come before this use. */
  use(name: string, home: Home, writes: boolean): Command[] {
    const fresh = this.fresh.get(name);
    const stale = (fresh ?? 'buffer') !== home && fresh !== 'both';
    if (writes || stale) this.fresh.set(name, writes ? home : 'both');
    if (!stale) return [];
    if (fresh) return [this.copy(name, home)];
    this.before.push(this.copy(name, home));
    return [];
  }

  after(): Command[] {
    return [...this.pairs.keys()].flatMap((name) => this.use(name, 'buffer', false));
  }

  private copy(name: string, to: Home): Command {
    const { field, texture, mipLevel } = this.pairs.get(name)!;
    const size = [texture.width, texture.height, texture.depthOrArrayLayers];
    const [width, height, layers] = levelSize(size, texture.dimension, mipLevel);
    const rowBytes = byteLength(field) / (height * layers);
    const atOnce = rowBytes % ROW_ALIGNMENT === 0;
    const encode = (encoder: GPUCommandEncoder) => {
      for (let row = 0; row < (atOnce ? 1 : height * layers); row++) {
        const linear = {
          buffer: field.buffer,
          offset: row * rowBytes,
          ...(atOnce && { bytesPerRow: rowBytes, rowsPerImage: height }),
        };
        const tiled = { texture, mipLevel, origin: [0, row % height, Math.floor(row / height)] };
        const extent = atOnce ? [width, height, layers] : [width, 1, 1];
        if (to === 'texture') encoder.copyBufferToTexture(linear, tiled, extent);
        else encoder.copyTextureToBuffer(tiled, linear, extent);
      }
    };
    return { kind: 'transfer', encode };
  }
}
