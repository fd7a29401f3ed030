import { createField, type Fields } from '../../core/field';
import { fma } from '../../core/float';
import { isFiniteHalf, isNanHalf, numberToHalf } from '../../core/half';
import type { Task } from '../../core/lab';
import { clamp } from '../../core/numbers';
import type { MotionParams } from './params';
import { centres, haloRadius } from './sampling';

const f32 = Math.fround;

/** The f16 pair (65504, −65504): "none written" on the way in, "reject history" on the way out. */
export const SENTINEL = [0x7bff, 0xfbff] as const;
const QUIET_NAN = 0x7e00;

/** The definition of the kernel, a pixel at a time. Pixels are named by index, y × width + x. */
export class MotionModel {
  readonly width: number;
  readonly height: number;
  readonly radius: number;
  readonly centreX: Int32Array;
  readonly centreY: Int32Array;
  readonly matrix: Float32Array;
  readonly geometry: Uint16Array;
  private readonly params: MotionParams;
  private readonly depth: Float32Array;
  private readonly threshold: number;

  constructor({ params, inputs }: Task<MotionParams>) {
    [this.height, this.width] = inputs.depth.shape;
    this.params = params;
    this.depth = inputs.depth.data as Float32Array;
    this.geometry = inputs.geometry.data as Uint16Array;
    this.radius = haloRadius(params, this.width, this.height);
    this.centreX = centres(this.width, params.renderWidth, params.jitterX);
    this.centreY = centres(this.height, params.renderHeight, params.jitterY);
    this.matrix = Float32Array.from(params.matrix);
    this.threshold = params.reversedZ ? f32(1 - f32(params.skyThreshold)) : f32(params.skyThreshold);
  }

  depthAt(x: number, y: number): number {
    const z = this.depth[y * this.width + x];
    return Number.isNaN(z) && !this.params.originalQuirks ? Number(!this.params.reversedZ) : z;
  }

