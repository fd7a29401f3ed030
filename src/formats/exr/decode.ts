import { InputError } from '../../core/errors';
import { bytesOf, createField, type Field } from '../../core/field';
import { Reader } from '../binary';
import { cropped } from '../crop';
import { checkCanHold, DEFLATE_RATIO } from '../inflate';
import {
  checkChoice,
  checkPictureSize,
  partIndex,
  shrunk,
  type Picture,
  type Progress,
  type Selection,
} from '../picture';
import { unpackB44 } from './b44';
import { shownNames, withChroma } from './chroma';
import { unpackDwa } from './dwa';
import {
  chunkOf,
  forEachRow,
  levelsOf,
  readHeaders,
  type Chunk,
  type ExrChannel,
  type Level,
  type SizedChannel,
} from './header';
import { unpackPiz } from './piz';
import { unpackPxr24, unpackRle, unpackZip } from './zip';

// Read here because no library takes all of DWA, 32-bit integers, mip levels and parts of different sizes.

interface Compression {
  /** Scan lines in a chunk. */
  rows: number;
  /** The most that it can shrink data by. */
  ratio: number;
  unpack: (packed: Uint8Array, chunk: Chunk) => Uint8Array;
  /** Gives each channel whole, in place of each row's channels in turn. */
  planar?: boolean;
}

/** A run of 128 bytes in 2; 255 halves in 9 bits; a flat block of 16 halves in 3 bytes. */
const [RUN_RATIO, PIZ_RATIO, B44_RATIO] = [64, 454, 11];

/** By their number in the header. */
const COMPRESSIONS: Compression[] = [
  { rows: 1, ratio: 1, unpack: (packed) => packed },
  { rows: 1, ratio: RUN_RATIO, unpack: unpackRle },
  { rows: 1, ratio: DEFLATE_RATIO, unpack: unpackZip },
  { rows: 16, ratio: DEFLATE_RATIO, unpack: unpackZip },
  { rows: 32, ratio: PIZ_RATIO, unpack: unpackPiz, planar: true },
  { rows: 16, ratio: (DEFLATE_RATIO * 4) / 3, unpack: unpackPxr24 },
  { rows: 32, ratio: B44_RATIO, unpack: unpackB44, planar: true },
  { rows: 32, ratio: B44_RATIO, unpack: unpackB44, planar: true },
  { rows: 32, ratio: RUN_RATIO * DEFLATE_RATIO, unpack: unpackDwa, planar: true },
  { rows: 256, ratio: RUN_RATIO * DEFLATE_RATIO, unpack: unpackDwa, planar: true },
];

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const texelBytes = (channels: ExrChannel[]) => sum(channels.map(({ bytes }) => bytes));

/** Layer by layer, and in each the way people say them: R, G, B, A (or red, green, blue, alpha) and X, Y, Z, W. */
function inUsualOrder(names: string[]): string[] {
  const key = (name: string) => {
    const at = name.lastIndexOf('.') + 1;
    const order = names.includes(`${name.slice(0, at)}Y`) ? 'RGBXYAZW' : 'RGBAXZW';
    const rank = /^(.|red|green|blue|alpha)$/i.test(name.slice(at))
      ? order.indexOf(name[at].toUpperCase())
      : -1;
    return `${name.slice(0, at)}\0${rank < 0 ? 9 : rank}${name.slice(at)}`;
  };
  const keys = new Map(names.map((name) => [name, key(name)]));
  return names.toSorted((a, b) => (keys.get(a)! < keys.get(b)! ? -1 : 1));
}

/** Copies the rows of an unpacked chunk into the fields of the channels that have one. */
function placeChunk(
  raw: Uint8Array,
  chunk: Chunk,
  planar: boolean,
  left: number,
  fields: (Field | undefined)[],
): void {
  const targets = fields.map((field) => field && bytesOf(field));
  const rows = chunk.channels.map(({ ySampling }) => Math.ceil(chunk.top / ySampling));
  let from = 0;
  function placeRow({ width, bytes }: SizedChannel, index: number): void {
    const start = from;
    from += width * bytes;
    targets[index]?.set(raw.subarray(start, from), (rows[index]++ * fields[index]!.shape[1] + left) * bytes);
  }
  if (!planar) return forEachRow(chunk, placeRow);
  chunk.channels.forEach((channel, index) => {
    for (let y = 0; y < channel.height; y++) placeRow(channel, index);
  });
}

