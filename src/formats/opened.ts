import type { ImportSettings } from '../core/document';
import { InputError } from '../core/errors';
import { memo } from '../core/memo';
import { decodePicture } from './decode';
import {
  partIndex,
  readPlanes,
  selectionOf,
  type Part,
  type Picture,
  type Plane,
  type Progress,
} from './picture';

// The last few pictures and planes are kept, so that changing a scale does not decode the file again.

const opened = memo((bytes: Uint8Array, selection: string) => decodePicture(bytes, JSON.parse(selection)), 3);
const planesRead = memo((_picture: Picture, _wanted: string): { planes?: Promise<Plane[]> } => ({}), 3);

export function pictureOf(bytes: Uint8Array, settings: ImportSettings): Promise<Picture> {
  return opened(bytes, JSON.stringify(selectionOf(settings)));
}

/** The named channels; `withNext` adds the one after the last, if there is one. */
export function planesOf(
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

export function partOf({ parts, channels }: Picture, { part }: ImportSettings): Part {
  return { name: parts?.[partIndex(parts, part)].name ?? '', channelNames: channels.map(({ name }) => name) };
}
