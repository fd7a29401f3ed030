import { crc32, inflateRaw } from '#zlib';
import { strFromU8 } from 'fflate';
import { InputError } from '../core/errors';
import { limits } from '../core/limits';
import { Reader } from './binary';
import { checkCanHold, DEFLATE_RATIO, inflate } from './inflate';

// PKWARE's APPNOTE, section 4.3. Read here because fflate trusts a file's sizes and skips its checksums.

const [ENTRY, END] = [0x02014b50, 0x06054b50];
const [STORED, DEFLATED] = [0, 8];
/** A size or an offset with this value stands in a ZIP64 record. */
const ELSEWHERE = 0xffffffff;
const ZIP64_FIELD = 1;

interface Entry {
  name: string;
  method: number;
  checksum: number;
  length: number;
  packed: Uint8Array;
}

/** Leaves a reader at the first entry of the directory, whose place the file's last record gives. */
function findDirectory(bytes: Uint8Array): Reader {
  const reader = new Reader(bytes);
  const from = (at: number) => Object.assign(reader, { at });
  // That record has 22 bytes, and a comment of under 64 KiB.
  for (let end = bytes.length - 22; end >= Math.max(0, bytes.length - 22 - 0xffff); end--) {
    if (from(end).u32() !== END) continue;
    const start = from(end + 16).u32();
    return from(start === ELSEWHERE && end > 20 ? from(from(end - 12).u64() + 48).u64() : start);
  }
  throw new InputError('it is cut short or damaged: its ZIP directory is missing');
}

function readEntry(reader: Reader): Entry {
  reader.skip(6);
  const method = reader.u16();
  const [, checksum, shortPacked, shortLength] = Array.from({ length: 4 }, reader.u32);
  const [nameBytes, extraBytes, commentBytes] = Array.from({ length: 7 }, reader.u16);
  const shortStart = reader.u32();
  const name = strFromU8(reader.take(nameBytes));
  const extra = new Reader(reader.take(extraBytes));
  reader.skip(commentBytes);

  const short = [shortLength, shortPacked, shortStart];
  if (short.includes(ELSEWHERE)) {
    while (extra.u16() !== ZIP64_FIELD) extra.skip(extra.u16());
    extra.skip(2);
  }
  const [length, packedLength, start] = short.map((value) => (value === ELSEWHERE ? extra.u64() : value));
  const local = new Reader(reader.bytes, start + 26);
  local.skip(local.u16() + local.u16());
  return { name, method, checksum, length, packed: local.take(packedLength) };
}

/** The files that `keep` chooses, by name. Their stated sizes are checked before any is inflated. */
export function unzip(bytes: Uint8Array, keep: (name: string) => boolean): Map<string, Uint8Array> {
  const entries: Entry[] = [];
  for (const directory = findDirectory(bytes); directory.u32() === ENTRY;) entries.push(readEntry(directory));
  const kept = entries.filter(({ name }) => keep(name));
  const total = kept.reduce((sum, { length }) => sum + length, 0);
  if (total > limits.fieldBytes)
    throw new InputError(`it unpacks past the limit of ${limits.fieldBytes} bytes`);
  checkCanHold(bytes.length, total, DEFLATE_RATIO);
  return new Map(
    kept.map(({ name, method, checksum, length, packed }) => {
      if (method !== STORED && method !== DEFLATED)
        throw new InputError(`its ZIP compression, number ${method}, is not supported`);
      const content = method === STORED ? packed.slice(0, length) : inflate(packed, length, inflateRaw);
      if (crc32(content) !== checksum)
        throw new InputError(`it is damaged or encrypted: ${name} fails its checksum`);
      return [name, content];
    }),
  );
}