export function decodeExr(bytes: Uint8Array, { part, level = 0, window }: Selection): Picture {
  const reader = new Reader(bytes);
  const { headers, multipart } = readHeaders(reader);
  const parts = headers.map(({ name, channels }, index) => ({
    name: name ?? String(index),
    channelNames: shownNames(channels.map((channel) => channel.name)),
  }));
  const index = partIndex(parts, part);
  const header = headers[index];
  const { tiles, channels: stored } = header;
  const compression = COMPRESSIONS[header.compression];
  if (header.deep) throw new InputError('it holds deep samples, which are not supported');
  if (!compression) throw new InputError(`its compression, number ${header.compression}, is not supported`);
  checkPictureSize(header.width, header.height);

  const step = tiles ?? { width: header.width, height: compression.rows };
  const chunksIn = ({ width, height }: Level) =>
    Math.ceil(width / step.width) * Math.ceil(height / step.height);
  const levels = levelsOf(header);
  const mips = levels.filter(({ isMip }) => isMip);
  checkChoice('level', level, mips.length);
  const { width, height } = mips[level];
  const storedTexelBytes = texelBytes(stored);
  checkPictureSize(Math.min(width, step.width), Math.min(height, step.height), storedTexelBytes);

  reader.skip(8 * sum(headers.slice(0, index).map(({ chunkCount = 0 }) => chunkCount)));
  const offsets = levels.map((each) => new Reader(reader.take(8 * chunksIn(each))));
  const packedLevels = offsets.map((table) =>
    Array.from({ length: table.bytes.length / 8 }, () => {
      const offset = table.u64();
      if (offset < reader.at) throw new InputError('it is damaged or unfinished: a chunk has no offset');
      const chunk = new Reader(bytes, offset + (multipart ? 4 : 0) + (tiles ? 16 : 4));
      return chunk.take(chunk.i32());
    }),
  );
  const packedChunks = packedLevels[levels.indexOf(mips[level])];
  const packedBytes = sum(packedChunks.map(({ length }) => length));
  if (packedBytes > bytes.length) throw new InputError('it is damaged: its chunks overlap');
  checkCanHold(packedBytes, chunkOf(stored, 0, width, height).rawBytes, compression.ratio);

  /** Each channel at its own size, which is smaller if it is subsampled. */
  function readStored(names: string[], progress?: Progress): Field[] {
    const indices = names.map((name) => stored.findIndex((channel) => channel.name === name));
    checkPictureSize(width, height, texelBytes(indices.map((index) => stored[index])));
    const whole = chunkOf(stored, 0, width, height).channels;
    const fields = whole.map((channel, index) =>
      indices.includes(index) ? createField(channel.dtype, [channel.height, channel.width]) : undefined,
    );
    const across = Math.ceil(width / step.width);
    packedChunks.forEach((packed, number) => {
      progress?.(number / packedChunks.length);
      const [left, top] = [(number % across) * step.width, Math.floor(number / across) * step.height];
      const chunk = chunkOf(
        stored,
        top,
        Math.min(step.width, width - left),
        Math.min(step.height, height - top),
      );
      // A chunk that would not shrink is stored as it is.
      const { unpack, planar } = packed.length < chunk.rawBytes ? compression : COMPRESSIONS[0];
      const raw = unpack(packed, chunk);
      if (raw.length !== chunk.rawBytes)
        throw new InputError(`it is damaged: chunk ${number} has the wrong size`);
      placeChunk(raw, chunk, Boolean(planar), left, fields);
    });
    return indices.map((index) => fields[index]!);
  }

  const { channels, read } = withChroma(
    inUsualOrder(stored.map(({ name }) => name)),
    readStored,
    width,
    height,
    header.chromaticities,
  );
  const { display } = header;
  const picture = {
    width,
    height,
    channels,
    parts,
    levels: mips.length,
    hasDisplayWindow:
      display.left !== 0 ||
      display.top !== 0 ||
      display.width !== header.width ||
      display.height !== header.height,
    read,
  };
  if (window !== 'display' || !picture.hasDisplayWindow) return picture;
  checkPictureSize(display.width, display.height);
  return cropped(picture, {
    left: Math.floor(display.left / 2 ** level),
    top: Math.floor(display.top / 2 ** level),
    width: shrunk(display.width, level),
    height: shrunk(display.height, level),
  });
}
