import { InputError } from '../../core/errors';
import { dtypes } from '../../core/field';
import { bitsToFloat } from '../../core/float';
import { limits } from '../../core/limits';
import { Reader } from '../binary';
import type { Rectangle } from '../crop';
import { checkPictureSize, shrunk } from '../picture';

// "OpenEXR File Layout", at openexr.com.

export const MAGIC = '\x76\x2f\x31\x01';
export const PIXEL_TYPES = ['u32', 'f16', 'f32'] as const;

const MULTIPART = 0x1000;
const DEEP = 0x800;
const [ONE_LEVEL, MIPMAP] = [0, 1];

export interface ExrChannel {
  name: string;
  dtype: (typeof PIXEL_TYPES)[number];
  bytes: number;
  /** Tells the lossy compressions that the values are perceptually linear already. */
  linear: boolean;
  /** It has a sample in every so many columns and rows. */
  xSampling: number;
  ySampling: number;
}

export interface Header {
  name?: string;
  /** In stored order, which is alphabetical. */
  channels: ExrChannel[];
  compression: number;
  deep: boolean;
  /** Of the data window. */
  width: number;
  height: number;
  /** The display window, measured from the data window's corner. */
  display: Rectangle;
  tiles?: { width: number; height: number; mode: number; roundsUp: boolean };
  /** The x and y of red, green, blue and white. */
  chromaticities?: number[];
  /** Given in a file with several parts. */
  chunkCount?: number;
}

/** Leaves `reader` at the first table of chunk offsets. */
export function readHeaders(reader: Reader): { headers: Header[]; multipart: boolean } {
  reader.skip(MAGIC.length);
  const flags = reader.u32();
  const multipart = Boolean(flags & MULTIPART);
  const headers: Header[] = [];
  do {
    const attributes = new Map<string, Reader>();
    for (let name = reader.textUntil(0); name; name = reader.textUntil(0)) {
      reader.textUntil(0);
      attributes.set(name, new Reader(reader.take(reader.i32())));
    }
    if (attributes.size === 0 && headers.length > 0) break;
    headers.push(headerOf(attributes, !multipart && Boolean(flags & DEEP)));
  } while (multipart);
  return { headers, multipart };
}

function headerOf(attributes: Map<string, Reader>, deep: boolean): Header {
  const required = (name: string) => {
    const attribute = attributes.get(name);
    if (!attribute) throw new InputError(`it is damaged: its header has no ${name}`);
    return attribute;
  };
  const text = (name: string) =>
    attributes.has(name) ? new TextDecoder().decode(required(name).bytes) : undefined;
  const [data, display] = ['dataWindow', 'displayWindow'].map((name) => readBox(required(name)));
  const tiling = text('type') === 'scanlineimage' ? undefined : attributes.get('tiles');
  const tiles = tiling && { width: tiling.u32(), height: tiling.u32(), mode: tiling.u8() };
  if (tiles) checkPictureSize(tiles.width, tiles.height);
  const channels = readChannels(required('channels'));
  for (const { name, xSampling, ySampling } of channels) {
    const fits = data.width % xSampling === 0 && data.height % ySampling === 0 && data.top % ySampling === 0;
    if (!fits || (tiles && xSampling * ySampling > 1))
      throw new InputError(`it is damaged: the subsampling of channel ${name} does not fit its picture`);
  }
  const primaries = attributes.get('chromaticities');
  return {
    name: text('name'),
    channels,
    chromaticities: primaries && Array.from({ length: 8 }, () => bitsToFloat(primaries.u32())),
    compression: required('compression').u8(),
    deep: deep || Boolean(text('type')?.startsWith('deep')),
    width: data.width,
    height: data.height,
    display: { ...display, left: display.left - data.left, top: display.top - data.top },
    tiles: tiles && { ...tiles, mode: tiles.mode & 15, roundsUp: tiles.mode > 15 },
    chunkCount: attributes.get('chunkCount')?.u32(),
  };
}

function readBox(reader: Reader): Rectangle {
  const [left, top, right, bottom] = Array.from({ length: 4 }, reader.i32);
  return { left, top, width: right - left + 1, height: bottom - top + 1 };
}

function readChannels(reader: Reader): ExrChannel[] {
  const channels: ExrChannel[] = [];
  for (let name = reader.textUntil(0); name; name = reader.textUntil(0)) {
    const [type, flags, xSampling, ySampling] = Array.from({ length: 4 }, reader.u32);
    const dtype = PIXEL_TYPES[type];
    if (!dtype) throw new InputError(`it is damaged: channel ${name} has the unknown type ${type}`);
    if (channels.length === limits.exrChannels)
      throw new InputError(`it has more than the limit of ${limits.exrChannels} channels`);
    const { bytes } = dtypes[dtype];
    channels.push({
      name,
      dtype,
      bytes,
      linear: Boolean(flags & 255),
      xSampling,
      ySampling,
    });
  }
  if (channels.length === 0) throw new InputError('it has no channels');
  return channels;
}

export interface Level {
  width: number;
  height: number;
  /** False for a rip map's level that is shrunk more along one axis than the other. */
  isMip: boolean;
}

/** In the order of their chunks. */
export function levelsOf({ width, height, tiles }: Header): Level[] {
  if (!tiles || tiles.mode === ONE_LEVEL) return [{ width, height, isMip: true }];
  const steps = (side: number) =>
    Array.from({ length: (tiles.roundsUp ? Math.ceil : Math.floor)(Math.log2(side)) + 1 }, (_, step) => step);
  const sideAt = (side: number, step: number) =>
    tiles.roundsUp ? Math.ceil(side / 2 ** step) : shrunk(side, step);
  const level = (x: number, y: number) => ({
    width: sideAt(width, x),
    height: sideAt(height, y),
    isMip: x === y,
  });
  if (tiles.mode === MIPMAP) return steps(Math.max(width, height)).map((step) => level(step, step));
  return steps(height).flatMap((y) => steps(width).map((x) => level(x, y)));
}

/** A channel, with the columns and rows of samples that it has in some rectangle. */
export interface SizedChannel extends ExrChannel {
  width: number;
  height: number;
}

/** A rectangle of texels, compressed on its own. */
export interface Chunk {
  channels: SizedChannel[];
  top: number;
  height: number;
  /** Its size once it is unpacked. */
  rawBytes: number;
}

export function chunkOf(stored: ExrChannel[], top: number, width: number, height: number): Chunk {
  const channels = stored.map((channel) => ({
    ...channel,
    width: width / channel.xSampling,
    height: Math.ceil((top + height) / channel.ySampling) - Math.ceil(top / channel.ySampling),
  }));
  const rawBytes = channels.reduce((sum, each) => sum + each.width * each.height * each.bytes, 0);
  return { channels, top, height, rawBytes };
}

/** Calls `visit` for each row of each channel, in the order of a chunk that is not planar. */
export function forEachRow(
  { channels, top, height }: Chunk,
  visit: (channel: SizedChannel, index: number) => void,
): void {
  for (let y = top; y < top + height; y++)
    for (let index = 0; index < channels.length; index++)
      if (y % channels[index].ySampling === 0) visit(channels[index], index);
}
