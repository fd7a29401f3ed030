import { crc32, deflateZlib } from '#zlib';
import { InputError } from '../core/errors';
import { bytesOf, createField, dtypes, fieldFromBytes, type Field } from '../core/field';
import { joinBytes, Reader, swapBytes } from './binary';
import { inflate } from './inflate';
import { withPalette } from './palette';
import {
  checkPictureSize,
  gatherPlane,
  NAMES_BY_COUNT,
  type Picture,
  type Plane,
  type Selection,
} from './picture';
import { fitChannels, interleave, isGreyWithAlpha, type Warn } from './planes';
import { filterRows, unfilter } from './pngFilters';
import { asUnorm, unormDtype } from './storing';
import { unpackBits } from './topDownBits';

// The W3C's PNG specification. Read here because fast-png mistakes interlaced rows of under 8 bits,
// and neither bounds nor checks what it inflates.

const SIGNATURE = '\x89PNG\r\n\x1a\n';
const PALETTE = 3;
/** Chunks whose damage changes no value. Any other that fails its checksum may be one that matters, under a damaged name. */
const REMARKS = 'tEXt zTXt iTXt eXIf tIME pHYs iCCP gAMA cHRM sRGB sBIT bKGD'.split(' ');
const SAMPLES_BY_COLOUR_TYPE: Record<number, number | undefined> = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };

/** Each pass's first column and row, and its steps across and down. */
// prettier-ignore
const ADAM7 = [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];

interface Header {
  width: number;
  height: number;
  depth: number;
  samples: number;
  indexed: boolean;
  interlaced: boolean;
}

/** Gives a way to get the data of all the chunks of one type. */
function readChunks(bytes: Uint8Array): (type: 'IHDR' | 'PLTE' | 'tRNS' | 'IDAT') => Uint8Array {
  const reader = new Reader(bytes, SIGNATURE.length, false);
  const chunks = new Map<string, Uint8Array[]>(['IHDR', 'PLTE', 'tRNS', 'IDAT'].map((type) => [type, []]));
  for (let type = ''; type !== 'IEND';) {
    const length = reader.u32();
    const start = reader.at;
    type = reader.text(4);
    const data = reader.take(length);
    const checked = bytes.subarray(start, reader.at);
    const checksum = reader.u32();
    if (type === 'CgBI') throw new InputError("it is Apple's CgBI variant of PNG, which is not supported");
    if (REMARKS.includes(type)) continue;
    if (crc32(checked) !== checksum)
      throw new InputError(`it is damaged: its ${JSON.stringify(type)} chunk fails its checksum`);
    if (length > 0) chunks.get(type)?.push(data);
  }
  return (type) => joinBytes(chunks.get(type)!);
}

function readHeader(chunk: Uint8Array): Header {
  const reader = new Reader(chunk, 0, false);
  const [width, height] = [reader.u32(), reader.u32()];
  const [depth, colourType, , , interlacing] = reader.take(5);
  const [samples, indexed] = [SAMPLES_BY_COLOUR_TYPE[colourType], colourType === PALETTE];
  if (!samples || !(indexed ? [1, 2, 4, 8] : samples === 1 ? [1, 2, 4, 8, 16] : [8, 16]).includes(depth))
    throw new InputError(`it is damaged: no PNG has colour type ${colourType} with ${depth} bits`);
  checkPictureSize(width, height, Math.ceil(depth / 8) * samples);
  return { width, height, depth, samples, indexed, interlaced: interlacing > 0 };
}

