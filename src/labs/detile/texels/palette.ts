import { InputError } from '../../../core/errors';
import { bytesOf, fieldFromBytes, type Field } from '../../../core/field';
import type { Task } from '../../../core/lab';
import type { Codec, Texels } from '../../../core/texels/block';
import { codecOf } from '../../../core/texels/surface';
import { texelFormats } from '../../../core/texels/texelFormats';
import { layoutOf } from '../layout';
import type { DetileParams } from '../params';
import { copyColour } from './channels';
import { elementFormats, formatNameOf, storedFormatOf, type ElementFormat } from './elementFormats';
import { decodeRgba } from './rgba';

export interface Palette {
  /** RGBA for each entry, in stored order. Those past the end of the file are zeros. */
  colours: Uint8Array;
  /** How many entries the file holds. */
  length: number;
  /** The entry that an index reads. It is its own inverse. */
  entryOf: (index: number) => number;
}

/** The PS2's order exchanges bits 3 and 4 of an index. */
export function csm1(index: number): number {
  return (index & ~0x18) | ((index & 8) << 1) | ((index & 16) >> 1);
}

/** None unless the format is indexed. Tiling moves indices, and needs none. */
export function paletteOf({ params, inputs }: Task<DetileParams>): Palette | undefined {
  const { indexed, samples } = storedFormatOf(params);
  if (!indexed || params.direction === 'tile') return undefined;
  const { paletteOffset, paletteFormat, paletteOrder } = params;
  const name = inputs.palette ? 'palette' : 'tiled';
  const file = bytesOf(inputs[name]);
  const format = elementFormats[paletteFormat];
  const entries = 2 ** samples[0].bits;
  const length = Math.min(entries, Math.floor((file.length - paletteOffset) / format.bytes));
  if (length < 1) {
    throw new InputError(
      `The palette is short: input ${name} has ${file.length} bytes, and entry 0 at paletteOffset ${paletteOffset} needs ${paletteOffset + format.bytes}`,
    );
  }
  const colours = new Uint8Array(4 * entries);
  colours.set(decodeRgba(file.subarray(paletteOffset), format, length, 1));
  const swapped = paletteOrder === 'csm1' && formatNameOf(params) === 'index8';
  return { colours, length, entryOf: swapped ? csm1 : (index) => index };
}

/** Says so if the palette starts among the texels. The usual cause is a palette file that was left out. */
export function paletteAmongTexels({ params, inputs }: Task<DetileParams>): string | undefined {
  if (!storedFormatOf(params).indexed || params.direction === 'tile' || inputs.palette) return undefined;
  const { paletteOffset, byteOffset } = params;
  const end = byteOffset + layoutOf(params).surfaceBytes;
  if (paletteOffset < byteOffset || paletteOffset >= end) return undefined;
  return `The palette at byte ${paletteOffset} lies among the texels, which take bytes ${byteOffset} to ${end - 1}`;
}

/** The entries in stored order, as a picture. */
export function swatchesOf({ colours }: Palette): Field {
  const entries = colours.length / 4;
  const columns = Math.sqrt(entries);
  return fieldFromBytes('u8', [entries / columns, columns, 4], colours);
}

/** The index of the first entry that comes nearest. Colour counts for as much as it shows, so a clear texel takes a clear entry. */
function nearestIndex({ colours, length, entryOf }: Palette, [red, green, blue, alpha]: Texels): number {
  let [nearest, least] = [0, Infinity];
  for (let entry = 0; entry < length; entry++) {
    const at = 4 * entry;
    const colour = (colours[at] - red) ** 2 + (colours[at + 1] - green) ** 2 + (colours[at + 2] - blue) ** 2;
    const distance = (colour * (alpha + 1)) / 256 + (colours[at + 3] - alpha) ** 2;
    if (distance < least) [nearest, least] = [entry, distance];
  }
  return entryOf(nearest);
}

/** The task's format. An indexed one comes with its palette built in, and so reads and writes RGBA. */
export function formatOf(task: Task<DetileParams>): ElementFormat {
  const stored = storedFormatOf(task.params);
  const palette = paletteOf(task);
  if (!palette) return stored;
  const indices = codecOf(stored);
  const index = new Int32Array(4);
  const indexOfColour = new Map<number, number>();
  const codec: Codec = {
    decode(bytes, at, texels) {
      indices.decode(bytes, at, index, false);
      copyColour(palette.colours, palette.entryOf(index[0]), texels, 0);
    },
    encode(texels, bytes, at) {
      const colour = texels[0] | (texels[1] << 8) | (texels[2] << 16) | (texels[3] << 24);
      index[0] = indexOfColour.get(colour) ?? nearestIndex(palette, texels);
      indexOfColour.set(colour, index[0]);
      indices.encode!(index, bytes, at, false);
    },
  };
  return { ...stored, samples: texelFormats.rgba8.samples, codec };
}
