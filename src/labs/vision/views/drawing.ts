// SVG path data for overlays, in a panel's CSS pixels.
import type { Projection } from '../../../viewer/projection';
import type { Point } from '../image';

/** More shapes than this in one panel could not be told apart. */
const MOST_SHAPES = 3000;

/** Pixel centres lie on integers. */
export function toPanel({ left, top, scale }: Projection, [x, y]: Point): Point {
  return [left + (x + 0.5) * scale, top + (y + 0.5) * scale];
}

/** The indices below `count` whose points are in view, thinned evenly if there are too many. */
export function inView(projection: Projection, count: number, pointAt: (index: number) => Point): number[] {
  const indices = [];
  for (let index = 0; index < count; index++) {
    const [x, y] = toPanel(projection, pointAt(index));
    if (x >= 0 && y >= 0 && x <= projection.box.width && y <= projection.box.height) indices.push(index);
  }
  const stride = Math.ceil(indices.length / MOST_SHAPES);
  return indices.filter((_, place) => place % stride === 0);
}

export function circle([x, y]: Point, radius: number): string {
  return `M${x - radius},${y}a${radius},${radius} 0 1 0 ${2 * radius},0a${radius},${radius} 0 1 0 ${-2 * radius},0`;
}

export function cross([x, y]: Point): string {
  return `M${x - 3},${y - 3}l6,6m0,-6l-6,6`;
}

/** One too short to have a direction is a dot; one that is not finite is left out. */
export function arrow([x, y]: Point, [tipX, tipY]: Point): string {
  const length = Math.hypot(tipX - x, tipY - y);
  if (!Number.isFinite(length)) return '';
  if (length < 1) return circle([x, y], 0.6);
  const head = Math.min(4, length / 2) / length;
  const [dx, dy] = [(tipX - x) * head, (tipY - y) * head];
  return `M${x},${y}L${tipX},${tipY}M${tipX - dx - dy / 2},${tipY - dy + dx / 2}L${tipX},${tipY}l${dy / 2 - dx},${-dx / 2 - dy}`;
}

export function greyStyle(value: number): { fill: string } {
  return { fill: `rgb(${value} ${value} ${value})` };
}

/** Legible on that grey. */
export function inkOn(value: number): { fill: string } {
  return { fill: value > 120 ? '#000' : '#fff' };
}
