import type { ImportSettings } from '../core/document';
import {
  bytesOf,
  checkSize,
  createField,
  dtypes,
  fieldFromBytes,
  type Dtype,
  type Field,
} from '../core/field';
import type { VariableFile, VariableKind } from '../core/variableFile';
import { colourOf } from './colour';
import { decodePicture, formatOf } from './decode';
import { decodeNpy, holds64Bits, isNpy, recordsOfNpy } from './npy';
import { selectionOf, type Plane } from './picture';
import { interleave, isFloat, recast } from './planes';

/** Whether a file goes to a variable byte for byte, with nothing for import settings to choose. */
export function goesUnchanged(bytes: Uint8Array, kind: VariableKind, settings: ImportSettings): boolean {
  if (isNpy(bytes)) return Object.keys(settings).length === 0;
  return kind === 'buffer' && !settings.raw && formatOf(bytes) === undefined;
}

/** Whether a file's values are plain numbers, with no agreed white. */
export function holdsArrays(bytes: Uint8Array, { raw }: ImportSettings): boolean {
  return raw !== undefined || /^\.np[yz]$/.test(formatOf(bytes) ?? '');
}

/** Reads a file for a shader's variable. `planesOf` gives the channels of one level and layer. */
export async function importVariable(
  bytes: Uint8Array,
  kind: VariableKind,
  dtype: Dtype,
  settings: ImportSettings,
  planesOf: (settings: ImportSettings) => Promise<Plane[]>,
): Promise<VariableFile> {
  if (goesUnchanged(bytes, kind, settings)) {
    const { data, ...records } = (isNpy(bytes) ? recordsOfNpy(bytes) : { data: bytes }) ?? {};
    if (data) return { ...fieldFromBytes('u8', [data.length], data), raw: true, ...records };
    return { ...decodeNpy(bytes), ...(holds64Bits(bytes) && { narrowed: true }) };
  }
  const isArray = holdsArrays(bytes, settings);
  if (isArray && kind === 'buffer') return storedValues(await planesOf(settings));

  let channels = 0;
  const readLayer = async (chosen: ImportSettings) => {
    const planes = await planesOf(chosen);
    channels = planes.length;
    return isArray ? storedValues(planes) : convert(planes, dtype);
  };
  const readLevel = async (chosen: ImportSettings) => {
    if (kind !== 'layers') return readLayer(chosen);
    const { layers = 1 } = await decodePicture(bytes, selectionOf(chosen));
    const wanted =
      chosen.layer === undefined ? Array.from({ length: layers }, (_, layer) => layer) : [chosen.layer];
    const first = await readLayer({ ...chosen, layer: wanted[0] });
    const shape = [wanted.length, ...first.shape];
    checkSize('The texture', { dtype: first.dtype, shape });
    const stack = createField(first.dtype, shape);
    for (const [at, layer] of wanted.entries()) {
      const slice = bytesOf(at === 0 ? first : await readLayer({ ...chosen, layer }));
      bytesOf(stack).set(slice, at * slice.length);
    }
    return stack;
  };

  const base = await readLevel(settings);
  const wantsChain = kind !== 'buffer' && settings.level === undefined && !settings.size;
  const count = wantsChain ? ((await decodePicture(bytes, selectionOf(settings))).levels ?? 1) : 1;
  const levels: Field[] = [];
  for (let level = 1; level < count; level++) levels.push(await readLevel({ ...settings, level }));
  return { ...base, ...(!isArray && { picture: { channels } }), ...(count > 1 && { levels }) };
}

function storedValues(planes: Plane[]): Field {
  return interleave(planes.map(({ field }) => field));
}

function convert(planes: Plane[], dtype: Dtype): Field {
  if (dtype === 'f32') return colourOf(planes);
  const [{ field }] = planes;
  // One 32-bit integer to a texel is what an array<u32> holds already.
  const isWords = planes.length === 1 && !isFloat(field) && dtypes[field.dtype].bytes === 4;
  return dtype === 'u8' && !isWords ? recast(colourOf(planes), 'u8', 255) : storedValues(planes);
}
