import { zipSync } from 'fflate';

/** With a fixed date, so that the same files give the same bytes. */
export function zip(files: Record<string, Uint8Array>, level: 1 | 9 = 1): Uint8Array {
  return zipSync(files, { level, mtime: new Date(2000, 0, 1) });
}
