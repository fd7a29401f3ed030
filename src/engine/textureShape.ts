import { byteLength, describeType, dtypes, type FieldType } from '../core/field';
import { errorAt } from '../core/problems';
import { dimensionOf, extentFault, extentOf, sampledFormat, texelLayoutOf } from './program/textureFormats';
import type { TextureBinding } from './program/variables';

export interface TextureShape {
  size: [width: number, height: number, layers: number];
  dimension: GPUTextureDimension;
  format: GPUTextureFormat;
}

/** The texture that holds a field for a variable. `storageFormat` is that of any storage texture on the same field. */
export function textureShapeOf(
  field: FieldType,
  binding: TextureBinding,
  limits: GPUSupportedLimits,
  storageFormat?: GPUTextureFormat,
): TextureShape {
  const extent = extentOf(field.shape, binding);
  const { width, height, layers, channels } = extent;
  const refuse = (reason: string) =>
    errorAt(
      binding.place,
      `${binding.name} is ${describeType(field)}, which does not fit ${binding.typeName}: ${reason}`,
    );
  const fault = extentFault(extent, binding, limits);
  if (fault) throw refuse(fault);

  const sampled = binding.kind === 'texture' ? binding.sampled.replace('depth', 'f32') : '';
  const format = storageFormat ?? sampledFormat(field.dtype, channels, sampled);
  if (!format)
    throw refuse(`no texture format has ${channels} channel(s) of ${field.dtype} that read as ${sampled}`);
  const texel = texelLayoutOf(format);
  if (width * height * layers * texel.channels * dtypes[texel.dtype].bytes !== byteLength(field))
    throw refuse(`a texel of ${format} is ${texel.channels} × ${texel.dtype}`);
  return { size: [width, height, layers], dimension: dimensionOf(binding), format };
}

/** How many of these fields, from the first, make a chain of mip levels. A 1D texture has no levels. */
export function levelCountOf(levels: FieldType[], { size, dimension }: TextureShape): number {
  const texelBytes = byteLength(levels[0]) / (size[0] * size[1] * size[2]);
  const broken = levels.findIndex((field, level) => {
    const [width, height, layers] = levelSize(size, dimension, level);
    const longest = Math.max(...(dimension === '3d' ? size : size.slice(0, 2)));
    return 2 ** level > longest || byteLength(field) !== width * height * layers * texelBytes;
  });
  return dimension === '1d' ? 1 : broken < 0 ? levels.length : broken;
}

export function levelSize(size: number[], dimension: GPUTextureDimension, level: number): number[] {
  return size.map((side, axis) => (axis < 2 || dimension === '3d' ? Math.max(1, side >> level) : side));
}

/** With no `level`, a sampled texture sees every level and a storage texture the first. */
export function viewOf(texture: GPUTexture, binding: TextureBinding, level?: number): GPUTextureView {
  if (level !== undefined && level >= texture.mipLevelCount)
    throw errorAt(
      binding.place,
      `${binding.name} is bound to level ${level}, but its texture has ${texture.mipLevelCount}`,
    );
  const isOneLevel = level !== undefined || binding.kind === 'storageTexture';
  return texture.createView({
    dimension: binding.view,
    ...(isOneLevel && { baseMipLevel: level ?? 0, mipLevelCount: 1 }),
  });
}
