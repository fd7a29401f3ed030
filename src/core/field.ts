import { InputError } from './errors';
import { halfToNumber } from './half';
import { limits } from './limits';

/** f16 values are held as their bits: Node 20 has no Float16Array, and a NaN must keep its payload. */
export const dtypes = {
  u8: { bytes: 1, kind: 'unsigned', array: Uint8Array },
  i8: { bytes: 1, kind: 'signed', array: Int8Array },
  u16: { bytes: 2, kind: 'unsigned', array: Uint16Array },
  i16: { bytes: 2, kind: 'signed', array: Int16Array },
  u32: { bytes: 4, kind: 'unsigned', array: Uint32Array },
  i32: { bytes: 4, kind: 'signed', array: Int32Array },
  f16: { bytes: 2, kind: 'float', array: Uint16Array },
  f32: { bytes: 4, kind: 'float', array: Float32Array },
} as const;

export type Dtype = keyof typeof dtypes;
export type FieldData<D extends Dtype = Dtype> = (typeof dtypes)[D]['array']['prototype'];

export interface FieldType {
  readonly dtype: Dtype;
  /** C order: [height, width] or [height, width, channels] for a picture. */
  readonly shape: readonly number[];
}

/** Never changed once shared: caches recognise a field by identity. */
export interface Field<D extends Dtype = Dtype> extends FieldType {
  readonly dtype: D;
  readonly data: FieldData<D>;
}

export type Fields = Record<string, Field>;

export function elementCount(shape: readonly number[]): number {
  return shape.reduce((count, side) => count * side, 1);
}

export function byteLength({ dtype, shape }: FieldType): number {
  return elementCount(shape) * dtypes[dtype].bytes;
}

export function rowBytes({ dtype, shape }: FieldType): number {
  return byteLength({ dtype, shape: shape.slice(1) });
}

export function describeType({ dtype, shape }: FieldType): string {
  return `${dtype} [${shape.join(', ')}]`;
}

export function sameType(a: FieldType, b: FieldType): boolean {
  return describeType(a) === describeType(b);
}

export function checkSize(subject: string, type: FieldType): void {
  if (byteLength(type) <= limits.fieldBytes) return;
  throw new InputError(
    `${subject}, ${describeType(type)}, would take ${byteLength(type)} bytes; the limit is ${limits.fieldBytes}`,
  );
}

/** A field of zeros, or of `values` (bits, for f16). */
export function createField<D extends Dtype>(
  dtype: D,
  shape: readonly number[],
  values?: ArrayLike<number>,
): Field<D> {
  checkSize('The array', { dtype, shape });
  const data = new dtypes[dtype].array(elementCount(shape));
  if (values) data.set(values);
  return { dtype, shape, data };
}

/** Views the start of `bytes` as a field; copies only if they are not aligned. */
export function fieldFromBytes<D extends Dtype>(
  dtype: D,
  shape: readonly number[],
  bytes: Uint8Array,
): Field<D> {
  const needed = byteLength({ dtype, shape });
  if (bytes.length < needed) {
    throw new InputError(
      `the data is short: ${describeType({ dtype, shape })} needs ${needed} bytes, not ${bytes.length}`,
    );
  }
  const { buffer, byteOffset } = bytes.byteOffset % dtypes[dtype].bytes ? new Uint8Array(bytes) : bytes;
  const data = new dtypes[dtype].array(buffer as ArrayBuffer, byteOffset, elementCount(shape));
  return { dtype, shape, data };
}

export function bytesOf({ data }: Field): Uint8Array<ArrayBuffer> {
  return new Uint8Array(data.buffer as ArrayBuffer, data.byteOffset, data.byteLength);
}

/** The elements as unsigned integers, so that floats can be copied and compared with their NaNs intact. */
export function bitsOf({ dtype, data }: Field): Uint8Array | Uint16Array | Uint32Array {
  const Bits = { 1: Uint8Array, 2: Uint16Array, 4: Uint32Array }[dtypes[dtype].bytes];
  return new Bits(data.buffer as ArrayBuffer, data.byteOffset, data.length);
}

export function valueAt({ dtype, data }: Field, index: number): number {
  return dtype === 'f16' ? halfToNumber(data[index]) : data[index];
}

/** The position of a flat index along each axis of `shape`. */
export function unravel(index: number, shape: readonly number[]): number[] {
  return shape.map((side, axis) => Math.floor(index / elementCount(shape.slice(axis + 1))) % side);
}

/** The row-major index of a position. */
export function ravel(position: readonly number[], shape: readonly number[]): number {
  return position.reduce((flat, at, axis) => flat * shape[axis] + at, 0);
}
