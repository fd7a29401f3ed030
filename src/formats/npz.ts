import { unzipSync, zipSync } from 'fflate';
import type { Fields } from '../core/field';
import { limits } from '../core/limits';
import { decodeNpy, encodeNpy } from './npy';

/** A ZIP of `.npy` files, by name. */
export function decodeNpz(bytes: Uint8Array): Fields {
  let inflatedBytes = 0;
  const files = unzipSync(bytes, {
    filter({ name, originalSize }) {
      inflatedBytes += originalSize;
      if (inflatedBytes > limits.fieldBytes)
        throw new Error(`it unpacks past the limit of ${limits.fieldBytes} bytes`);
      return name.endsWith('.npy');
    },
  });
  return Object.fromEntries(
    Object.entries(files).map(([name, file]) => [name.slice(0, -'.npy'.length), decodeNpy(file)]),
  );
}

export function encodeNpz(fields: Fields): Uint8Array {
  const files = Object.entries(fields).map(([name, field]) => [`${name}.npy`, encodeNpy(field)]);
  // A fixed date, so that the same fields give the same file.
  return zipSync(Object.fromEntries(files), { level: 9, mtime: new Date(2000, 0, 1) });
}
