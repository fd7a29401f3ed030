import { bitsOf, type Field } from '../../../core/field';
import { halfToNumber } from '../../../core/half';
import { memo } from '../../../core/memo';
import { clamp } from '../../../core/numbers';
import { decodeSurface } from '../../../core/texels/surface';
import { dtypeOfSample, whiteOfSample, type Sample } from '../../../core/texels/texelFormats';
import { repeatBits } from './channels';
import type { ElementFormat } from './elementFormats';

// Any format as 8-bit RGBA. docs/detile.md has the rules.

const COLOURS = ['R', 'G', 'B'];

/** Which sample gives each of red, green, blue and alpha; -1 if none does. */
function sourcesOf({ samples, intensity }: ElementFormat): number[] {
  const find = (name: string) => samples.findIndex((sample) => sample.name === name);
  const colours = samples.filter(({ name }) => name !== 'A' && name !== 'stencil');
  const grey = colours.length === 1 ? samples.indexOf(colours[0]) : undefined;
  return [...COLOURS.map((name) => grey ?? find(name)), intensity ? 0 : find('A')];
}

/** Takes a sample's decoded value, or for a half its bits. Ties round up, which only whole numbers get right. */
function byteMaker(sample: Sample, codec: ElementFormat['codec']): (value: number) => number {
  const dtype = dtypeOfSample(sample, codec);
  const white = whiteOfSample(sample, codec);
  const ofFloat = (value: number) => Math.floor(255 * clamp(value || 0, 0, 1) + 0.5);
  if (dtype === 'f32') return ofFloat;
  if (dtype === 'f16') return (bits) => ofFloat(halfToNumber(bits));
  if (sample.kind === 'signed')
    return (value) => Math.floor((255 * (Math.max(value, -white) + white) + white) / (2 * white));
  if (sample.bits <= 8) return (value) => repeatBits(value, sample.bits);
  return (value) => Math.floor((510 * value + white) / (2 * white));
}

/** The byte for every pattern of bits that a plane of at most 16 bits can hold. */
const byteTable = memo((sample: Sample, codec: ElementFormat['codec'], planeBits: number) => {
  const byteOf = byteMaker(sample, codec);
  const spare = dtypeOfSample(sample, codec).startsWith('i') ? 32 - planeBits : 0;
  return new Uint8Array(2 ** planeBits).map((_, bits) => byteOf((bits << spare) >> spare));
}, 64);

function writeChannel(
  plane: Field,
  sample: Sample,
  { codec }: ElementFormat,
  rgba: Uint8Array,
  first: number,
): void {
  const { data } = plane;
  if (data.BYTES_PER_ELEMENT === 4) {
    const byteOf = byteMaker(sample, codec);
    for (let at = 0; at < data.length; at++) rgba[first + 4 * at] = byteOf(data[at]);
    return;
  }
  const [table, bits] = [byteTable(sample, codec, 8 * data.BYTES_PER_ELEMENT), bitsOf(plane)];
  for (let at = 0; at < bits.length; at++) rgba[first + 4 * at] = table[bits[at]];
}

/** Decodes tightly packed rows of elements. */
export function decodeRgba(
  elements: Uint8Array,
  format: ElementFormat,
  width: number,
  height: number,
): Uint8Array<ArrayBuffer> {
  const { samples, codec, bytes } = format;
  const rgba = new Uint8Array(4 * width * height);
  const sources = sourcesOf(format);
  if (sources[3] < 0) for (let at = 3; at < rgba.length; at += 4) rgba[at] = 255;
  if (
    !codec &&
    samples.every(({ kind, bits, offset }) => kind === 'unsigned' && bits === 8 && offset % 8 === 0)
  ) {
    sources.forEach((source, channel) => {
      if (source < 0) return;
      for (let to = channel, from = samples[source].offset / 8; to < rgba.length; to += 4, from += bytes)
        rgba[to] = elements[from];
    });
    return rgba;
  }
  const planes = decodeSurface(elements, format, width, height);
  sources.forEach((source, channel) => {
    if (source >= 0) writeChannel(planes[source], samples[source], format, rgba, channel);
  });
  return rgba;
}
