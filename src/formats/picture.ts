import type { ImportSettings } from '../core/document';
import { InputError } from '../core/errors';
import { bitsOf, createField, type Field } from '../core/field';
import { limits } from '../core/limits';
import type { Narrowing } from './narrowing';

export type Size = [width: number, height: number];

/** Takes a share of the work, from 0 to 1. */
export type Progress = (share: number) => void;

/** Which of a file's pictures to read, and as what. */
export type Selection = Pick<
  ImportSettings,
  'part' | 'level' | 'layer' | 'raw' | 'window' | 'typed' | 'indices' | 'upright'
>;

/** The settings that a decoder looks at. */
export function selectionOf({
  raw,
  part,
  level,
  layer,
  window,
  typed,
  indices,
  upright,
}: ImportSettings): Selection {
  return { raw, part, level, layer, window, typed, indices, upright };
}

export type SampleType = NonNullable<Selection['typed']>;

export interface Channel {
  name: string;
  /** The stored value that stands for 1, if the values are normalised integers. */
  white?: number;
}

/** One picture of a file, as stored: no gamma, scaling or colour management. */
export interface Picture {
  width: number;
  height: number;
  channels: Channel[];
  /** What else the file holds. A cube's faces and a volume's slices count as layers. */
  parts?: Part[];
  levels?: number;
  layers?: number;
  /** Its display window differs from its data window, so the setting `window` changes the picture. */
  hasDisplayWindow?: boolean;
  /** Its texels are stored mirrored, and the setting `upright` undoes that. */
  isMirrored?: boolean;
  /** The file does not say what its bits are. The setting `typed` chooses one of these. */
  typeless?: SampleType[];
  /** The setting `indices` applies. */
  hasPalette?: boolean;
  /** For a file of 64-bit floats: what `read` has had to change so far. */
  narrowing?: Narrowing;
  /** Gives the channels at these positions, each of shape [height, width]. The costly work happens here. */
  read(wanted: number[], progress?: Progress): Field[] | Promise<Field[]>;
}

export interface Part {
  name: string;
  channelNames: string[];
}

/** A channel with its values. */
export interface Plane extends Channel {
  field: Field;
}

export const NAMES_BY_COUNT: Record<number, string[] | undefined> = {
  1: ['Y'],
  2: ['Y', 'A'],
  3: ['R', 'G', 'B'],
  4: ['R', 'G', 'B', 'A'],
};

/** Call this before allocating anything for a picture. */
export function checkPictureSize(width: number, height: number, texelBytes = 1): void {
  if (!(Math.min(width, height) >= 1 && Math.max(width, height) <= limits.pictureSide))
    throw new InputError(
      `it claims to be ${width} × ${height}; each side must be from 1 to ${limits.pictureSide}`,
    );
  const bytes = width * height * texelBytes;
  if (bytes > limits.fieldBytes)
    throw new InputError(
      `its ${width} × ${height} texels would take ${bytes} bytes; the limit is ${limits.fieldBytes}`,
    );
}

/** Finds a part by its name, or else by its number. */
export function partIndex(parts: Part[], part: string | undefined): number {
  const named = parts.findIndex(({ name }) => name === part);
  const index = named >= 0 ? named : Number(part ?? 0);
  if (parts[index]) return index;
  throw new InputError(`it has no part "${part}", only ${parts.map(({ name }) => name).join(', ')}`);
}

export function checkChoice(what: 'level' | 'layer', chosen: number, count: number): void {
  if (chosen >= count) throw new InputError(`it has no ${what} ${chosen}; its last is ${count - 1}`);
}

/** The sides of a mip level. */
export function shrunk(side: number, level: number): number {
  return Math.max(1, Math.floor(side / 2 ** level));
}

export type Bits = ReturnType<typeof bitsOf>;

/** Copies `count` elements that lie `stride` apart, from `first` on, to `to` from `start` on. */
export function gather(
  from: Bits,
  first: number,
  stride: number,
  to: Bits,
  start: number,
  count: number,
): void {
  if (stride === 1) return to.set(from.subarray(first, first + count), start);
  for (let at = start, end = start + count; at < end; at++, first += stride) to[at] = from[first];
}

/** Copies every `stride`th element, from `first` on, into a plane. */
export function gatherPlane(
  field: Field,
  width: number,
  height: number,
  first: number,
  stride: number,
): Field {
  const plane = createField(field.dtype, [height, width]);
  gather(bitsOf(field), first, stride, bitsOf(plane), 0, width * height);
  return plane;
}

/** A picture of values that lie texel by texel. */
export function interleavedPicture(field: Field, channels: Channel[]): Picture {
  const [height, width, count] = field.shape;
  const read = (wanted: number[]) =>
    wanted.map((channel) => gatherPlane(field, width, height, channel, count));
  return { width, height, channels, read };
}

export async function readPlanes(
  picture: Picture,
  wanted = picture.channels.map((_, index) => index),
  progress?: Progress,
): Promise<Plane[]> {
  const fields = await picture.read(wanted, progress);
  return fields.map((field, at) => ({ ...picture.channels[wanted[at]], field }));
}
