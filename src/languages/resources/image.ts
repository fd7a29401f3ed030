import { Unsupported, vectorType, type Scalar } from '../spirv/module';
import type { TexelFormat } from './texelFormats';
import { formatName, isStorable } from './texelFormats';

/** The uniform that holds the sizes of the images that are buffers. */
export const IMAGE_SIZES = 'imageSizes';

/** What a sample asks for besides its coordinates, each as an expression. */
export interface SampleOptions {
  level?: string;
  gradients?: [string, string];
  offset?: string;
  /** The channel to gather, in place of filtering. */
  gathered?: string;
  /** The depth to compare each texel with. */
  reference?: string;
}

/** A texture or a storage image. Its accesses are written once it is known how all the code uses it. */
export class Image {
  isRead = false;
  private isWritten = false;
  format: TexelFormat | undefined;
  hasAtomics = false;
  /** It is sampled with a comparison, so WGSL needs a depth texture, whose texels are single numbers. */
  isCompared = false;

  constructor(
    readonly name: string,
    private readonly sourceName: string,
    readonly scalar: Scalar,
    readonly dimension: '1d' | '2d' | '3d' | 'cube',
    readonly isArray: boolean,
    /** Present for a storage image. */
    private readonly formatOf: ((isWritten: boolean) => TexelFormat | undefined) | undefined,
    /** Its bottom row is at y = 0. */
    private readonly isFlipped: boolean,
    /** Its layers are the faces of cubes. */
    private readonly isFaces: boolean,
  ) {
    this.format = formatOf?.(false);
  }

  /** Refuses a format that cannot be written. */
  markWritten(): void {
    this.isWritten = true;
    this.format = this.formatOf!(true);
  }

  /** How the WGSL holds it. An image that is never written is an ordinary texture. */
  get form(): 'texture' | 'storage' | 'buffer' {
    if (!this.isWritten) return 'texture';
    return !this.hasAtomics && isStorable(this.format!, this.isRead) ? 'storage' : 'buffer';
  }

  /** Of a texture or a storage texture. */
  get wgslType(): string {
    const shape = `${this.dimension}${this.isArray ? '_array' : ''}`;
    if (this.isCompared) return `texture_depth_${shape}`;
    if (this.form === 'texture') return `texture_${shape}<${this.scalar}>`;
    return `texture_storage_${shape}<${formatName(this.format!)}, ${this.isRead ? 'read_write' : 'write'}>`;
  }

  /** The members of `IMAGE_SIZES` that a buffer needs. They are supplied by these names. */
  get sizeMembers(): string[] {
    return ['width', 'height', 'length'].map(
      (fact) => `${this.sourceName.replace(/^out_(?=.)/, '')}_${fact}`,
    );
  }

  /** A buffer's width, height and layers. */
  get bufferSize(): string {
    const [width, height, length] = this.sizeMembers.map((member) => `${IMAGE_SIZES}.${member}`);
    const isLayered = this.isArray || this.dimension === '3d';
    return `vec3u(${width}, ${height}, ${isLayered ? `${length} / (${width} * ${height} * ${this.format!.channels}u)` : '1u'})`;
  }

  /** The coordinates of a texel, without its layer. */
  private get axes(): number {
    return { '1d': 1, '2d': 2, '3d': 3, cube: 2 }[this.dimension];
  }

  /** The arguments that say where: the coordinates, then the layer if there is one. */
  private split(at: string, axes: number): { place: string; layer?: string } {
    return this.isArray
      ? { place: `${at}.${'xyz'.slice(0, axes)}`, layer: `${at}.${'xyzw'[axes]}` }
      : { place: at };
  }

  /** `at` as the functions of a buffer take it. */
  bufferPlace(at: string): string {
    const given = this.axes + Number(this.isArray);
    return `vec3i(${vectorType('i32', given)}(${at})${', 0'.repeat(3 - given)})`;
  }

  private asTexel(read: string): string {
    return this.isCompared ? `vec4f(${read}, 0, 0, 1)` : read;
  }

  private dimensions(level?: string): string {
    return `textureDimensions(${this.name}${level && this.form === 'texture' ? `, ${level}` : ''})`;
  }

