import { bitsOf, bytesOf, createField, describeType, dtypes, type Dtype, type Field } from '../core/field';
import { toHalf } from '../core/half';
import { memo } from '../core/memo';
import { errorAt } from '../core/problems';
import type { Binding } from './program/reflect';

type TextureBinding = Extract<Binding, { kind: 'texture' }>;

/** How a format's name starts, by its number of channels. */
export const CHANNEL_NAMES: Record<number, string | undefined> = { 1: 'r', 2: 'rg', 4: 'rgba' };

/** A format's ending, by the field's dtype and the type that the program samples. */
const ENCODINGS: Record<string, string | undefined> = {
  'u8 u32': '8uint',
  'u8 f32': '8unorm',
  'i8 i32': '8sint',
  'u16 u32': '16uint',
  'i16 i32': '16sint',
  'f16 f32': '16float',
  'u32 u32': '32uint',
  'i32 i32': '32sint',
  'f32 f32': '32float',
  'f32 u32': '32uint',
};

export function inputEncoding(dtype: Dtype, type: TextureBinding['type']): string | undefined {
  return ENCODINGS[`${dtype} ${type.sampled?.scalar}`];
}

const inHalves = memo((field: Field) => createField('f16', field.shape, bitsOf(field).map(toHalf)), 4);

/** Owns the copies of inputs that a program declares as `texture_2d`. */
export class InputTextures {
  private readonly slots = new Map<string, { texture: GPUTexture; view: GPUTextureView; holds: Field }>();

  constructor(private readonly device: GPUDevice) {}

  viewOf(binding: TextureBinding, field: Field, filtered: boolean): GPUTextureView {
    // Filtering 32-bit floats is optional in WebGPU, and many phones cannot.
    const unfilterable = field.dtype === 'f32' && !this.device.features.has('float32-filterable');
    return filtered && unfilterable && binding.type.sampled?.scalar === 'f32'
      ? this.upload({ ...binding, name: `${binding.name} as f16` }, inHalves(field))
      : this.upload(binding, field);
  }

  private upload({ name, type, place }: TextureBinding, field: Field): GPUTextureView {
    const [height, width = 0, channels = 1] = field.shape;
    const [prefix, encoding] = [CHANNEL_NAMES[channels], inputEncoding(field.dtype, type)];
    const limit = this.device.limits.maxTextureDimension2D;
    if (!prefix || !encoding || width * height === 0 || Math.max(width, height) > limit) {
      throw errorAt(
        place,
        `${name} is ${describeType(field)}, which no texture of this type holds (at most ${limit} a side)`,
      );
    }
    const format = (prefix + encoding) as GPUTextureFormat;
    const old = this.slots.get(name);
    if (old?.holds === field && old.texture.format === format) return old.view;
    old?.texture.destroy();

    const size = [width, height];
    const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
    const texture = this.device.createTexture({ label: name, size, format, usage });
    const bytesPerRow = width * channels * dtypes[field.dtype].bytes;
    this.device.queue.writeTexture({ texture }, bytesOf(field), { bytesPerRow }, size);
    const slot = { texture, view: texture.createView(), holds: field };
    this.slots.set(name, slot);
    return slot.view;
  }

  destroy(): void {
    for (const { texture } of this.slots.values()) texture.destroy();
    this.slots.clear();
  }
}
