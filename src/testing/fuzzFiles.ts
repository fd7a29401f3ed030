import { getHeapStatistics } from 'node:v8';
import { strFromU8, strToU8 } from 'fflate';
import { InputError } from '../core/errors';
import { randomBelow, randomChoice, randomSource } from '../core/numbers';
import { decodeArchive, isArchive } from '../formats/archive';
import { joinBytes } from '../formats/binary';
import { decodePicture, hasHeader } from '../formats/decode';
import { decodeMesh } from '../formats/mesh/decodeMesh';
import { isGlb } from '../formats/mesh/gltf/container';
import { readPlanes } from '../formats/picture';

type Random = () => number;

/** Sizes and counts at the edges of their types and of the limits. */
const ABSURD = [
  0,
  1,
  2,
  3,
  7,
  64,
  255,
  256,
  4096,
  16384,
  16385,
  65535,
  2 ** 20,
  3 * 2 ** 22,
  2 ** 30,
  2 ** 31 - 1,
  2 ** 31,
  2 ** 32 - 8,
  2 ** 32 - 1,
];

/** Headers lie at the start, and the directories of ZIP and TIFF at the end. */
function placeIn(random: Random, { length }: Uint8Array): number {
  const near = randomBelow(random, Math.min(length, randomChoice(random, [32, 160, 600])));
  return randomChoice(random, [near, near, length - 1 - near, randomBelow(random, length)]);
}

/** Swaps a number in some text for an absurd one. */
export function mutateNumber(text: string, random: Random): string {
  const number = randomChoice(random, [...text.slice(0, 2 ** 16).matchAll(/\d+/g)]);
  if (!number) return text;
  const other = randomChoice(random, [...ABSURD, -1, 0.5, 1e21]);
  return text.slice(0, number.index) + other + text.slice(number.index + number[0].length);
}

const MUTATIONS: ((bytes: Uint8Array, random: Random) => Uint8Array)[] = [
  (bytes, random) => bytes.slice(0, placeIn(random, bytes)),
  (bytes, random) => bytes.with(placeIn(random, bytes), randomBelow(random, 256)),
  (bytes, random) => {
    const at = placeIn(random, bytes);
    return bytes.with(at, bytes[at] ^ (1 << randomBelow(random, 8)));
  },
  (bytes, random) => {
    const at = placeIn(random, bytes);
    return joinBytes([bytes.subarray(0, at), bytes.subarray(Math.max(0, at + randomBelow(random, 64) - 32))]);
  },
  // One number, or a width and a height together, in either byte order.
  ...[1, 1, 2].map((count) => (bytes: Uint8Array, random: Random) => {
    const word = joinBytes([randomChoice(random, ABSURD)]).slice(0, randomChoice(random, [2, 4, 4]));
    const words = joinBytes(Array(count).fill(random() < 0.5 ? word : word.reverse()));
    const at = placeIn(random, bytes);
    return joinBytes([bytes.subarray(0, at), words, bytes.subarray(at + words.length)]);
  }),
  (bytes, random) => {
    if (!isGlb(bytes) || bytes.length < 20)
      return joinBytes([
        strToU8(mutateNumber(strFromU8(bytes.subarray(0, 200), true), random), true),
        bytes.subarray(200),
      ]);
    const end = 20 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(12, true);
    const json = mutateNumber(strFromU8(bytes.subarray(20, end), true), random);
    const rest = bytes.subarray(end);
    return joinBytes(['glTF', 2, 20 + json.length + rest.length, json.length, 'JSON', json, rest]);
  },
];

/** The same round always does the same damage. */
export function mutate(file: Uint8Array, round: number): Uint8Array {
  const random = randomSource(Math.imul(round, 0x2545f491));
  let bytes = file;
  for (let count = randomChoice(random, [1, 1, 2, 4]); count > 0 && bytes.length > 0; count--)
    bytes = randomChoice(random, MUTATIONS)(bytes, random);
  return bytes;
}

/** Reads all that a file of the same kind as `like` holds. */
export async function readAs(like: Uint8Array, bytes: Uint8Array): Promise<unknown> {
  if (isArchive(like)) return decodeArchive(bytes);
  if (!hasHeader(like)) return decodeMesh(bytes);
  const picture = await decodePicture(bytes);
  const last = {
    level: (picture.levels ?? 1) - 1,
    layer: (picture.layers ?? 1) - 1,
    part: picture.parts?.at(-1)?.name,
  };
  const planes = await readPlanes(picture);
  if (planes.some(({ field }) => field.data.length !== picture.width * picture.height))
    throw new Error('a plane is not of the size of its picture');
  return [planes, last.level + last.layer > 0 && (await readPlanes(await decodePicture(bytes, last)))];
}

/** Gives the refusal's message, if there is one, and how much room was taken in typed arrays. Any other failure is thrown. */
export async function attempt(
  work: () => Promise<unknown>,
): Promise<{ refusal?: string; takenBytes: number }> {
  const before = getHeapStatistics().external_memory;
  const refusal = await work().then(
    () => undefined,
    (error) => {
      if (error instanceof InputError) return error.message;
      throw error;
    },
  );
  return { refusal, takenBytes: getHeapStatistics().external_memory - before };
}

/** Far more than a file of this size holds. The fixed part is for a decoder's own tables and WebAssembly memory. */
export function roomFor({ length }: Uint8Array): number {
  return 40 * 2 ** 20 + 200 * length;
}

/** Damages a file in `rounds` ways. Gives how many were refused, and a line for each that was mishandled. */
export async function fuzzFile(
  file: Uint8Array,
  rounds: number,
): Promise<{ refused: number; faults: string[] }> {
  await readAs(file, file);
  const faults: string[] = [];
  let refused = 0;
  for (let round = 0; round < rounds; round++) {
    try {
      const { refusal, takenBytes } = await attempt(() => readAs(file, mutate(file, round)));
      refused += Number(refusal !== undefined);
      if (takenBytes > roomFor(file))
        faults.push(`round ${round} took ${takenBytes} bytes: ${refusal ?? 'accepted'}`);
      if (/(?<!received )undefined|NaN|\[object/.test(refusal ?? ''))
        faults.push(`round ${round} has no clear cause: ${refusal}`);
    } catch (error) {
      faults.push(`round ${round} crashed: ${String(error)}`);
    }
  }
  return { refused, faults };
}
