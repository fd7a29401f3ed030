import type { ImportSettings } from '../core/document';
import { bytesOf, dtypes, fieldFromBytes, type Field } from '../core/field';
import type { Target } from '../core/inputs';
import { isVariableKind } from '../core/variableFile';
import { colourOf } from './colour';
import { checkFileSize } from './fileSize';
import { greyOf } from './grey';
import { checkChannelCount, guessChannels } from './guess';
import { interpret } from './interpret';
import { decodeNpy, fileLimitOf, isNpy } from './npy';
import { partOf, pictureOf, planesOf } from './opened';
import { checkPictureSize, type Plane, type Progress } from './picture';
import { interleave, isFloat, reframe } from './planes';
import { captureOf, presetNamed, withNumbers, type Kind } from './presets';
import { rowsOfTexels } from './texelRows';
import { importVariable } from './variable';

export const RAW_BYTES: Target = { accepts: 'bytes', dtype: 'u8' };

/** Whether the file is an array that goes to the lab unconverted, for the lab to take or refuse. */
export function goesAsStored(bytes: Uint8Array, kind: Kind): boolean {
  if (!isNpy(bytes) || kind === undefined) return isNpy(bytes);
  if (kind !== 'grey' && kind !== 'texels') return false;
  const { dtype, shape } = decodeNpy(bytes);
  if (kind === 'texels') return dtype === 'u8' && shape.length === 2;
  // Signed and 32-bit integers have no agreed white.
  return !isFloat({ dtype }) && dtype !== 'u8' && dtype !== 'u16';
}

/** The channels that `settings` choose, flipped and enlarged. They keep their stored values unless it says otherwise. */
export async function importPlanes(
  bytes: Uint8Array,
  settings: ImportSettings,
  progress?: Progress,
): Promise<Plane[]> {
  const { offset, scale, squared, linearDepth, unwritten } = settings;
  const changesValues = offset || scale || squared || linearDepth || unwritten;
  return convert(bytes, undefined, changesValues ? 'f32' : undefined, settings, progress);
}

async function convert(
  bytes: Uint8Array,
  kind: Kind,
  dtype: Field['dtype'] | undefined,
  settings: ImportSettings,
  progress?: Progress,
): Promise<Plane[]> {
  const picture = await pictureOf(bytes, settings);
  const names = settings.channels ?? guessChannels(partOf(picture, settings), kind);
  checkChannelCount(kind, names.length);
  const read = await planesOf(
    picture,
    names,
    kind === 'motion' || settings.unwritten === 'flagged',
    progress,
  );
  const planes = read.slice(0, names.length);
  // Each plane is within the limits, but a few numbers in the settings could ask for any number of them.
  const texelBytes = planes.reduce((sum, { field }) => sum + dtypes[dtype ?? field.dtype].bytes, 0);
  if (settings.size) checkPictureSize(...settings.size, texelBytes);
  const fields = planes.map(({ field }) => field);
  const numbers = withNumbers(kind, settings, captureOf(planes[0]));
  const white = settings.preset === undefined ? undefined : presetNamed(kind, settings.preset).white;
  return (dtype ? interpret(fields, dtype, numbers, read[names.length]?.field) : fields).map((field, at) => ({
    name: planes[at].name,
    white: dtype ? undefined : (white ?? planes[at].white),
    field: reframe(field, settings),
  }));
}

/** Turns a file into an input, by `settings` alone. */
export async function importField(
  bytes: Uint8Array,
  { accepts: kind, dtype }: Target,
  settings: ImportSettings,
  progress?: Progress,
): Promise<Field> {
  checkFileSize(bytes.length, fileLimitOf(bytes));
  if (kind === 'bytes') {
    const content = isNpy(bytes) ? bytesOf(decodeNpy(bytes)) : bytes;
    return fieldFromBytes('u8', [content.length], content);
  }
  if (isVariableKind(kind))
    return importVariable(bytes, kind, dtype, settings, (chosen) => importPlanes(bytes, chosen, progress));
  if (goesAsStored(bytes, kind)) return decodeNpy(bytes);
  const floats = kind !== 'grey' && kind !== 'colour' && isFloat({ dtype });
  const planes = await convert(bytes, kind, floats ? dtype : undefined, settings, progress);
  if (kind === 'grey') return greyOf(planes);
  if (kind === 'colour') return colourOf(planes);
  if (kind === 'texels') return rowsOfTexels(planes);
  return planes.length === 1 ? planes[0].field : interleave(planes.map(({ field }) => field));
}
