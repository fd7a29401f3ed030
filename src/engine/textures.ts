import { bitsOf, byteLength, bytesOf, createField, type Field } from '../core/field';
import { toHalf } from '../core/half';
import { memo } from '../core/memo';
import { depthTextureOf } from './depthTexture';
import type { TextureBinding } from './program/variables';
import { levelCountOf, levelSize, textureShapeOf } from './textureShape';

const inHalves = memo((field: Field) => createField('f16', field.shape, bitsOf(field).map(toHalf)), 32);

/** Owns the copies of inputs that a program declares as textures. */
export class InputTextures {
  private readonly slots = new Map<string, { name: string; texture: GPUTexture; holds: Field[] }>();

  constructor(private readonly device: GPUDevice) {}

  /** `given` has the field `name`, and then any further mip levels. */
  textureFor(name: string, given: Field[], binding: TextureBinding, filtered: boolean): GPUTexture {
    const { device } = this;
    const sampled = binding.kind === 'texture' && binding.sampled;
    // Filtering 32-bit floats is optional in WebGPU, and many phones cannot.
    const unfilterable = given[0].dtype === 'f32' && !device.features.has('float32-filterable');
    const levels =
      filtered && unfilterable && sampled === 'f32' ? given.map((level) => inHalves(level)) : given;
    const storageFormat = binding.kind === 'storageTexture' ? binding.format : undefined;
    const shape = textureShapeOf(levels[0], binding, device.limits, storageFormat);
    const key = `${name} as ${binding.typeName}, ${levels[0].dtype}`;
    const old = this.slots.get(key);
    if (old?.holds.length === levels.length && old.holds.every((field, at) => field === levels[at]))
      return old.texture;
    old?.texture.destroy();

    const { TEXTURE_BINDING, STORAGE_BINDING, COPY_DST } = GPUTextureUsage;
    const usage = COPY_DST | (storageFormat ? STORAGE_BINDING : TEXTURE_BINDING);
    const mipLevelCount = levelCountOf(levels, shape);
    const written = device.createTexture({ label: name, ...shape, mipLevelCount, usage });
    levels.slice(0, mipLevelCount).forEach((field, mipLevel) => {
      const [width, height, layers] = levelSize(shape.size, shape.dimension, mipLevel);
      const rows = { bytesPerRow: byteLength(field) / (height * layers), rowsPerImage: height };
      device.queue.writeTexture({ texture: written, mipLevel }, bytesOf(field), rows, [
        width,
        height,
        layers,
      ]);
    });
    const texture = sampled === 'depth' ? depthTextureOf(device, written) : written;
    if (texture !== written) written.destroy();
    this.slots.set(key, { name, texture, holds: levels });
    return texture;
  }

  trim(keep: (name: string) => boolean): void {
    for (const [key, { name, texture }] of this.slots)
      if (!keep(name) && this.slots.delete(key)) texture.destroy();
  }
}
