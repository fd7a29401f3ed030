import type { Fields } from '../core/field';
import { decodeNpy, encodeNpy } from './npy';
import { unzip } from './unzip';
import { zip } from './zip';

// A ZIP of `.npy` files.

const SUFFIX = '.npy';

/** Each array's `.npy` file, by the array's name. */
export function membersOfNpz(bytes: Uint8Array): [name: string, file: Uint8Array][] {
  const files = unzip(bytes, (name) => name.endsWith(SUFFIX));
  return [...files].map(([name, file]) => [name.slice(0, -SUFFIX.length), file]);
}

export function decodeNpz(bytes: Uint8Array): Fields {
  return Object.fromEntries(membersOfNpz(bytes).map(([name, file]) => [name, decodeNpy(file)]));
}

export function encodeNpz(fields: Fields, level: 1 | 9 = 9): Uint8Array {
  const files = Object.entries(fields).map(([name, field]) => [name + SUFFIX, encodeNpy(field)]);
  return zip(Object.fromEntries(files), level);
}
