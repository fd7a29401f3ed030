import { fma } from '../../core/float';
import { isFiniteHalf, isNanHalf, numberToHalf } from '../../core/half';
import type { Task } from '../../core/lab';
import type { MotionParams } from './params';
import { centres, haloRadius } from './sampling';

const f32 = Math.fround;

/** The f16 pair (65504, −65504): "none written" on the way in, "reject history" on the way out. */
export const SENTINEL = [0x7bff, 0xfbff] as const;
export const SENTINEL_WORD = SENTINEL[0] | (SENTINEL[1] << 16);
const QUIET_NAN = 0x7e00;
const LEAST_STEP = f32(2e-6);

export const X = 0;
export const Y = 1;
type Axis = typeof X | typeof Y;

/** The definition of the kernel, a pixel at a time. Pixels are named by index, y × width + x. */
export class MotionModel {
  readonly width: number;
  readonly height: number;
  readonly radius: number;
  readonly centreX: Int32Array;
  readonly centreY: Int32Array;
  readonly matrix: Float32Array;
  readonly geometry: Uint16Array;
  // Parameters are copied here, since a record is slow to read millions of times.
  private readonly reversed: boolean;
  private readonly quirks: boolean;
  private readonly runLength: number;
  private readonly skyOnly: boolean;
  private readonly depth: Float32Array;
  // A field that starts as a float is stored as one, and not boxed.
  private readonly nanDepth: number = NaN;
  private readonly threshold: number = NaN;
  /** RW/W and RH/H, then the UV scales. */
  private readonly scales: Float32Array;
  private readonly reprojection = { px: NaN, py: NaN, z: NaN, cw: NaN, mx: NaN, my: NaN };

  constructor({ params, inputs }: Task<MotionParams>) {
    const [height, width] = inputs.depth.shape;
    this.width = width;
    this.height = height;
    this.reversed = params.reversedZ;
    this.quirks = params.originalQuirks;
    this.runLength = params.runLength;
    this.skyOnly = (params.wireFlags & 2) !== 0;
    this.depth = inputs.depth.data as Float32Array;
    this.geometry = inputs.geometry.data as Uint16Array;
    this.radius = haloRadius(params, width, height);
    this.centreX = centres(width, params.renderWidth, params.jitterX);
    this.centreY = centres(height, params.renderHeight, params.jitterY);
    this.matrix = Float32Array.from(params.matrix);
    this.nanDepth = params.originalQuirks ? NaN : Number(!params.reversedZ);
    this.threshold = params.reversedZ ? f32(1 - f32(params.skyThreshold)) : f32(params.skyThreshold);
    this.scales = Float32Array.of(
      params.renderWidth / width,
      params.renderHeight / height,
      params.uvScaleX,
      params.uvScaleY,
    );
  }

  depthAt(pixel: number): number {
    const z = this.depth[pixel];
    return Number.isNaN(z) ? this.nanDepth : z;
  }

