import { createField, type Field } from '../../core/field';
import { extent, type InputSpec } from '../../core/inputs';
import type { Rows } from '../../core/lab';
import { clamp } from '../../core/numbers';
import type { Cell, Mark, Meaning, PicturePanel } from '../../core/panels';

export const MAX_SIDE = 8192;

/** Bound in place of an input that a program declares, but this operation does not take. */
export const UNUSED = createField('u8', [1, 1]);

export type Point = [x: number, y: number];

/** Reads a one-channel field by position. */
export class Plane {
  readonly width: number;
  readonly height: number;
  readonly data: Field['data'];

  constructor({ shape, data }: Field) {
    [this.height, this.width] = shape;
    this.data = data;
  }

  inside(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /** Outside the image: `borderValue` if there is one, or else the nearest pixel. */
  at(x: number, y: number, borderValue?: number): number {
    if (this.inside(x, y)) return this.data[y * this.width + x];
    return borderValue ?? this.data[clamp(y, 0, this.height - 1) * this.width + clamp(x, 0, this.width - 1)];
  }

  /** A copy of a rectangle of bytes that may reach outside, so that a search need not test each tap. */
  region(left: number, top: number, width: number, height: number): Uint8Array {
    return paint('u8', [height, width], (x, y) => this.at(left + x, top + y)).data;
  }
}

/** Makes a picture from the value at each pixel, or just some of its rows. */
export function paint<D extends Field['dtype']>(
  dtype: D,
  [height, width]: readonly number[],
  valueAt: (x: number, y: number) => number,
  { from, to }: Rows = { from: 0, to: height },
): Field<D> {
  const field = createField(dtype, [to - from, width]);
  const { data } = field;
  for (let y = from; y < to; y++) {
    for (let x = 0; x < width; x++) data[(y - from) * width + x] = valueAt(x, y);
  }
  return field;
}

export const IMAGE_SHAPE = [extent('height', 1, MAX_SIDE), extent('width', 1, MAX_SIDE)];

const greyInput = (label: string): InputSpec => ({ label, dtype: 'u8', shape: IMAGE_SHAPE, accepts: 'grey' });

export const imageInput: InputSpec = { ...greyInput('Image'), takesOver: 'previous' };
export const frameInputs = {
  previous: { ...greyInput('Previous frame'), takesOver: 'image' },
  next: greyInput('Next frame'),
};

/** What every program is told about its image. A GPU's division is not exact, so `texel` comes from here. */
export function imageValues({ shape: [height, width] }: Field): {
  width: number;
  height: number;
  size: number[];
  texel: number[];
} {
  return { width, height, size: [width, height], texel: [1 / width, 1 / height] };
}

/** An input's legend states the rule by which a colour picture became grey. */
export function greyPanel(field: string, title: string, more?: Partial<PicturePanel>): PicturePanel {
  const label = field.startsWith('in_') ? 'grey (Rec. 601 luma)' : 'grey';
  const meaning: Meaning = { kind: 'colour', channels: [0, 0, 0], white: 255, label };
  return { id: field, title, field, meaning, ...more };
}

/** The rows of a table of the pixels within `reach` of a centre. */
export function around(reach: number, cellAt: (dx: number, dy: number) => Cell): Cell[][] {
  const offsets = Array.from({ length: 2 * reach + 1 }, (_, index) => index - reach);
  return offsets.map((dy) => offsets.map((dx) => cellAt(dx, dy)));
}

/** A mark on the pixels within `reach` of a centre. */
export function squareMark([x, y]: Point, reach: number, role: Mark['role']): Mark {
  return { x: x - reach, y: y - reach, width: 2 * reach + 1, height: 2 * reach + 1, role };
}
