import { decode, encode, type DecodedPng } from 'fast-png';
import { zlibSync } from 'fflate';
import { createField, dtypes, type Field } from '../core/field';
import { inflate, joinBytes, Reader, swapBytes } from './binary';
import { checkPictureSize, gatherPlane, NAMES_BY_COUNT, type Picture, type Plane } from './picture';
import { asUnorm, fitChannels, interleave, type Warn } from './planes';

const SIGNATURE_BYTES = 8;
const PALETTE = 3;
const SAMPLES_BY_COLOUR_TYPE: Record<number, number | undefined> = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };

/** Each pass's first column and row, and its steps across and down. */
// prettier-ignore
const ADAM7 = [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];

function readChunks(bytes: Uint8Array): { type: string; data: Uint8Array }[] {
  const reader = new Reader(bytes, SIGNATURE_BYTES, false);
  const chunks = [];
  while (chunks.at(-1)?.type !== 'IEND') {
    const length = reader.u32();
    chunks.push({ type: reader.text(4), data: reader.take(length) });
    reader.skip(4);
  }
  return chunks;
}

export function decodePng(bytes: Uint8Array): Picture {
  const chunks = readChunks(bytes);
  const header = new Reader(chunks[0].data, 0, false);
  const [width, height] = [header.u32(), header.u32()];
  const [depth, colourType, , , interlaced] = header.take(5);
  const samples = SAMPLES_BY_COLOUR_TYPE[colourType];
  if (chunks[0].type !== 'IHDR' || !samples) throw new Error('it is damaged: its header is not one of a PNG');
  checkPictureSize(width, height, Math.ceil(depth / 8) * samples);
  const content = (wanted: string) =>
    joinBytes(chunks.filter(({ type }) => type === wanted).map(({ data }) => data));
  const [palette, transparency] = [content('PLTE'), content('tRNS')];
  const colours = colourType === PALETTE ? 3 : samples;
  const white = colourType === PALETTE ? 255 : 2 ** depth - 1;
  const names = NAMES_BY_COUNT[colours + Number(transparency.length > 0 && colours % 2 === 1)]!;

  /**
   * fast-png mistakes interlaced rows of under 8 bits, and neither bounds nor checks what it inflates.
   * So it is given each pass as a picture of its own, already inflated once.
   */
  function readSamples(): Field {
    const passes = (interlaced ? ADAM7 : [[0, 0, 1, 1]])
      .map(([left, top, across, down]) => {
        const [columns, rows] = [Math.ceil((width - left) / across), Math.ceil((height - top) / down)];
        return {
          left,
          top,
          across,
          down,
          columns,
          rows,
          length: rows * (1 + Math.ceil((columns * samples! * depth) / 8)),
        };
      })
      .filter(({ columns, rows }) => columns > 0 && rows > 0);
    const filtered = new Reader(
      inflate(
        content('IDAT'),
        passes.reduce((sum, { length }) => sum + length, 0),
      ),
    );
    const field = createField(depth === 16 ? 'u16' : 'u8', [height, width, samples!]);
    for (const { left, top, across, down, columns, rows, length } of passes) {
      const bigEndian = (...words: number[]) => swapBytes(joinBytes(words), 4);
      const chunk = (type: string, data: Uint8Array) => [bigEndian(data.length), type, data, 0];
      const values = unpack(
        decode(
          joinBytes([
            bytes.subarray(0, SIGNATURE_BYTES),
            ...chunk(
              'IHDR',
              joinBytes([
                bigEndian(columns, rows),
                Uint8Array.of(depth, colourType === PALETTE ? 0 : colourType, 0, 0, 0),
              ]),
            ),
            ...chunk('IDAT', zlibSync(filtered.take(length), { level: 0 })),
            ...chunk('IEND', new Uint8Array()),
          ]),
        ),
      );
      if (!interlaced) return { ...field, data: values };
      for (let at = 0; at < values.length; at++) {
        const texel = Math.floor(at / samples!);
        const [x, y] = [left + (texel % columns) * across, top + Math.floor(texel / columns) * down];
        field.data[(y * width + x) * samples! + (at % samples!)] = values[at];
      }
    }
    return field;
  }

  const read = (wanted: number[]) => {
    const stored = readSamples();
    const key = new Reader(transparency, 0, false);
    return wanted.map((channel) => {
      const plane = gatherPlane(stored, width, height, Math.min(channel, samples - 1), samples);
      const { data } = plane;
      if (colourType === PALETTE) {
        if (data.some((index) => 3 * index >= palette.length))
          throw new Error('it is damaged: its palette is too short');
        data.set(
          data.map((index) => (channel < 3 ? palette[3 * index + channel] : (transparency[index] ?? 255))),
        );
      } else if (channel === samples) {
        const clear = Array.from({ length: samples }, key.u16);
        data.set(
          data.map((_, texel) =>
            clear.every((value, at) => stored.data[texel * samples + at] === value) ? 0 : white,
          ),
        );
      }
      return plane;
    });
  };
  return { width, height, channels: names.map((name) => ({ name, white })), read };
}

/** Gives samples of 1, 2 or 4 bits a byte each. */
function unpack({ data, depth, width, height }: DecodedPng): Uint8Array | Uint16Array {
  if (depth >= 8) return data as Uint8Array | Uint16Array;
  const rowBits = 8 * Math.ceil((width * depth) / 8);
  return new Uint8Array(width * height).map((_, texel) => {
    const bit = Math.floor(texel / width) * rowBits + (texel % width) * depth;
    return (data[Math.floor(bit / 8)] >> (8 - depth - (bit % 8))) & (2 ** depth - 1);
  });
}

/** 8 bits a sample if that holds them, and 16 otherwise. */
export function encodePng(planes: Plane[], warn: Warn): Uint8Array {
  const kept = fitChannels(planes, planes[1]?.name === 'A' ? [2] : [1, 3, 4], warn);
  const dtype = kept.every(({ field }) => dtypes[field.dtype].bytes === 1) ? 'u8' : 'u16';
  const { shape, data } = interleave(kept.map((plane) => asUnorm(plane, dtype, warn)));
  const [height, width, channels] = shape;
  return encode({ width, height, channels, depth: dtype === 'u8' ? 8 : 16, data: data as Uint8Array });
}