  inside(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  isSolid(pixel: number): boolean {
    return this.nearer(this.depthAt(pixel), this.threshold);
  }

  isSky(pixel: number): boolean {
    const z = this.depthAt(pixel);
    return this.reversed ? z <= this.threshold : z >= this.threshold;
  }

  /** The run of depths nearer than `limit` through a pixel, counted no further than it matters. */
  runThrough(x: number, y: number, axis: Axis, limit = this.threshold): number {
    const { width, runLength } = this;
    const pixel = y * width + x;
    const stride = axis === X ? 1 : width;
    const roomBefore = axis === X ? x : y;
    const roomAfter = (axis === X ? width : this.height) - 1 - roomBefore;
    let length = 1;
    for (let step = 1; length < runLength && step <= roomBefore; step++, length++)
      if (!this.nearer(this.depthAt(pixel - step * stride), limit)) break;
    for (let step = 1; length < runLength && step <= roomAfter; step++, length++)
      if (!this.nearer(this.depthAt(pixel + step * stride), limit)) break;
    return length;
  }

  isThin(x: number, y: number): boolean {
    return (
      this.isSolid(y * this.width + x) &&
      (this.runThrough(x, y, X) < this.runLength || this.runThrough(x, y, Y) < this.runLength)
    );
  }

  axesAt(x: number, y: number): number {
    const pixel = y * this.width + x;
    const z = this.depthAt(pixel);
    const usable = this.isSolid(pixel) && (this.reversed ? z <= 1 : z >= 0);
    return usable ? (this.isNarrow(x, y, X) ? 1 : 0) + (this.isNarrow(x, y, Y) ? 2 : 0) : 0;
  }

  /** The nearest pixel within `radius` of the centre that `counts`, unless `best` is at least as near. */
  nearest(cx: number, cy: number, radius: number, best: number, counts?: (pixel: number) => boolean): number {
    const { width } = this;
    const left = Math.max(0, cx - radius);
    const right = Math.min(width - 1, cx + radius);
    const bottom = Math.min(this.height - 1, cy + radius);
    let bestDepth = this.depthAt(best);
    for (let y = Math.max(0, cy - radius); y <= bottom; y++) {
      for (let pixel = y * width + left, last = y * width + right; pixel <= last; pixel++) {
        const z = this.depthAt(pixel);
        if (!this.nearer(z, bestDepth) || (counts && !counts(pixel))) continue;
        best = pixel;
        bestDepth = z;
      }
    }
    return best;
  }

  /** The nearest pixel of the 3×3 about a centre. On sky, a nearer thin pixel within the halo's radius wins. */
  sourceAbout(cx: number, cy: number, isThin: (pixel: number) => boolean): number {
    const centre = cy * this.width + cx;
    const plain = this.nearest(cx, cy, 1, centre);
    return this.isSky(centre) ? this.nearest(cx, cy, this.radius, plain, isThin) : plain;
  }

  isMissing(pixel: number): boolean {
    const x = this.geometry[2 * pixel];
    const y = this.geometry[2 * pixel + 1];
    if (x === SENTINEL[0] && y === SENTINEL[1]) return true;
    return this.quirks ? isNanHalf(x) && isNanHalf(y) : !isFiniteHalf(x) || !isFiniteHalf(y);
  }

  /** The camera's motion at a pixel, in f32, with the values on the way. The next call overwrites them. */
  reproject(x: number, y: number): Readonly<MotionModel['reprojection']> {
    const { matrix: m, scales, reprojection } = this;
    const z = this.depthAt(y * this.width + x);
    const px = f32((x + 0.5) * scales[0]);
    const py = f32((y + 0.5) * scales[1]);
    const u = f32(fma(m[8], z, fma(m[4], py, f32(m[0] * px))) + m[12]);
    const v = f32(fma(m[9], z, fma(m[5], py, f32(m[1] * px))) + m[13]);
    const cw = f32(fma(m[11], z, fma(m[7], py, f32(m[3] * px))) + m[15]);
    const reciprocal = cw === 0 ? 0 : f32(1 / cw);
    reprojection.px = px;
    reprojection.py = py;
    reprojection.z = z;
    reprojection.cw = cw;
    reprojection.mx = f32(f32(u * reciprocal) - f32(scales[2] * px));
    reprojection.my = f32(f32(v * reciprocal) - f32(scales[3] * py));
    return reprojection;
  }

  /** The two halves that are written for a source pixel, as one word with x in its low half. */
  motionFrom(x: number, y: number): number {
    const pixel = y * this.width + x;
    if (!this.isMissing(pixel)) return this.geometry[2 * pixel] | (this.geometry[2 * pixel + 1] << 16);
    const { cw, mx, my } = this.reproject(x, y);
    const low = Number.isNaN(mx) ? QUIET_NAN : numberToHalf(mx);
    const high = Number.isNaN(my) ? QUIET_NAN : numberToHalf(my);
    return this.quirks || (cw > 0 && isFiniteHalf(low) && isFiniteHalf(high))
      ? low | (high << 16)
      : SENTINEL_WORD;
  }

  private nearer(a: number, b: number): boolean {
    return this.reversed ? a > b : a < b;
  }

  /** A depth that lies a share `k` of the way from `z` to the far plane. */
  private behind(z: number, k: number): number {
    const step = Math.max(f32(k * (this.reversed ? z : f32(1 - z))), LEAST_STEP);
    return f32(this.reversed ? z - step : z + step);
  }

  private isNarrow(x: number, y: number, axis: Axis): boolean {
    return (
      this.runThrough(x, y, axis, this.behind(this.depthAt(y * this.width + x), 0.25)) < this.runLength &&
      this.hasBackground(x, y, axis, -1) &&
      this.hasBackground(x, y, axis, 1)
    );
  }

  /** Whether the depths on one side of a pixel fall well behind it. */
  private hasBackground(x: number, y: number, axis: Axis, sign: number): boolean {
    const { width, height } = this;
    const pixel = y * width + x;
    const background = this.behind(this.depthAt(pixel), 0.5);
    const stride = axis === X ? sign : sign * width;
    // Steps past the border read its pixel again, which adds nothing.
    const room = axis === X ? (sign < 0 ? x : width - 1 - x) : sign < 0 ? y : height - 1 - y;
    const steps = Math.min(this.runLength - 1, room);
    if (this.skyOnly && !this.isSky(pixel + steps * stride)) return false;
    for (let step = 1; step <= steps; step++)
      if (this.nearer(background, this.depthAt(pixel + step * stride))) return true;
    return false;
  }
}
