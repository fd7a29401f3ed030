import { deflateSync, inflateRawSync, inflateSync } from 'node:zlib';
import type * as portable from './portable';

// `#zlib` under Node, whose own zlib is four times as fast as fflate. portable.ts has the contracts.

export { crc32 } from 'node:zlib';

/** With room for a byte more than is allowed, the output comes in one piece and is not copied. */
const upTo = (length: number) => ({ chunkSize: length + 64, maxOutputLength: Math.max(1, length) });

/** A Buffer's `slice` does not copy, so none is let out. */
const plain = ({ buffer, byteOffset, length }: Buffer) => new Uint8Array(buffer, byteOffset, length);

export const inflateRaw: typeof portable.inflateRaw = (packed, length) =>
  plain(inflateRawSync(packed, upTo(length)));

export const inflateZlib: typeof portable.inflateZlib = (packed, length) =>
  plain(inflateSync(packed, upTo(length)));

export const deflateZlib: typeof portable.deflateZlib = (bytes) =>
  plain(deflateSync(bytes, { level: 1, chunkSize: 2 ** 18 }));
