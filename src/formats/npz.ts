import type { Fields } from '../core/field';
import { decodeNpy, encodeNpy } from './npy';
import { partIndex, pictureOfArray, type Picture, type Selection } from './picture';
import { unzip, zip } from './zip';

const isMember = (name: string) => name.endsWith('.npy');
const memberName = (name: string) => name.slice(0, -'.npy'.length);

/** A ZIP of `.npy` files, by name. */
export function decodeNpz(bytes: Uint8Array): Fields {
  return Object.fromEntries(
    Object.entries(unzip(bytes, isMember)).map(([name, file]) => [memberName(name), decodeNpy(file)]),
  );
}

export function encodeNpz(fields: Fields): Uint8Array {
  return zip(
    Object.fromEntries(Object.entries(fields).map(([name, field]) => [`${name}.npy`, encodeNpy(field)])),
    9,
  );
}

/** Each array with the shape of a picture is a part. One with a single channel gives it its own name. */
export function pictureOfNpz(bytes: Uint8Array, { part }: Selection): Picture {
  const faults: unknown[] = [];
  const members = Object.entries(unzip(bytes, isMember)).flatMap(([file, content]) => {
    const name = memberName(file);
    try {
      const picture = pictureOfArray(decodeNpy(content));
      const channels = picture.channels.map((channel, _, all) => ({
        name: all.length > 1 ? `${name}.${channel.name}` : name,
      }));
      return {
        name,
        channelNames: channels.map((channel) => channel.name),
        picture: { ...picture, channels },
      };
    } catch (fault) {
      // People keep scalars, tables and strings beside their pictures.
      faults.push(fault);
      return [];
    }
  });
  if (members.length === 0) throw faults[0] ?? new Error('it is a ZIP file with no .npy in it');
  const parts = members.map(({ name, channelNames }) => ({ name, channelNames }));
  return { ...members[partIndex(parts, part)].picture, parts };
}