  size(type: string, level?: string): string {
    if (!this.isFaces) return this.extent(type, level);
    // The size of a cube has no layers, and that of an array counts whole cubes.
    return `(${this.extent('vec3i')} / vec3i(1, 1, 6)).${type === 'vec2i' ? 'xy' : 'xyz'}`;
  }

  private extent(type: string, level?: string): string {
    if (this.form === 'buffer')
      return `${type}(${this.bufferSize}.${'xyz'.slice(0, this.axes + Number(this.isArray))})`;
    if (!this.isArray) return `${type}(${this.dimensions(level)})`;
    return `${type}(vec3u(${this.dimensions(level)}, textureNumLayers(${this.name})))`;
  }

  /** Outside the image it gives 0, as Direct3D and Vulkan's robust access do. WGSL alone may give any texel. */
  load(at: string, level = '0', offset?: string): string {
    const { name, axes, form } = this;
    if (form === 'buffer') return `${name}_load(${this.bufferPlace(at)})`;
    const { place, layer } = this.split(at, axes);
    const moved = offset ? `(${place} + ${offset})` : place;
    const texel = this.isFlipped
      ? `vec2i(${moved}.x, i32(${this.dimensions(level)}.y) - 1 - ${moved}.y)`
      : moved;
    const inRange = [
      `all(${vectorType('u32', axes)}(${moved}) < ${this.dimensions(level)})`,
      layer && `(u32(${layer}) < textureNumLayers(${name}))`,
      !/^0[iu]?$/.test(level) && `(u32(${level}) < textureNumLevels(${name}))`,
    ];
    const type = vectorType(this.scalar, 4);
    const loaded = `textureLoad(${[name, texel, layer, form === 'texture' && level].filter(Boolean).join(', ')})`;
    // The file may have more channels than the image's format.
    const channels = (form === 'texture' && this.format?.channels) || 4;
    const kept =
      channels === 4
        ? this.asTexel(loaded)
        : `${type}(${loaded}.${'xyz'.slice(0, channels)}, ${'0, '.repeat(3 - channels)}1)`;
    return `select(${type}(), ${kept}, ${inRange.filter(Boolean).join(' && ')})`;
  }

  store(at: string, texel: string): string {
    if (this.form === 'buffer') return `${this.name}_store(${this.bufferPlace(at)}, ${texel});`;
    const { place, layer } = this.split(at, this.axes);
    return `textureStore(${[this.name, place, layer, texel].filter(Boolean).join(', ')});`;
  }

  /** Of the `count` coordinates in `at`, those that say where. */
  withoutDepth(at: string, count: number): string {
    const needed = (this.dimension === 'cube' ? 3 : this.axes) + Number(this.isArray);
    return count > needed ? `${at}.${'xyz'.slice(0, needed)}` : at;
  }

  sample(
    sampler: string,
    at: string,
    { level = '0.0', gradients, offset, gathered, reference }: SampleOptions,
  ): string {
    if (this.scalar !== 'f32' && !gathered)
      throw new Unsupported(
        `WebGPU cannot sample ${this.name}, a texture of whole numbers; fetch its texels instead`,
      );
    const { place, layer } = this.split(at, this.dimension === 'cube' ? 3 : this.axes);
    const where = [
      this.isFlipped ? `vec2f(${place}.x, 1.0 - ${place}.y)` : place,
      layer && `i32(round(${layer}))`,
    ];
    const shift = offset && this.isFlipped ? `${offset} * vec2i(1, -1)` : offset;
    const call = (name: string, before: string[], after: string[]) =>
      `${name}(${[...before, this.name, sampler, ...where, ...after, shift].filter(Boolean).join(', ')})`;
    if (reference)
      return call(gathered ? 'textureGatherCompare' : 'textureSampleCompareLevel', [], [reference]);
    if (gathered)
      return call('textureGather', this.isCompared ? [] : [gathered], []) + (this.isFlipped ? '.wzyx' : '');
    return gradients
      ? call('textureSampleGrad', [], gradients)
      : this.asTexel(call('textureSampleLevel', [], [this.isCompared ? `i32(${level})` : level]));
  }
}
