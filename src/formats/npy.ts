import { strFromU8, strToU8 } from 'fflate';
import { InputError } from '../core/errors';
import {
  bitsOf,
  bytesOf,
  checkSize,
  createField,
  dtypes,
  elementCount,
  fieldFromBytes,
  type Dtype,
  type Field,
  type FieldType,
} from '../core/field';
import { limits } from '../core/limits';
import { roundUp } from '../core/numbers';
import { joinBytes, swapBytes } from './binary';
import { Narrowing } from './narrowing';

// NumPy's format: numpy.lib.format in its manual. Read here because the libraries for it
// take neither big-endian nor Fortran order, and cannot write f16.

const MAGIC = '\x93NUMPY';
/** NumPy's own limits. */
const [MAX_AXES, MAX_HEADER_BYTES] = [64, 10_000];

/** 64-bit numbers are narrowed, since WGSL has none. */
const CODES: Record<string, Dtype | undefined> = {
  u1: 'u8',
  i1: 'i8',
  u2: 'u16',
  i2: 'i16',
  u4: 'u32',
  i4: 'i32',
  f2: 'f16',
  f4: 'f32',
  b1: 'u8',
  u8: 'u32',
  i8: 'i32',
  f8: 'f32',
};

export function isNpy(bytes: Uint8Array): boolean {
  return strFromU8(bytes.subarray(0, MAGIC.length), true) === MAGIC;
}

/** How long a file that begins with these bytes may be. An .npy has room for the largest field after its header. */
export function fileLimitOf(start: Uint8Array): number {
  return limits.fieldBytes + (isNpy(start) ? MAX_HEADER_BYTES : 0);
}

function splitNpy(bytes: Uint8Array): { header: string; dataStart: number } {
  if (!isNpy(bytes)) throw new InputError('it is not an .npy file');
  const headerStart = bytes[6] === 1 ? 10 : 12;
  const dataStart =
    headerStart + bytes.subarray(8, headerStart).reduceRight((length, byte) => length * 256 + byte, 0);
  if (bytes.length < dataStart) throw new InputError('the file is short: it ends inside its .npy header');
  const header = strFromU8(bytes.subarray(headerStart, Math.min(dataStart, MAX_HEADER_BYTES)), true);
  return { header, dataStart };
}

/** The data of an array of records, such as a GPU's structs are saved as. Gives nothing for an array of numbers. */
export function recordsOfNpy(bytes: Uint8Array): { data: Uint8Array; recordBytes: number } | undefined {
  const { header, dataStart } = splitNpy(bytes);
  if (!/'descr':\s*(\[|'\|V)/.test(header)) return undefined;
  const data = bytes.subarray(dataStart);
  return { data, recordBytes: data.length / elementCount(shapeIn(header) ?? []) };
}

function shapeIn(header: string): number[] | undefined {
  const sides = /'shape':\s*\(([\d\s,L]*)\)/.exec(header)?.[1];
  return sides === undefined ? undefined : (sides.match(/\d+/g) ?? []).map(Number);
}

/** Whether `decodeNpy` has to narrow its numbers. */
export function holds64Bits(bytes: Uint8Array): boolean {
  return /'descr':\s*'.[fiu]8'/.test(splitNpy(bytes).header);
}

export function decodeNpy(bytes: Uint8Array, narrowing = new Narrowing()): Field {
  const { header, dataStart } = splitNpy(bytes);
  const [, order, code] = /'descr':\s*'([<>|=])(\w+)'/.exec(header) ?? [];
  const shape = shapeIn(header);
  if (!code || !shape)
    throw new InputError('its .npy header is damaged, or describes records and not numbers');
  const dtype = Object.hasOwn(CODES, code) && CODES[code];
  if (!dtype) throw new InputError(`its dtype ${code} is not a real number type`);

  if (shape.length > MAX_AXES) throw new InputError(`it is damaged: it claims ${shape.length} axes`);
  checkSize('its array', { dtype, shape });
  const itemBytes = Number(code[1]);
  const needed = elementCount(shape) * itemBytes;
  let data = bytes.subarray(dataStart, dataStart + needed);
  if (data.length < needed)
    throw new InputError(
      `the file is short: shape [${shape.join(', ')}] needs ${needed} bytes of data, not ${data.length}`,
    );
  if (order === '>') data = swapBytes(data, itemBytes);
  const field = itemBytes === 8 ? narrow(dtype, shape, data, narrowing) : fieldFromBytes(dtype, shape, data);
  return /'fortran_order':\s*True/.test(header) ? toRowMajor(field) : field;
}

/** All of the file that comes before the field's own bytes. */
export function npyHeaderOf(field: FieldType): Uint8Array {
  const code = Object.keys(CODES).find((name) => CODES[name] === field.dtype)!;
  const order = dtypes[field.dtype].bytes === 1 ? '|' : '<';
  const shape = field.shape.join(', ') + (field.shape.length === 1 ? ',' : '');
  const description = `{'descr': '${order}${code}', 'fortran_order': False, 'shape': (${shape}), }`;
  const headerBytes = roundUp(10 + description.length + 1, 64) - 10;
  const prefix = MAGIC + String.fromCharCode(1, 0, headerBytes & 255, headerBytes >> 8);
  return strToU8(`${prefix}${description.padEnd(headerBytes - 1)}\n`, true);
}

export function encodeNpy(field: Field): Uint8Array<ArrayBuffer> {
  return joinBytes([npyHeaderOf(field), bytesOf(field)]);
}

/** The first axis was stored fastest. */
function toRowMajor(stored: Field): Field {
  const field = createField(stored.dtype, stored.shape);
  const [from, to] = [bitsOf(stored), bitsOf(field)];
  const sides = stored.shape.filter((side) => side !== 1);
  const strides = sides.map((_, axis) => elementCount(sides.slice(axis + 1)));
  const position = sides.map(() => 0);
  for (let at = 0, target = 0; at < from.length; at++) {
    to[target] = from[at];
    for (let axis = 0; axis < sides.length; axis++) {
      target += strides[axis];
      if (++position[axis] < sides[axis]) break;
      target -= sides[axis] * strides[axis];
      position[axis] = 0;
    }
  }
  return field;
}

function narrow(dtype: Dtype, shape: number[], data: Uint8Array, narrowing: Narrowing): Field {
  const { buffer } = new Uint8Array(data);
  if (dtype === 'f32') return narrowing.narrow(shape, new Float64Array(buffer));
  const words = new Int32Array(buffer);
  const field = createField(dtype, shape);
  for (let at = 0; at < field.data.length; at++) {
    field.data[at] = words[2 * at];
    if (words[2 * at + 1] === (dtype === 'i32' ? words[2 * at] >> 31 : 0)) continue;
    const lost = new (dtype === 'i32' ? BigInt64Array : BigUint64Array)(buffer)[at];
    throw new InputError(`its 64-bit value ${lost} does not fit in 32 bits`);
  }
  return field;
}
