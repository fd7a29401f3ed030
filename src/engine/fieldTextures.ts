import { byteLength, describeType, type Dtype } from '../core/field';
import { errorAt, type Place } from '../core/problems';
import type { Command } from './commands';
import type { GpuField } from './memory';
import { CHANNEL_NAMES } from './textures';

/** The format of a field that is only ever sampled. */
const ENCODINGS: Partial<Record<Dtype, string>> = {
  u8: '8unorm',
  f16: '16float',
  f32: '32float',
  u32: '32uint',
  i32: '32sint',
};
/** WebGPU copies several rows at once only if each is a multiple of this. */
const ROW_ALIGNMENT = 256;

/** Owns the textures that stand for outputs, scratch buffers and inputs that another run supplies. */
export class FieldTextures {
  private readonly slots = new Map<string, GPUTexture>();

  constructor(private readonly device: GPUDevice) {}

  /** `storageFormat` is that of the field's `texture_storage_2d`, if it has one. Otherwise `encoding` ends the format. */
  textureFor(
    name: string,
    field: GpuField,
    place: Place,
    storageFormat?: string,
    encoding = ENCODINGS[field.dtype],
  ): GPUTexture {
    const [height, width = 0, channels = 1] = field.shape;
    const format = (storageFormat ?? `${CHANNEL_NAMES[channels]}${encoding}`) as GPUTextureFormat;
    const [, letters = '', bits = 0] = /^([rgba]+)(8|16|32)\D+$/.exec(format) ?? [];
    const limit = this.device.limits.maxTextureDimension2D;
    const bytes = (width * height * letters.length * Number(bits)) / 8;
    if (bytes === 0 || bytes !== byteLength(field) || Math.max(width, height) > limit) {
      throw errorAt(
        place,
        `${name} is ${describeType(field)}, which does not fit ${storageFormat ?? 'a texture'}: that needs [height, width, 1, 2 or 4] with texels of the same size, and at most ${limit} a side`,
      );
    }
    const { TEXTURE_BINDING, STORAGE_BINDING, COPY_SRC, COPY_DST } = GPUTextureUsage;
    const usage = TEXTURE_BINDING | COPY_SRC | COPY_DST | (storageFormat ? STORAGE_BINDING : 0);
    const old = this.slots.get(name);
    if (old?.width === width && old.height === height && old.format === format && old.usage === usage)
      return old;
    old?.destroy();
    this.slots.set(name, this.device.createTexture({ label: name, size: [width, height], format, usage }));
    return this.slots.get(name)!;
  }

  trim(keep: (name: string) => boolean): void {
    for (const [name, texture] of this.slots) if (!keep(name) && this.slots.delete(name)) texture.destroy();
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
  private readonly pairs = new Map<string, { field: GpuField; texture: GPUTexture }>();

  pair(name: string, field: GpuField, texture: GPUTexture): void {
    this.pairs.set(name, { field, texture });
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
    const { field, texture } = this.pairs.get(name)!;
    const rowBytes = byteLength(field) / texture.height;
    const rows = rowBytes % ROW_ALIGNMENT === 0 ? texture.height : 1;
    const encode = (encoder: GPUCommandEncoder) => {
      for (let y = 0; y < texture.height; y += rows) {
        const linear = {
          buffer: field.buffer,
          offset: y * rowBytes,
          ...(rows > 1 && { bytesPerRow: rowBytes }),
        };
        const tiled = { texture, origin: [0, y] };
        if (to === 'texture') encoder.copyBufferToTexture(linear, tiled, [texture.width, rows]);
        else encoder.copyTextureToBuffer(tiled, linear, [texture.width, rows]);
      }
    };
    return { kind: 'transfer', encode };
  }
}
