import { InputError } from '../../core/errors';
import { bytesOf, createField } from '../../core/field';
import { Reader } from '../binary';
import { cropped } from '../crop';
import { checkCanHold, DEFLATE_RATIO } from '../inflate';
import { checkChoice, checkPictureSize, partIndex, shrunk, type Picture, type Selection } from '../picture';
import { unpackB44 } from './b44';
import { unpackDwa } from './dwa';
import { levelsOf, readHeaders, type Chunk, type ExrChannel, type Level } from './header';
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
function inUsualOrder(channels: ExrChannel[]): ExrChannel[] {
  const names = new Set(channels.map(({ name }) => name));
  const key = ({ name }: ExrChannel) => {
    const at = name.lastIndexOf('.') + 1;
    const order = names.has(`${name.slice(0, at)}Y`) ? 'RGBXYAZW' : 'RGBAXZW';
    const rank = /^(.|red|green|blue|alpha)$/i.test(name.slice(at))
      ? order.indexOf(name[at].toUpperCase())
      : -1;
    return `${name.slice(0, at)}\0${rank < 0 ? 9 : rank}${name.slice(at)}`;
  };
  const keys = new Map(channels.map((channel) => [channel, key(channel)]));
  return channels.toSorted((a, b) => (keys.get(a)! < keys.get(b)! ? -1 : 1));
}

export function decodeExr(bytes: Uint8Array, { part, level = 0, window }: Selection): Picture {
  const reader = new Reader(bytes);
  const { headers, multipart } = readHeaders(reader);
  const parts = headers.map(({ name, channels }, index) => ({
    name: name ?? String(index),
    channelNames: channels.map((channel) => channel.name),
  }));
  const index = partIndex(parts, part);
  const header = headers[index];
  const { tiles, channels: stored } = header;
  const compression = COMPRESSIONS[header.compression];
  if (header.deep) throw new InputError('it holds deep samples, which are not supported');
  if (stored.some(({ subsampled }) => subsampled))
    throw new InputError('it has subsampled chroma, which is not supported');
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
  checkCanHold(packedBytes, width * height * storedTexelBytes, compression.ratio);
  const channels = inUsualOrder(stored);

  const read: Picture['read'] = (wanted, progress) => {
    const chosen = wanted.map((at) => channels[at]);
    checkPictureSize(width, height, texelBytes(chosen));
    const fields = chosen.map(({ dtype }) => createField(dtype, [height, width]));
    const bytesBefore = chosen.map((channel) => texelBytes(stored.slice(0, stored.indexOf(channel))));
    const across = Math.ceil(width / step.width);
    packedChunks.forEach((packed, number) => {
      progress?.(number / packedChunks.length);
      const [left, top] = [(number % across) * step.width, Math.floor(number / across) * step.height];
      const [columns, rows] = [Math.min(step.width, width - left), Math.min(step.height, height - top)];
      const rawBytes = columns * rows * storedTexelBytes;
      // A chunk that would not shrink is stored as it is.
      const { unpack, planar } = packed.length < rawBytes ? compression : COMPRESSIONS[0];
      const raw = unpack(packed, { channels: stored, width: columns, height: rows, rawBytes });
      if (raw.length !== rawBytes) throw new InputError(`it is damaged: chunk ${number} has the wrong size`);
      chosen.forEach((channel, at) => {
        const [target, rowBytes] = [bytesOf(fields[at]), columns * channel.bytes];
        for (let y = 0; y < rows; y++) {
          const start = planar
            ? bytesBefore[at] * columns * rows + y * rowBytes
            : bytesBefore[at] * columns + (y * rawBytes) / rows;
          target.set(raw.subarray(start, start + rowBytes), ((top + y) * width + left) * channel.bytes);
        }
      });
    });
    return fields;
  };
  const { display } = header;
  const picture = {
    width,
    height,
    channels: channels.map(({ name }) => ({ name })),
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