  inside(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  isSolid(z: number): boolean {
    return this.nearer(z, this.threshold);
  }

  isSky(z: number): boolean {
    return this.params.reversedZ ? z <= this.threshold : z >= this.threshold;
  }

  /** The run through a pixel along (dx, dy) of depths nearer than `limit`, counted no further than it matters. */
  runThrough(x: number, y: number, dx: number, dy: number, limit = this.threshold): number {
    let length = 1;
    for (let sign = -1; sign <= 1; sign += 2) {
      for (let step = 1; step < this.params.runLength; step++) {
        const atX = x + sign * step * dx;
        const atY = y + sign * step * dy;
        if (!this.inside(atX, atY) || !this.nearer(this.depthAt(atX, atY), limit)) break;
        length++;
      }
    }
    return length;
  }

  isThin(x: number, y: number): boolean {
    const { runLength } = this.params;
    return (
      this.isSolid(this.depthAt(x, y)) &&
      (this.runThrough(x, y, 1, 0) < runLength || this.runThrough(x, y, 0, 1) < runLength)
    );
  }

  axesAt(x: number, y: number): number {
    const z = this.depthAt(x, y);
    const usable = this.isSolid(z) && (this.params.reversedZ ? z <= 1 : z >= 0);
    return usable ? Number(this.isNarrow(x, y, 1, 0)) + 2 * Number(this.isNarrow(x, y, 0, 1)) : 0;
  }

  /** The nearest pixel within `radius` of the centre that `counts`, unless `best` is at least as near. */
  nearest(cx: number, cy: number, radius: number, best: number, counts?: (pixel: number) => boolean): number {
    const { width, height } = this;
    let bestDepth = this.depthAt(best % width, Math.floor(best / width));
    for (let y = Math.max(0, cy - radius); y <= Math.min(height - 1, cy + radius); y++) {
      for (let x = Math.max(0, cx - radius); x <= Math.min(width - 1, cx + radius); x++) {
        if ((counts && !counts(y * width + x)) || !this.nearer(this.depthAt(x, y), bestDepth)) continue;
        best = y * width + x;
        bestDepth = this.depthAt(x, y);
      }
    }
    return best;
  }

  sourceOf(x: number, y: number, isThin: (pixel: number) => boolean): number {
    const cx = this.centreX[x];
    const cy = this.centreY[y];
    const plain = this.nearest(cx, cy, 1, cy * this.width + cx);
    return this.isSky(this.depthAt(cx, cy)) ? this.nearest(cx, cy, this.radius, plain, isThin) : plain;
  }

  isMissing(pixel: number): boolean {
    const x = this.geometry[2 * pixel];
    const y = this.geometry[2 * pixel + 1];
    if (x === SENTINEL[0] && y === SENTINEL[1]) return true;
    return this.params.originalQuirks ? isNanHalf(x) && isNanHalf(y) : !isFiniteHalf(x) || !isFiniteHalf(y);
  }

  /** The camera's motion at a pixel, in f32, with the values on the way. */
  reproject(pixel: number): { px: number; py: number; z: number; cw: number; mx: number; my: number } {
    const { width, height, params } = this;
    const x = pixel % width;
    const y = Math.floor(pixel / width);
    const z = this.depthAt(x, y);
    const px = f32((x + 0.5) * f32(params.renderWidth / width));
    const py = f32((y + 0.5) * f32(params.renderHeight / height));
    const cw = this.project(3, px, py, z);
    const reciprocal = cw === 0 ? 0 : f32(1 / cw);
    const mx = f32(f32(this.project(0, px, py, z) * reciprocal) - f32(f32(params.uvScaleX) * px));
    const my = f32(f32(this.project(1, px, py, z) * reciprocal) - f32(f32(params.uvScaleY) * py));
    return { px, py, z, cw, mx, my };
  }

  /** The two halves that are written for a source pixel. */
  motionFrom(pixel: number): readonly [number, number] {
    if (!this.isMissing(pixel)) return [this.geometry[2 * pixel], this.geometry[2 * pixel + 1]];
    const { cw, mx, my } = this.reproject(pixel);
    const x = Number.isNaN(mx) ? QUIET_NAN : numberToHalf(mx);
    const y = Number.isNaN(my) ? QUIET_NAN : numberToHalf(my);
    return this.params.originalQuirks || (cw > 0 && isFiniteHalf(x) && isFiniteHalf(y)) ? [x, y] : SENTINEL;
  }

  private nearer(a: number, b: number): boolean {
    return this.params.reversedZ ? a > b : a < b;
  }

  /** A depth that lies a share `k` of the way from `z` to the far plane. */
  private behind(z: number, k: number): number {
    const leastStep = f32(2e-6);
    return f32(
      this.params.reversedZ
        ? z - Math.max(f32(k * z), leastStep)
        : z + Math.max(f32(k * f32(1 - z)), leastStep),
    );
  }

  private isNarrow(x: number, y: number, dx: number, dy: number): boolean {
    const { runLength, wireFlags } = this.params;
    const z = this.depthAt(x, y);
    if (this.runThrough(x, y, dx, dy, this.behind(z, 0.25)) >= runLength) return false;
    const background = this.behind(z, 0.5);
    return [-1, 1].every((sign) => {
      const depths = Array.from({ length: runLength - 1 }, (_, i) =>
        this.depthAt(
          clamp(x + sign * (i + 1) * dx, 0, this.width - 1),
          clamp(y + sign * (i + 1) * dy, 0, this.height - 1),
        ),
      );
      return (
        depths.some((other) => this.nearer(background, other)) &&
        (!(wireFlags & 2) || this.isSky(depths.at(-1)!))
      );
    });
  }

  private project(row: number, px: number, py: number, z: number): number {
    const m = this.matrix;
    return f32(fma(m[8 + row], z, fma(m[4 + row], py, f32(m[row] * px))) + m[12 + row]);
  }
}

export function motionReference(task: Task<MotionParams>): Fields {
  const model = new MotionModel(task);
  const { width, height } = model;
  const thinMask = createField('u8', [height, width]);
  const axes = createField('u8', [height, width]);
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      thinMask.data[pixel] = Number(model.isThin(x, y));
      axes.data[pixel] = model.axesAt(x, y);
    }
  }

  const source = createField('i32', [height, width, 2]);
  const motion = createField('f16', [height, width, 2]);
  const isThin = (pixel: number) => thinMask.data[pixel] === 1;
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 2) {
      const chosen = model.sourceOf(x, y, isThin);
      const halves = model.motionFrom(chosen);
      source.data[at] = chosen % width;
      source.data[at + 1] = Math.floor(chosen / width);
      motion.data[at] = halves[0];
      motion.data[at + 1] = halves[1];
    }
  }
  return { thinMask, axes, source, motion };
}
