import { BitCursor, type Codec, type Texels } from '../block';
import { blockModeOf, INFILL_STRIDE, MAX_WEIGHTS, type BlockMode } from './blockMode';
import { decodeEndpoints, ERROR_COLOUR, valueCountOf } from './endpoints';
import { partitionsOf } from './partitions';
import { readSequence, sequenceBits } from './sequence';
import { COLOUR_QUANTISATIONS, type Quantisation } from './unquantise';

// The ASTC chapter of the Khronos Data Format Specification 1.3: 2D blocks in the LDR profile, by the rule
// `decode_unorm8`. Endpoints are stored from the block's low end, and weights from its high end, backwards.

const VOID_EXTENT = 0x1fc;
const MAX_COLOUR_VALUES = 18;
const REVERSED_BYTES = Uint8Array.from({ length: 256 }, (_, byte) =>
  [0, 1, 2, 3, 4, 5, 6, 7].reduce((reversed, bit) => (reversed << 1) | ((byte >> bit) & 1), 0),
);

// One block at a time. A cursor reads a few bytes ahead, and the infill a row ahead, so these have room to spare.
const [forwardBytes, backwardBytes] = [new Uint8Array(20), new Uint8Array(20)];
const [forward, backward] = [new BitCursor(forwardBytes, 0), new BitCursor(backwardBytes, 0)];
const endpointModes = new Int32Array(4);
const colourValues = new Int32Array(MAX_COLOUR_VALUES);
const ends = new Int32Array(4 * 8);
const weights = new Int32Array(2 * MAX_WEIGHTS);

function readAt(position: number, count: number): number {
  forward.position = position;
  return forward.read(count);
}

function fill(texels: Texels, count: number, colour: number[]): void {
  for (let slot = 0; slot < 4 * count; slot++) texels[slot] = colour[slot & 3];
}

/** A block of one colour. It may state the area over which the colour goes on, which must not be empty. */
function voidExtentColour(): number[] {
  const LDR_AND_RESERVED_BITS = 0b110;
  if (readAt(9, 3) !== LDR_AND_RESERVED_BITS) return ERROR_COLOUR;
  const extent = [12, 25, 38, 51].map((position) => readAt(position, 13));
  const legal = extent.every((edge) => edge === 0x1fff) || (extent[0] < extent[1] && extent[2] < extent[3]);
  return legal ? [9, 11, 13, 15].map((topByte) => forwardBytes[topByte]) : ERROR_COLOUR;
}

/** Fills `endpointModes`. Modes that differ need more bits, just below `top`; gives the position of the lowest of those. */
function readEndpointModes(partitionCount: number, top: number): number {
  const lowestClass = readAt(23, 2) - 1;
  if (partitionCount === 1 || lowestClass < 0) {
    endpointModes.fill(readAt(partitionCount === 1 ? 13 : 25, 4));
    return top;
  }
  const extraBits = 3 * partitionCount - 4;
  const packed = readAt(25, 4) | (readAt(top - extraBits, extraBits) << 4);
  for (let partition = 0; partition < partitionCount; partition++) {
    const modeClass = lowestClass + ((packed >> partition) & 1);
    endpointModes[partition] = 4 * modeClass + ((packed >> (partitionCount + 2 * partition)) & 3);
  }
  return top - extraBits;
}

const finestByRoom: (Quantisation | undefined)[] = Array.from({ length: 128 * (MAX_COLOUR_VALUES + 1) });

/** Colours use the finest range that fits their room. */
function finestThatFits(count: number, bits: number): Quantisation | undefined {
  return (finestByRoom[128 * count + bits] ??= COLOUR_QUANTISATIONS.findLast(
    ({ range }) => sequenceBits(range, count) <= bits,
  ));
}

