import type { ImportSettings } from '../core/document';
import { InputError } from '../core/errors';
import { bytesOf, dtypes, fieldFromBytes, type Field } from '../core/field';
import type { InputSpec } from '../core/inputs';
import { memo } from '../core/memo';
import { colourOf } from './colour';
import { decodePicture, formatOf, hasHeader } from './decode';
import { checkFileSize } from './fileSize';
import { greyOf } from './grey';
import { channelCount, guessChannels, guessPreset, guessRawWidth, tellingChannels, type Kind } from './guess';
import { interpret } from './interpret';
import { decodeNpy, isNpy } from './npy';
import {
  checkPictureSize,
  partIndex,
  readPlanes,
  selectionOf,
  type Part,
  type Picture,
  type Plane,
  type Progress,
} from './picture';
import { interleave, isFloat, reframe, whiteOf } from './planes';
import { depthPresets, motionPresets, presetNamed, type ImportPreset } from './presets';

/** What an input asks of a file. */
export type Target = Pick<InputSpec, 'accepts' | 'dtype'>;

export const RAW_BYTES: Target = { accepts: 'bytes', dtype: 'u8' };

/** How a file would serve an input. */
export interface Proposal {
  settings: ImportSettings;
  /** The channels to choose from. */
  channelNames: string[];
  /** How sure it is that the file is meant for this input: 2 by its channels' names, 1 by their number, or else 0. */
  fit: number;
  presets: ImportPreset[];
  /** What the file holds, if it is read as a picture. */
  picture?: {
    format: string;
    width: number;
    height: number;
    parts: string[];
    levels: number;
    layers: number;
  };
}

// Changing a scale should not decode the file again.
const opened = memo((bytes: Uint8Array, selection: string) => decodePicture(bytes, JSON.parse(selection)), 3);
const planesRead = memo((_picture: Picture, _wanted: string): { planes?: Promise<Plane[]> } => ({}));

export function pictureOf(bytes: Uint8Array, settings: ImportSettings): Promise<Picture> {
  return opened(bytes, JSON.stringify(selectionOf(settings)));
}

/** The named channels; `withNext` adds the one after the last, if there is one. */
function planesOf(
  picture: Picture,
  names: string[],
  withNext: boolean,
  progress?: Progress,
): Promise<Plane[]> {
  const all = picture.channels.map(({ name }) => name);
  const missing = names.find((name) => !all.includes(name));
  if (missing !== undefined || names.length === 0)
    throw new InputError(`it has no channel "${missing ?? ''}", only ${all.join(', ')}`);
  if (names.length > Math.max(all.length, 4))
    throw new InputError(`it has ${all.length} channel(s), and the settings name ${names.length}`);
  const wanted = names.map((name) => all.indexOf(name));
  if (withNext && wanted.at(-1)! + 1 < all.length) wanted.push(wanted.at(-1)! + 1);
  return (planesRead(picture, wanted.join()).planes ??= readPlanes(picture, wanted, progress));
}

function partOf({ parts, channels }: Picture, { part }: ImportSettings): Part {
  return { name: parts?.[partIndex(parts, part)].name ?? '', channelNames: channels.map(({ name }) => name) };
}

/** Whether the file is an array that goes to the lab unconverted, for the lab to take or refuse. */
function goesAsStored(bytes: Uint8Array, kind: Kind): boolean {
  if (!isNpy(bytes) || kind === undefined) return isNpy(bytes);
  // An array that is not bytes has no agreed white.
  return kind === 'grey' && decodeNpy(bytes).dtype !== 'u8';
}

/**
 * Completes `given` with settings guessed from the file. With `guessRaw`, that includes the layout of a
 * headerless one, and the meaning of an array that already has the input's type.
 */
