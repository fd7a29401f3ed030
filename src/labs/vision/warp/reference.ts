import { fma } from '../../../core/float';
import type { Task } from '../../../core/lab';
import { clamp } from '../../../core/numbers';
import type { Texel } from '../../../core/panels';
import { fraction, sampleFxyConstant, sampleFxyForRemap, sampleWithBorder, toByte } from '../helpers';
import { Plane, type Point } from '../image';
import type { WarpParams } from './params';

const f = Math.fround;

/** Below this, z is on the horizon. */
export const LEAST_Z = 2 ** -40;

/** The pixel of the source that the middle of an output pixel falls in, along one axis. */
const middleOf = (at: number, side: number, outSide: number) =>
  Math.floor(((2 * at + 1) * side) / (2 * outSide));

/** Further out than this, a position makes no difference. */
export const heldNear = (position: number, side: number): number => clamp(position, -2, side + 1);

/** The four sampling operations, a pixel at a time. */
export class Warp {
  readonly params: WarpParams;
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
  readonly blends: boolean;
  readonly divides: boolean;
  /** Added to a position before it is rounded down. */
  private readonly lift: number;
  private readonly map?: ArrayLike<number>;

  constructor({ params, inputs }: Task<WarpParams>) {
    const { op, interpolation, matrix: m } = params;
    this.params = params;
    this.image = new Plane(inputs.image);
    this.map = inputs.map?.data;
    this.outShape = op === 'remap' ? inputs.map.shape.slice(0, 2) : [params.outHeight, params.outWidth];
    this.borderValue = params.border === 'constant' ? params.borderValue : undefined;
    this.projects = op !== 'remap' && (op !== 'scale' || interpolation === 'bilinear');
    this.blends = interpolation === 'bilinear';
    this.divides = op === 'warpPerspective';
    this.lift = interpolation === 'nearest' ? 0.5 : 0;
    this.usesQuirks = params.originalQuirks && this.blends && params.border === 'constant';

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
    const { map, outShape, image } = this;
    if (map) {
      const entry = 2 * (y * outShape[1] + x);
      return Number.isFinite(map[entry] + map[entry + 1]) ? [map[entry], map[entry + 1]] : undefined;
    }
    if (!this.projects)
      return [middleOf(x, image.width, outShape[1]), middleOf(y, image.height, outShape[0])];
    const u = this.project(x, y, 0);
    const v = this.project(x, y, 1);
    if (!this.divides) return [u, v];
    const z = this.project(x, y, 2);
    return Math.abs(z) < LEAST_Z ? undefined : [f(u * f(1 / z)), f(v * f(1 / z))];
  }

  /** For a texel that the user chose, which may lie outside the output or in another picture. */
  sourceOfTexel(texel?: Texel): Point | undefined {
    return this.holds(texel) ? this.sourceOf(texel.x, texel.y) : undefined;
  }

  holds(texel?: Texel): texel is Texel {
    return texel !== undefined && !texel.space && texel.y < this.outShape[0] && texel.x < this.outShape[1];
  }

  nearImage([sx, sy]: Point): Point {
    return [heldNear(sx, this.image.width), heldNear(sy, this.image.height)];
  }

  /** The one tap of `nearest` or `floor`, or the top left tap of `bilinear`, along one axis. */
  firstTap(position: number): number {
    return Math.floor(f(position + this.lift));
  }

  /** Before rounding to a byte. */
  sample(sourceX: number, sourceY: number): number {
    const { image, borderValue } = this;
    const sx = heldNear(sourceX, image.width);
    const sy = heldNear(sourceY, image.height);
    if (this.usesQuirks)
      return (this.map ? sampleFxyForRemap : sampleFxyConstant)(image, sx, sy, borderValue!);
    if (!this.blends) return image.at(this.firstTap(sx) | 0, this.firstTap(sy) | 0, borderValue);
    return sampleWithBorder(
      image,
      Math.floor(sx) | 0,
      Math.floor(sy) | 0,
      fraction(sx),
      fraction(sy),
      borderValue,
    );
  }

  pixel(x: number, y: number): number {
    const source = this.sourceOf(x, y);
    return source ? toByte(this.sample(source[0], source[1])) : this.params.borderValue;
  }
}