/** Fills `ends` from the bits below `top`. False if they cannot hold the colours, which makes the block illegal. */
function readEndpoints(partitionCount: number, top: number): boolean {
  let count = 0;
  for (let partition = 0; partition < partitionCount; partition++)
    count += valueCountOf(endpointModes[partition]);
  forward.position = partitionCount === 1 ? 17 : 29;
  const room = top - forward.position;
  const quantisation = count <= MAX_COLOUR_VALUES && room > 0 && finestThatFits(count, room);
  if (!quantisation) return false;
  readSequence(forward, quantisation.range, count, quantisation.meanings, colourValues);
  for (let partition = 0, first = 0; partition < partitionCount; partition++) {
    decodeEndpoints(endpointModes[partition], colourValues, first, ends, 8 * partition);
    first += valueCountOf(endpointModes[partition]);
  }
  return true;
}

function weightOf({ infill, planes, rowStride }: BlockMode, texel: number, plane: number): number {
  const at = INFILL_STRIDE * texel;
  const above = infill[at] + plane;
  if (infill[at + 1] === 16) return weights[above];
  const below = above + rowStride;
  const sum =
    weights[above] * infill[at + 1] +
    weights[above + planes] * infill[at + 2] +
    weights[below] * infill[at + 3] +
    weights[below + planes] * infill[at + 4];
  return (sum + 8) >> 4;
}

/** The endpoints widen to 16 bits, and a texel is the top byte of their blend. */
function blend(end: number, weight: number): number {
  return (257 * (ends[end] * (64 - weight) + ends[end + 4] * weight) + 32) >> 14;
}

/** It keeps the tables that it works out for each mode and partitioning. */
function createCodec(width: number, height: number): Codec {
  const texelCount = width * height;
  const modes: (BlockMode | null | undefined)[] = Array.from({ length: 2048 });
  const partitionings: (Uint8Array | undefined)[] = Array.from({ length: 4096 });

  /** False if the block is illegal. */
  function decodeBlock(modeBits: number, texels: Texels): boolean {
    if (modes[modeBits] === undefined) modes[modeBits] = blockModeOf(modeBits, width, height);
    const mode = modes[modeBits];
    const partitionCount = readAt(11, 2) + 1;
    if (!mode || (mode.planes === 2 && partitionCount === 4)) return false;
    const top = readEndpointModes(partitionCount, 128 - mode.weightBits) - (mode.planes === 2 ? 2 : 0);
    if (!readEndpoints(partitionCount, top)) return false;
    const ownChannel = mode.planes === 2 ? readAt(top, 2) : -1;
    const seed = partitionCount === 1 ? 0 : readAt(13, 10);
    const partitions = (partitionings[4 * seed + partitionCount - 1] ??= partitionsOf(
      seed,
      partitionCount,
      width,
      height,
    ));
    backward.position = 0;
    readSequence(backward, mode.quantisation.range, mode.weightCount, mode.quantisation.meanings, weights);

    for (let texel = 0, slot = 0; texel < texelCount; texel++, slot += 4) {
      const end = 8 * partitions[texel];
      const weight = weightOf(mode, texel, 0);
      texels[slot] = blend(end, weight);
      texels[slot + 1] = blend(end + 1, weight);
      texels[slot + 2] = blend(end + 2, weight);
      texels[slot + 3] = blend(end + 3, weight);
      if (ownChannel >= 0) texels[slot + ownChannel] = blend(end + ownChannel, weightOf(mode, texel, 1));
    }
    return true;
  }

  return {
    decode(bytes, at, texels) {
      for (let byte = 0; byte < 16; byte++) {
        forwardBytes[byte] = bytes[at + byte];
        backwardBytes[15 - byte] = REVERSED_BYTES[bytes[at + byte]];
      }
      const modeBits = readAt(0, 11);
      if ((modeBits & 0x1ff) === VOID_EXTENT) fill(texels, texelCount, voidExtentColour());
      else if (!decodeBlock(modeBits, texels)) fill(texels, texelCount, ERROR_COLOUR);
    },
  };
}

const codecsBySize: Record<string, Codec | undefined> = {};

export function astcCodec(width: number, height: number): Codec {
  return (codecsBySize[`${width}x${height}`] ??= createCodec(width, height));
}
