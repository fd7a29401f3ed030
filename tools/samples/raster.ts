import { clamp } from '../../src/core/numbers';
import { halfFrame, type Camera } from '../../src/labs/motion/camera';

/** View space, in metres: x right, y up, z forward. */
export type Point = [number, number, number];
export type Colour = [number, number, number];

export interface Surface {
  colour: Colour;
  /** Where a point of it was a frame ago. Left out for what stands still. */
  before?: (point: Point) => Point;
}

/** A depth-tested frame, with one sample at the centre of each pixel. */
export class Raster {
  /** Along z; infinite for the sky. */
  readonly distance: Float64Array;
  readonly surfaces: (Surface | undefined)[] = [];
  private readonly half: [number, number];

  constructor(
    readonly width: number,
    readonly height: number,
    camera: Pick<Camera, 'cameraFov'>,
  ) {
    this.distance = new Float64Array(width * height).fill(Infinity);
    this.half = halfFrame(camera, width / height);
  }

  /** To pixels, y down. */
  project([x, y, z]: Point): [number, number] {
    return [((1 + x / z / this.half[0]) * this.width) / 2, ((1 - y / z / this.half[1]) * this.height) / 2];
  }

  /** The point at distance `z` behind a pixel's centre. */
  unproject(pixel: number, z: number): Point {
    const [u, v] = [
      ((pixel % this.width) + 0.5) / this.width,
      (Math.floor(pixel / this.width) + 0.5) / this.height,
    ];
    return [(2 * u - 1) * this.half[0] * z, (1 - 2 * v) * this.half[1] * z, z];
  }

  /** A level plane below the camera, out to `reach`. */
  ground(y: number, reach: number, colourAt: (point: Point) => Colour): void {
    for (let pixel = 0; pixel < this.distance.length; pixel++) {
      const z = y / this.unproject(pixel, 1)[1];
      if (z > 0 && z < reach) this.plot(pixel, z, { colour: colourAt(this.unproject(pixel, z)) });
    }
  }

  /** A rod with round ends. It is never drawn thinner than a pixel, as games keep their wires. */
  rod(from: Point, to: Point, radius: number, surface: Surface): void {
    const [a, b] = [this.project(from), this.project(to)];
    const pixelsAt = (z: number) => Math.max(0.55, (radius * this.height) / 2 / this.half[1] / z);
    const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
    this.eachPixel([a, b], pixelsAt(Math.min(from[2], to[2])), (pixel, x, y) => {
      const along = clamp(((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy || 1), 0, 1);
      const z = 1 / ((1 - along) / from[2] + along / to[2]);
      if (Math.hypot(x - a[0] - along * dx, y - a[1] - along * dy) <= pixelsAt(z))
        this.plot(pixel, z - radius, surface);
    });
  }

  /** A flat convex polygon. */
  polygon([first, ...rest]: Point[], surface: Surface): void {
    for (let i = 0; i + 1 < rest.length; i++) {
      const corners = [first, rest[i], rest[i + 1]];
      const flat = corners.map((corner) => this.project(corner));
      this.eachPixel(flat, 0, (pixel, x, y) => {
        const areas = flat.map((_, k) => {
          const [p, q] = [flat[(k + 1) % 3], flat[(k + 2) % 3]];
          return (p[0] - x) * (q[1] - y) - (q[0] - x) * (p[1] - y);
        });
        const whole = areas[0] + areas[1] + areas[2];
        if (!areas.every((area) => area / whole >= 0)) return;
        this.plot(pixel, whole / areas.reduce((sum, area, k) => sum + area / corners[k][2], 0), surface);
      });
    }
  }

  /** Draws the faces that can be seen from the camera, each shaded by its direction. */
  box([x0, y0, z0]: Point, [x1, y1, z1]: Point, surface: Surface): void {
    const shaded = (light: number): Surface => ({
      ...surface,
      colour: surface.colour.map((value) => value * light) as Colour,
    });
    // prettier-ignore
    const faces: [number, Point[]][] = [
      [1, [[x0, y0, z0], [x1, y0, z0], [x1, y1, z0], [x0, y1, z0]]],
      [0.75, [[x0, y0, z0], [x0, y0, z1], [x0, y1, z1], [x0, y1, z0]]],
      [0.75, [[x1, y0, z0], [x1, y0, z1], [x1, y1, z1], [x1, y1, z0]]],
      [1.1, [[x0, y1, z0], [x1, y1, z0], [x1, y1, z1], [x0, y1, z1]]],
    ];
    for (const [light, corners] of faces) this.polygon(corners, shaded(light));
  }

  private plot(pixel: number, z: number, surface: Surface): void {
    if (z >= this.distance[pixel]) return;
    this.distance[pixel] = z;
    this.surfaces[pixel] = surface;
  }

  private eachPixel(
    points: number[][],
    margin: number,
    visit: (pixel: number, x: number, y: number) => void,
  ): void {
    const span = (axis: number, size: number) => {
      const values = points.map((point) => point[axis]);
      return [
        Math.max(0, Math.floor(Math.min(...values) - margin)),
        Math.min(size - 1, Math.max(...values) + margin),
      ];
    };
    const [[left, right], [top, bottom]] = [span(0, this.width), span(1, this.height)];
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) visit(y * this.width + x, x + 0.5, y + 0.5);
    }
  }
}
