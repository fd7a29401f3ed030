import { Inflate, zlibSync } from 'fflate';

// `#zlib` in a browser; package.json chooses between this and native.ts. fflate checks no checksum, so they are here.

/** Inflated a piece at a time, a stream that was built to explode is stopped within 16 MiB of its stated length. */
const PIECE_BYTES = 2 ** 14;

/** Throws if the stream is damaged, or holds more than `length` bytes. It may hold fewer. */
export function inflateRaw(packed: Uint8Array, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  let filled = 0;
  const stream = new Inflate((piece) => {
    bytes.set(piece, filled);
    filled += piece.length;
  });
  for (let at = 0; at < packed.length; at += PIECE_BYTES)
    stream.push(packed.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= packed.length);
  return bytes.subarray(0, filled);
}

/** The same, between the two bytes and the Adler-32 of RFC 1950. */
export function inflateZlib(packed: Uint8Array, length: number): Uint8Array {
  const ADLER_PRIME = 65521;
  const bytes = inflateRaw(packed.subarray(2, -4), length);
  let low = 1;
  let high = 0;
  for (let at = 0; at < bytes.length; low %= ADLER_PRIME, high %= ADLER_PRIME)
    for (const end = Math.min(at + 2048, bytes.length); at < end; at++) high += low += bytes[at];
  // Some writers leave a few bytes of padding after the checksum.
  const ending = String.fromCharCode(...packed.subarray(-64));
  if (ending.includes(String.fromCharCode(high >> 8, high & 255, low >> 8, low & 255))) return bytes;
  throw new Error('incorrect data check');
}

/** Favours speed. */
export function deflateZlib(bytes: Uint8Array): Uint8Array {
  return zlibSync(bytes, { level: 1 });
}

const CRC_STEPS = new Int32Array(256).map((_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

/** The checksum of ZIP and PNG. */
export function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) crc = CRC_STEPS[(crc ^ bytes[at]) & 255] ^ (crc >>> 8);
  return ~crc >>> 0;
}
