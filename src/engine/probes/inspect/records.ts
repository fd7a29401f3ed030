import { limits } from '../../../core/limits';
import { RECORDS } from '../../device';
import { readBytes } from '../../readback';
import type { Run } from '../../runner';
import { dispatchesOf, type Grid } from '../dispatches';

// The records of an inspection, in words: a clock and the length of the log; then a fault for each checked site;
// then a grid for each dispatch; then the log of accesses to shared memory.

const HEADER_WORDS = 2;
/** A count, and from the first time: the clock, the dispatch, the invocation's number and 4 details. */
const FAULT_WORDS = 8;
const GRID_WORDS = 6;
/** Site and dispatch; the invocation's number; variable and epoch; the offset in bytes. */
const ACCESS_WORDS = 4;
const DISPATCH_BITS = Math.log2(limits.commands);
const EPOCH_BITS = 22;

export const MOST_LOGGED_SITES = 2 ** (32 - DISPATCH_BITS);
export const MOST_VARIABLES = 2 ** (32 - EPOCH_BITS) - 1;
/** 112 MiB, which with the rest fits WebGPU's default limit for one binding. */
export const MOST_ACCESSES = 7 * 2 ** 20;
/** A log that is too long is made in parts, by workgroup or by blocks of this many bytes of storage. */
const BLOCK_BYTES = 4096;

const gridsAt = (checks: number) => HEADER_WORDS + checks * FAULT_WORDS;
const logAt = (checks: number) => gridsAt(checks) + limits.commands * GRID_WORDS;

export function recordWords(checks: number, accesses: number): number {
  return logAt(checks) + accesses * ACCESS_WORDS;
}

export const SETTINGS = [
  'texelscope_dispatch: u32',
  'texelscope_part: u32',
  'texelscope_parts: u32',
  'texelscope_firstByte: u32',
  'texelscope_lastByte: u32',
];

const stores = (at: string, values: string[]) =>
  values.map((value, word) => `atomicStore(&${RECORDS}[${at} + ${word}u], ${value});`).join(' ');
const parts = (vector: string, axes: string) => axes.split('').map((axis) => `${vector}.${axis}`);

/**
 * The WGSL that writes the records. No function here returns early, and each hands back a parameter or a constant,
 * so the code that calls them stays as uniform as it was.
 *
 * An address is a vec4u: the variable's id, or 0 if an index was out of bounds; the offset; the variable's real size
 * in bytes; and the width of its field's floats. An epoch counts the barriers that an invocation has passed.
 */
export function recorders(checks: number): string {
  return `
var<private> texelscope_group: u32;
var<private> texelscope_invocation: u32;
var<private> texelscope_epochs: vec3u;

fn texelscope_begin(group: vec3u, groups: vec3u, lane: u32, size: vec3u) {
  texelscope_group = group.x + groups.x * (group.y + groups.y * group.z);
  texelscope_invocation = texelscope_group * size.x * size.y * size.z + lane;
  if texelscope_invocation == 0u {
    let at = ${gridsAt(checks)}u + texelscope.texelscope_dispatch * ${GRID_WORDS}u;
    ${stores('at', [...parts('groups', 'xyz'), ...parts('size', 'xyz')])}
  }
}

fn texelscope_barrier(space: u32) -> u32 {
  texelscope_epochs[space]++;
  return 0u;
}

fn texelscope_address(variable: u32, offset: u32, bytes: u32, floatBits: u32, valid: bool) -> vec4u {
  return vec4u(variable * u32(valid), offset, bytes, floatBits);
}

fn texelscope_log(site: u32, space: u32, address: vec4u) -> u32 {
  let isLocal = u32(space == 0u);
  let key = isLocal * texelscope_group + (1u - isLocal) * (address.y / ${BLOCK_BYTES}u);
  let inRange = (address.y >= texelscope.texelscope_firstByte) & (texelscope.texelscope_lastByte >= address.y);
  if (address.x != 0u) & inRange & (key % texelscope.texelscope_parts == texelscope.texelscope_part) {
    let turn = atomicAdd(&${RECORDS}[1], 1u);
    if turn < (texelscope.texelscope_words - ${logAt(checks)}u) / ${ACCESS_WORDS}u {
      let at = ${logAt(checks)}u + turn * ${ACCESS_WORDS}u;
      ${stores('at', [
        `(site << ${DISPATCH_BITS}u) | texelscope.texelscope_dispatch`,
        'texelscope_invocation',
        `(address.x << ${EPOCH_BITS}u) | (texelscope_epochs[space] & ${2 ** EPOCH_BITS - 1}u)`,
        'address.y',
      ])}
    } else if turn > 0x80000000u {
      atomicStore(&${RECORDS}[1], 0x80000000u);
    }
  }
  return 0u;
}

fn texelscope_check(site: u32, failed: bool, details: vec4u) -> u32 {
  let at = ${HEADER_WORDS}u + site * ${FAULT_WORDS}u;
  if failed && atomicAdd(&${RECORDS}[at], 1u) == 0u {
    ${stores('at + 1u', [
      `atomicAdd(&${RECORDS}[0], 1u)`,
      'texelscope.texelscope_dispatch',
      'texelscope_invocation',
      ...parts('details', 'xyzw'),
    ])}
  }
  return 0u;
}

fn texelscope_checkIndex(index: u32, site: u32, length: u32) -> u32 {
  _ = texelscope_check(site, index >= length, vec4u(index, length, 0u, 0u));
  return index;
}

fn texelscope_checkEnd(site: u32, address: vec4u, last: u32) -> u32 {
  let offset = address.y + last;
  return texelscope_check(site, (address.x != 0u) & (offset >= address.z), vec4u(offset, address.zx, 0u));
}

fn texelscope_checkTexel(site: u32, x: u32, y: u32, width: u32, height: u32) -> u32 {
  return texelscope_check(site, (x >= width) | (y >= height), vec4u(x, y, width, height));
}

fn texelscope_length(start: u32, bytes: u32, stride: u32) -> u32 {
  return u32(bytes > start) * ((bytes - start + stride - 1u) / stride);
}

// A word holds one f32 or two f16. The test is on the bits, since a compiler may assume that no float is a NaN.
fn texelscope_notFinite(bits: u32, floatBits: u32, earlier: u32) -> u32 {
  let single = (floatBits == 32u) & ((bits & 0x7f800000u) == 0x7f800000u);
  let high = (floatBits == 16u) & ((bits & 0x7c000000u) == 0x7c000000u);
  let low = (floatBits == 16u) & ((bits & 0x7c00u) == 0x7c00u) & !high;
  return earlier + u32(earlier == 0u) * (u32(single | high) * bits + u32(low) * (bits << 16u));
}`;
}

