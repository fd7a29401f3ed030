import type { ImportSettings } from '../core/document';
import { bitsOf, bytesOf, createField, dtypes, fieldFromBytes, valueAt, type Field } from '../core/field';
import { numberToHalf } from '../core/half';
import type { InputSpec } from '../core/inputs';
import { limits } from '../core/limits';
import { memo } from '../core/memo';
import { decodePicture, hasHeader } from './decode';
import { channelCount, guessRawWidth, guessSettings, tellingChannels } from './guess';
import { greyOf } from './grey';
import { decodeNpy, isNpy } from './npy';
import type { Picture } from './picture';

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
}

// Changing a scale should not decode the file again.
const pictureOf = memo((bytes: Uint8Array, raw: string) =>
  decodePicture(bytes, raw ? JSON.parse(raw) : undefined),
);

export function checkFileSize(byteLength: number): void {
  if (byteLength === 0) throw new Error('the file is empty');
  if (byteLength > limits.fieldBytes)
    throw new Error(`it has ${byteLength} bytes; the limit is ${limits.fieldBytes}`);
}

/** Completes `given` with settings guessed from the file. With `guessRaw`, that includes the layout of a headerless one. */
export async function proposeImport(
  bytes: Uint8Array,
  { accepts, dtype }: Target,
  given: ImportSettings = {},
  guessRaw = false,
): Promise<Proposal> {
  if (accepts === undefined || accepts === 'bytes') {
    return {
      settings: {},
      channelNames: [],
      fit: Number(accepts === 'bytes' || (isNpy(bytes) && decodeNpy(bytes).dtype === dtype)),
    };
  }
  if (accepts === 'grey') return { settings: given, channelNames: [], fit: Number(hasHeader(bytes)) };
  const channels = channelCount(accepts);
  const raw =
    given.raw ??
    (guessRaw && !hasHeader(bytes)
      ? { dtype, channels, byteOffset: 0, width: guessRawWidth(bytes.length, channels * dtypes[dtype].bytes) }
      : undefined);
  const picture = await pictureOf(bytes, raw ? JSON.stringify(raw) : '');
  // An array of the input's own dtype was made for it, whatever its values look like.
  const asStored = isNpy(bytes) && picture.channels.length === channels && decodeNpy(bytes).dtype === dtype;
  const guessed = guessSettings(picture, accepts);
  return {
    settings: {
      ...(asStored && !guessRaw ? { channels: guessed.channels } : guessed),
      ...(raw && { raw }),
      ...given,
    },
    channelNames: picture.channels.map(({ name }) => name),
    fit: tellingChannels(picture, accepts) ? 2 : Number(picture.channels.length === channels),
  };
}

/** Turns a file into an input, by `settings` alone. */
export async function importField(
  bytes: Uint8Array,
  { accepts, dtype }: Target,
  settings: ImportSettings,
): Promise<Field> {
  checkFileSize(bytes.length);
  if (accepts === undefined) return decodeNpy(bytes);
  if (accepts === 'bytes') {
    const content = isNpy(bytes) ? bytesOf(decodeNpy(bytes)) : bytes;
    return fieldFromBytes('u8', [content.length], content);
  }
  if (accepts === 'grey' && isNpy(bytes)) {
    // An array that is not bytes has no agreed white, so the lab gets to refuse it.
    const array = decodeNpy(bytes);
    if (array.dtype !== 'u8' || array.shape.length < 3) return array;
  }

  const picture = await pictureOf(bytes, settings.raw ? JSON.stringify(settings.raw) : '');
  if (accepts === 'grey') return greyOf(picture);
  const count = channelCount(accepts);
  const names = settings.channels ?? picture.channels.slice(0, count).map(({ name }) => name);
  if (names.length !== count)
    throw new Error(
      `${accepts} takes ${count} channel(s), but the shape of this file or its settings give ${names.length}`,
    );
  if (settings.scale && settings.scale.length !== count)
    throw new Error(`the scale needs ${count} number(s), one for each channel`);
  const field = createField(dtype, [picture.height, picture.width, ...(count > 1 ? [count] : [])]);
  names.forEach((name, channel) => fillChannel(field, channel, planeOf(picture, name), settings));
  return field;
}

function planeOf({ channels }: Picture, name: string): Field {
  const channel = channels.find((candidate) => candidate.name === name);
  if (!channel)
    throw new Error(`it has no channel "${name}", only ${channels.map((other) => other.name).join(', ')}`);
  return channel.read();
}

function fillChannel(
  field: Field,
  channel: number,
  plane: Field,
  { scale, linearDepth }: ImportSettings,
): void {
  const count = field.shape[2] ?? 1;
  const factor = scale?.[channel] ?? 1;
  if (plane.dtype === field.dtype && factor === 1 && !linearDepth) {
    const [from, to] = [bitsOf(plane), bitsOf(field)];
    for (let texel = 0; texel < from.length; texel++) to[texel * count + channel] = from[texel];
    return;
  }
  if (linearDepth && (linearDepth.far ?? Infinity) <= linearDepth.near)
    throw new Error('the far plane must lie beyond the near plane');
  for (let texel = 0; texel < plane.data.length; texel++) {
    const scaled = valueAt(plane, texel) * factor;
    const value = linearDepth ? deviceDepth(scaled, linearDepth) : scaled;
    field.data[texel * count + channel] = field.dtype === 'f16' ? numberToHalf(value) : value;
  }
}

/** Perspective depth, clamped to the planes. Sensors and renderers write 0 where they saw nothing, so that is far. */
function deviceDepth(
  distance: number,
  { near, far = Infinity, reversed }: NonNullable<ImportSettings['linearDepth']>,
): number {
  const nearness =
    distance <= 0 ? 0 : Math.min(1, Math.max(0, (near / distance - near / far) / (1 - near / far)));
  return reversed ? nearness : 1 - nearness;
}