export async function proposeImport(
  bytes: Uint8Array,
  { accepts: kind, dtype }: Target,
  given: ImportSettings = {},
  guessRaw = false,
  progress?: Progress,
): Promise<Proposal> {
  if (kind === 'bytes' || goesAsStored(bytes, kind)) {
    const fit = Number(kind === 'bytes' || decodeNpy(bytes).dtype === dtype);
    return { settings: {}, channelNames: [], fit, presets: [] };
  }
  const count = channelCount(kind);
  const settings = { ...given };
  if (guessRaw && !hasHeader(bytes)) {
    const channels = count ?? 1;
    settings.raw ??= {
      dtype,
      channels,
      byteOffset: 0,
      width: guessRawWidth(bytes.length, channels * dtypes[dtype].bytes),
    };
  }
  const { parts = [] } = await pictureOf(bytes, { raw: settings.raw, part: settings.part });
  if (parts.length > 1) {
    const hasChannels = ({ channelNames }: Part) =>
      given.channels?.every((name) => channelNames.includes(name));
    settings.part ??= (
      parts.find(hasChannels) ??
      parts.find((part) => tellingChannels(part, kind)) ??
      parts[0]
    ).name;
  }
  const picture = await pictureOf(bytes, settings);
  const { width, height, levels = 1, layers = 1 } = picture;
  const part = partOf(picture, settings);
  const format = (!settings.raw && formatOf(bytes)) || 'raw';
  settings.channels ??= guessChannels(part, kind);
  const proposal = {
    settings,
    channelNames: part.channelNames,
    fit: tellingChannels(part, kind)
      ? 2
      : Number(kind === 'grey' || kind === 'colour' ? format !== 'raw' : part.channelNames.length === count),
    presets: [],
    picture: { format, width, height, parts: parts.map(({ name }) => name), levels, layers },
  };
  if (kind !== 'depth' && kind !== 'motion') return proposal;

  const planes = await planesOf(picture, settings.channels, kind === 'motion', progress);
  const presets = (kind === 'depth' ? depthPresets : motionPresets)({
    width,
    height,
    white: whiteOf(planes[0]),
  });
  const guessed = presetNamed(presets, guessPreset(kind, format, planes));
  // An array of the input's own dtype was made for it, whatever its values look like.
  const madeForIt =
    format === '.npy' && !guessRaw && part.channelNames.length === count && planes[0].field.dtype === dtype;
  return {
    ...proposal,
    settings: { ...(!madeForIt && guessed.settings), ...settings },
    fit: guessed.settings.unwritten === 'flagged' ? 2 : proposal.fit,
    presets,
  };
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
  const counts =
    kind === 'grey' ? [1, 3] : kind === 'colour' ? [1, 2, 3, 4] : [channelCount(kind) ?? names.length];
  if (!counts.includes(names.length))
    throw new InputError(
      `${kind} takes ${counts.join(' or ')} channel(s), but the shape of this file or its settings give ${names.length}`,
    );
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
  return (dtype ? interpret(fields, dtype, settings, read[names.length]?.field) : fields).map(
    (field, at) => ({
      name: planes[at].name,
      white: dtype ? undefined : planes[at].white,
      field: reframe(field, settings),
    }),
  );
}

/** Turns a file into an input, by `settings` alone. */
export async function importField(
  bytes: Uint8Array,
  { accepts: kind, dtype }: Target,
  settings: ImportSettings,
  progress?: Progress,
): Promise<Field> {
  checkFileSize(bytes.length);
  if (kind === 'bytes') {
    const content = isNpy(bytes) ? bytesOf(decodeNpy(bytes)) : bytes;
    return fieldFromBytes('u8', [content.length], content);
  }
  if (goesAsStored(bytes, kind)) return decodeNpy(bytes);
  const floats = kind !== 'grey' && kind !== 'colour' && isFloat({ dtype });
  const planes = await convert(bytes, kind, floats ? dtype : undefined, settings, progress);
  if (kind === 'grey') return greyOf(planes);
  if (kind === 'colour') return colourOf(planes);
  return planes.length === 1 ? planes[0].field : interleave(planes.map(({ field }) => field));
}
