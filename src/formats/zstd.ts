import { decompress } from 'fzstd';

/** The most that Zstandard can shrink data by: a run of 128 KiB in four bytes. */
export const ZSTANDARD_RATIO = 32768;

/** Given its output, the library does not allocate the window that the stream asks for. */
export function unzstd(packed: Uint8Array, length: number): Uint8Array {
  return decompress(packed, new Uint8Array(length));
}