/** The first time that a check failed. */
export interface Fault {
  site: number;
  count: number;
  time: number;
  dispatch: number;
  invocation: number;
  details: number[];
}

/** Accesses to shared memory, with a list for each fact. Those of one invocation are in the order in which it made them. */
export type AccessLog = { length: number } & Record<
  'site' | 'dispatch' | 'invocation' | 'variable' | 'epoch' | 'offset',
  Uint32Array
>;

function logOf(words: Uint32Array): AccessLog {
  const length = words.length / ACCESS_WORDS;
  const column = (word: number, shift = 0, bits = 32) => {
    const [values, mask] = [new Uint32Array(length), (2 ** bits - 1) | 0];
    for (let access = 0; access < length; access++)
      values[access] = (words[ACCESS_WORDS * access + word] >>> shift) & mask;
    return values;
  };
  return {
    length,
    site: column(0, DISPATCH_BITS),
    dispatch: column(0, 0, DISPATCH_BITS),
    invocation: column(1),
    variable: column(2, EPOCH_BITS),
    epoch: column(2, 0, EPOCH_BITS),
    offset: column(3),
  };
}

export interface Records {
  faults: Fault[];
  grids: Grid[];
  /** How many accesses asked to be logged. The log has the first of them, as far as it had room. */
  accesses: number;
  readLog: () => Promise<AccessLog>;
}

export async function readRecords(device: GPUDevice, run: Run, checks: number): Promise<Records> {
  const { buffer, shape } = run.fields.find(RECORDS)!;
  const read = async (from: number, count: number) => {
    const bytes = await readBytes(device, 4 * count, (encoder, staging) =>
      encoder.copyBufferToBuffer(buffer, 4 * from, staging, 0, 4 * count),
    );
    return new Uint32Array(bytes.buffer, bytes.byteOffset, count);
  };
  const dispatches = dispatchesOf(run);
  const words = await read(0, gridsAt(checks) + dispatches.length * GRID_WORDS);
  const slice = (at: number, count: number) => [...words.subarray(at, at + count)];
  const faults = Array.from({ length: checks }, (_, site) => {
    const [count, time, dispatch, invocation, ...details] = slice(
      HEADER_WORDS + site * FAULT_WORDS,
      FAULT_WORDS,
    );
    return { site, count, time, dispatch, invocation, details };
  });
  const grids = dispatches.map((_, index) => {
    const at = gridsAt(checks) + index * GRID_WORDS;
    return { groups: slice(at, 3), groupSize: slice(at + 3, 3) };
  });
  const logWords = Math.min(words[1] * ACCESS_WORDS, shape[0] - logAt(checks));
  return {
    faults: faults.filter(({ count }) => count > 0).sort((a, b) => a.time - b.time),
    grids,
    accesses: words[1],
    readLog: async () => logOf(await read(logAt(checks), logWords)),
  };
}