/** The stored samples, as [height, width, samples]. */
function readSamples(packed: Uint8Array, { width, height, depth, samples, interlaced }: Header): Field {
  const passes = (interlaced ? ADAM7 : [[0, 0, 1, 1]])
    .map(([left, top, across, down]) => {
      const [columns, rows] = [Math.ceil((width - left) / across), Math.ceil((height - top) / down)];
      return { left, top, across, down, columns, rows, rowBytes: Math.ceil((columns * samples * depth) / 8) };
    })
    .filter(({ columns, rows }) => columns > 0 && rows > 0);
  const length = passes.reduce((sum, { rows, rowBytes }) => sum + rows * (1 + rowBytes), 0);
  const filtered = new Reader(inflate(packed, length));
  const dtype = depth === 16 ? 'u16' : 'u8';
  const fields = passes.map(({ columns, rows, rowBytes }) => {
    const bytes = unfilter(filtered.take(rows * (1 + rowBytes)), rowBytes, Math.ceil((samples * depth) / 8));
    const shape = [rows, columns, samples];
    if (depth >= 8) return fieldFromBytes(dtype, shape, depth === 16 ? swapBytes(bytes, 2) : bytes);
    const field = createField(dtype, shape);
    unpackBits(bytes, depth, columns, field.data);
    return field;
  });
  if (!interlaced) return fields[0];

  const whole = createField(dtype, [height, width, samples]);
  passes.forEach(({ left, top, across, down }, pass) => {
    const [from, to] = [fields[pass].data, whole.data];
    for (let y = top, at = 0; y < height; y += down)
      for (let x = left; x < width; x += across)
        for (let sample = 0; sample < samples; sample++) to[(y * width + x) * samples + sample] = from[at++];
  });
  return whole;
}

export function decodePng(bytes: Uint8Array, selection: Selection): Picture {
  const content = readChunks(bytes);
  const header = readHeader(content('IHDR'));
  const { width, height, samples, indexed } = header;
  const transparency = content('tRNS');
  const white = 2 ** header.depth - 1;
  const names = NAMES_BY_COUNT[samples + Number(transparency.length > 0 && !indexed && samples % 2 === 1)]!;

  /** One colour is clear, and all others are solid. */
  function keyedAlpha({ dtype, data }: Field): Field {
    const clear = Array.from({ length: samples }, new Reader(transparency, 0, false).u16);
    const plane = createField(dtype, [height, width]);
    for (let texel = 0, at = 0; at < data.length; texel++)
      for (let sample = 0; sample < samples; sample++)
        if (data[at++] !== clear[sample]) plane.data[texel] = white;
    return plane;
  }

  const read = (wanted: number[]) => {
    const stored = readSamples(content('IDAT'), header);
    return wanted.map((channel) =>
      channel < samples ? gatherPlane(stored, width, height, channel, samples) : keyedAlpha(stored),
    );
  };
  const picture = { width, height, channels: names.map((name) => ({ name, white })), read };
  if (!indexed) return picture;
  const colours = content('PLTE');
  const palette = [0, 1, 2].map((channel) => colours.filter((_, at) => at % 3 === channel));
  if (transparency.length > 0) palette.push(palette[0].map((_, index) => transparency[index] ?? 255));
  return withPalette(picture, palette, selection);
}

const bigEndian = (word: number) => swapBytes(joinBytes([word]), 4);

export function pngChunk(type: string, ...data: Uint8Array[]): Uint8Array {
  const body = joinBytes([type, ...data]);
  return joinBytes([bigEndian(body.length - type.length), body, bigEndian(crc32(body))]);
}

/** 8 bits a sample if that holds them, and 16 otherwise. */
export function encodePng(planes: Plane[], warn: Warn): Uint8Array {
  const kept = fitChannels(planes, isGreyWithAlpha(planes) ? [2] : [1, 3, 4], warn);
  const dtype = unormDtype(kept);
  const field = interleave(asUnorm(kept, dtype, warn));
  const [height, width, samples] = field.shape;
  const { bytes } = dtypes[dtype];
  const rows = bytes === 1 ? bytesOf(field) : swapBytes(bytesOf(field), bytes);
  const colourType = Object.keys(SAMPLES_BY_COLOUR_TYPE)
    .map(Number)
    .find((type) => SAMPLES_BY_COLOUR_TYPE[type] === samples)!;
  return joinBytes([
    SIGNATURE,
    pngChunk('IHDR', bigEndian(width), bigEndian(height), Uint8Array.of(8 * bytes, colourType, 0, 0, 0)),
    pngChunk('IDAT', deflateZlib(filterRows(rows, width * samples * bytes))),
    pngChunk('IEND'),
  ]);
}
