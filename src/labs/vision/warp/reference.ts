import { fma } from '../../../core/float';
import { clamp } from '../../../core/numbers';
import type { Texel } from '../../../core/panels';
import { blend, fract, sampleFxyConstant, sampleFxyForRemap, toByte } from '../helpers';
import { Plane, type Point } from '../image';
import type { VisionTask } from '../operation';
import type { VisionParams } from '../params';

const f = Math.fround;

/** Below this, z is on the horizon. */
export const LEAST_Z = 2 ** -40;

/** The four sampling operations, a pixel at a time. */
export class Warp {
  readonly params: VisionParams;
  readonly image: Plane;
  /** [height, width] */
  readonly outShape: readonly number[];
  /** Column-major, from (x, y, 1) to (u, v, z). Only a perspective warp has a bottom row other than 0, 0, 1. */
  readonly projection: number[];
  /** Left out for a replicated border. */
  readonly borderValue?: number;
  /** Whether the positions come from `projection`, and so can round. */
  readonly projects: boolean;
  readonly usesQuirks: boolean;
  private readonly map?: ArrayLike<number>;

  constructor({ params, inputs }: VisionTask) {
    const { op, interpolation, matrix: m } = params;
    this.params = params;
    this.image = new Plane(inputs.image);
    this.map = inputs.map?.data;
    this.outShape = op === 'remap' ? inputs.map.shape.slice(0, 2) : [params.outHeight, params.outWidth];
    this.borderValue = params.border === 'constant' ? params.borderValue : undefined;
    this.projects = op !== 'remap' && (op !== 'scale' || interpolation === 'bilinear');
    this.usesQuirks = params.originalQuirks && interpolation === 'bilinear' && params.border === 'constant';

    const [kx, ky] = [this.image.width / this.outShape[1], this.image.height / this.outShape[0]];
    const scaling = [kx, 0, 0, 0, ky, 0, kx / 2 - 0.5, ky / 2 - 0.5, 1];
    const warping = () => (op === 'warpAffine' ? [m[0], m[1], 0, m[2], m[3], 0, m[4], m[5], 1] : m);
    this.projection = (op === 'scale' || op === 'remap' ? scaling : warping()).map(f);
  }

  /** u, v or z. */
  project(x: number, y: number, row: number): number {
    const m = this.projection;
    return fma(x, m[row], fma(y, m[3 + row], m[6 + row]));
  }

  /** Nothing for a pixel on the horizon, or whose map entry is not finite. */
  sourceOf(x: number, y: number): Point | undefined {
    const [outHeight, outWidth] = this.outShape;
    if (this.map) {
      const entry = 2 * (y * outWidth + x);
      const source: Point = [this.map[entry], this.map[entry + 1]];
      return source.every(Number.isFinite) ? source : undefined;
    }
    if (!this.projects) {
      const { width, height } = this.image;
      return [
        Math.floor(((2 * x + 1) * width) / (2 * outWidth)),
        Math.floor(((2 * y + 1) * height) / (2 * outHeight)),
      ];
    }
    const z = this.project(x, y, 2);
    if (Math.abs(z) < LEAST_Z) return undefined;
    return [f(this.project(x, y, 0) * f(1 / z)), f(this.project(x, y, 1) * f(1 / z))];
  }

  /** For a texel that the user chose, which may lie outside the output or in another picture. */
  sourceOfTexel(texel?: Texel): Point | undefined {
    return this.holds(texel) ? this.sourceOf(texel.x, texel.y) : undefined;
  }

  holds(texel?: Texel): texel is Texel {
    return texel !== undefined && !texel.space && texel.y < this.outShape[0] && texel.x < this.outShape[1];
  }

  /** Further out than this, a position makes no difference. */
  nearImage([sx, sy]: Point): Point {
    return [clamp(sx, -2, this.image.width + 1), clamp(sy, -2, this.image.height + 1)];
  }

  /** The one tap of `nearest` or `floor`, or the top left tap of `bilinear`. */
  firstTap([sx, sy]: Point): Point {
    const lift = this.params.interpolation === 'nearest' ? 0.5 : 0;
    return [Math.floor(f(sx + lift)), Math.floor(f(sy + lift))];
  }

  /** Before rounding to a byte. */
  sample(source: Point): number {
    const { image, params, borderValue } = this;
    const [sx, sy] = this.nearImage(source);
    const [x, y] = this.firstTap([sx, sy]);
    if (params.interpolation !== 'bilinear') return image.at(x, y, borderValue);
    if (this.usesQuirks)
      return (this.map ? sampleFxyForRemap : sampleFxyConstant)(image, sx, sy, params.borderValue);
    return blend((dx, dy) => image.at(x + dx, y + dy, borderValue), fract(sx)[0], fract(sy)[0]);
  }

  pixel(x: number, y: number): number {
    const source = this.sourceOf(x, y);
    return source ? toByte(this.sample(source)) : this.params.borderValue;
  }
}
