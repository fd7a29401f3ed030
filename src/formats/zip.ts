import { unzipSync, zipSync } from 'fflate';
import { limits } from '../core/limits';

/** The files that `keep` chooses, by name. Their stated sizes are checked before any is inflated. */
export function unzip(bytes: Uint8Array, keep: (name: string) => boolean): Record<string, Uint8Array> {
  let inflatedBytes = 0;
  return unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!keep(name)) return false;
      inflatedBytes += originalSize;
      if (inflatedBytes > limits.fieldBytes)
        throw new Error(`it unpacks past the limit of ${limits.fieldBytes} bytes`);
      return true;
    },
  });
}

/** With a fixed date, so that the same files give the same bytes. */
export function zip(files: Record<string, Uint8Array>, level: 1 | 9 = 1): Uint8Array {
  return zipSync(files, { level, mtime: new Date(2000, 0, 1) });
}
