import { strFromU8 } from 'fflate';
import { InputError } from '../../core/errors';
import { limits } from '../../core/limits';
import { own } from '../../core/records';
import { Reader } from '../binary';
import type { Progress } from '../picture';
import { Faces } from './faces';
import { checkMeshSize, type Mesh } from './mesh';
import { Words } from './words';

// Greg Turk's "The PLY Polygon File Format". Only the vertices' places, the faces and the strips matter here.

const MAX_HEADER_BYTES = 2 ** 20;

interface Scalar {
  bytes: number;
  read(view: DataView, at: number, littleEndian: boolean): number;
}

const SCALARS: Record<string, Scalar> = {
  int8: { bytes: 1, read: (view, at) => view.getInt8(at) },
  uint8: { bytes: 1, read: (view, at) => view.getUint8(at) },
  int16: { bytes: 2, read: (view, at, littleEndian) => view.getInt16(at, littleEndian) },
  uint16: { bytes: 2, read: (view, at, littleEndian) => view.getUint16(at, littleEndian) },
  int32: { bytes: 4, read: (view, at, littleEndian) => view.getInt32(at, littleEndian) },
  uint32: { bytes: 4, read: (view, at, littleEndian) => view.getUint32(at, littleEndian) },
  int64: { bytes: 8, read: (view, at, littleEndian) => Number(view.getBigInt64(at, littleEndian)) },
  uint64: { bytes: 8, read: (view, at, littleEndian) => Number(view.getBigUint64(at, littleEndian)) },
  float32: { bytes: 4, read: (view, at, littleEndian) => view.getFloat32(at, littleEndian) },
  float64: { bytes: 8, read: (view, at, littleEndian) => view.getFloat64(at, littleEndian) },
};

// prettier-ignore
const C_NAMES: Record<string, string> = {
  char: 'int8', uchar: 'uint8', short: 'int16', ushort: 'uint16', int: 'int32', uint: 'uint32', float: 'float32', double: 'float64',
};

interface Property {
  name: string;
  type: Scalar;
  /** A list starts with its length. */
  lengthType?: Scalar;
}

interface Element {
  name: string;
  count: number;
  properties: Property[];
}

function scalarNamed(name = ''): Scalar {
  const scalar = own(SCALARS, own(C_NAMES, name) ?? name);
  if (scalar) return scalar;
  throw new InputError(`it is damaged: its header has the unknown type "${name.slice(0, 40)}"`);
}

function readHeader(bytes: Uint8Array): { format: string; elements: Element[]; body: Uint8Array } {
  const text = strFromU8(bytes.subarray(0, MAX_HEADER_BYTES), true).toLowerCase();
  // The data may begin with the byte of a line feed, so the header's last line must end as its first does.
  const lineEnd = /\r\n|\n|\r/.exec(text)?.[0] === '\r' ? '\r' : '\r?\n';
  const end = new RegExp(`[\r\n][ \t]*end_header[ \t]*${lineEnd}`).exec(text);
  if (!end) throw new InputError('it is cut short or damaged: its header has no end_header line');
  let format = '';
  const elements: Element[] = [];
  for (const line of text.slice(0, end.index).split(/[\r\n]/)) {
    const [keyword, ...words] = line.trim().split(/\s+/);
    if (keyword === 'format') format = words[0];
    if (keyword === 'element') {
      if (!/^\d+$/.test(words[1]))
        throw new InputError('it is damaged: an element of its header has no count');
      elements.push({ name: words[0], count: Number(words[1]), properties: [] });
    }
    if (keyword === 'property')
      elements
        .at(-1)
        ?.properties.push(
          words[0] === 'list'
            ? { name: words[3], type: scalarNamed(words[2]), lengthType: scalarNamed(words[1]) }
            : { name: words[1], type: scalarNamed(words[0]) },
        );
  }
  return { format, elements, body: bytes.subarray(end.index + end[0].length) };
}

/** Gives a way to read the body's next number. */
function numbersOf(
  body: Uint8Array,
  format: string,
  place: () => string,
  progress: Progress,
): (type: Scalar) => number {
  if (format === 'ascii') {
    const words = new Words(body, progress);
    return () => words.nextNumber(place);
  }
  const littleEndian = format === 'binary_little_endian';
  if (!littleEndian && format !== 'binary_big_endian')
    throw new InputError('it is damaged: its header says neither "ascii" nor a byte order');
  const reader = new Reader(body);
  const view = new DataView(body.buffer, body.byteOffset, body.length);
  return (type) => type.read(view, reader.skip(type.bytes), littleEndian);
}

/** −1 starts a new strip. Every other triangle is flipped, and one that repeats a vertex only joins two strips. */
function addStrips(faces: Faces, list: number[]): void {
  for (let at = 0, start = 0; at < list.length; at++) {
    if (list[at] === -1) start = at + 1;
    if (at < start + 2) continue;
    const [a, b, c] = [list[at - 2], list[at - 1], list[at]];
    if (a !== b && b !== c && a !== c) faces.add((at - start) % 2 ? [b, a, c] : [a, b, c]);
  }
}

const AXES = ['x', 'y', 'z'];

export function decodePly(bytes: Uint8Array, progress: Progress): Mesh {
  const { format, elements, body } = readHeader(bytes);
  const vertices = elements.find(({ name }) => name === 'vertex');
  if (!vertices || !AXES.every((axis) => vertices.properties.some(({ name }) => name === axis)))
    throw new InputError('its header has no vertices with x, y and z');
  checkMeshSize(vertices.count, 0);
  if (elements.reduce((sum, { count, properties }) => sum + count * properties.length, 0) > body.length)
    throw new InputError('it is cut short: it has fewer bytes than its header has numbers');

  let [element, row] = [vertices, 0];
  const place = () => `${element.name} ${row}`;
  const next = numbersOf(body, format, place, progress);
  const positions = new Float32Array(3 * vertices.count);
  const faces = new Faces();

  function readList({ name, type }: Property, length: number): void {
    if (!(Number.isInteger(length) && length >= 0 && length <= Math.min(body.length, limits.vertices)))
      throw new InputError(`it is cut short or damaged: ${place()} has a list of impossible length`);
    const list: number[] = [];
    while (list.length < length) list.push(next(type));
    const strips = element.name === 'tristrips';
    if (!(element.name === 'face' || strips) || (name !== 'vertex_indices' && name !== 'vertex_index'))
      return;
    if (
      !list.every((index) => Number.isInteger(index) && index >= (strips ? -1 : 0) && index < vertices!.count)
    )
      throw new InputError(`${place()} names a vertex that is out of range; the file has ${vertices!.count}`);
    if (strips) addStrips(faces, list);
    else faces.add(list);
  }

  for (element of elements.filter(({ properties }) => properties.length > 0)) {
    const { count, properties } = element;
    const axes = properties.map(({ name }) => (element === vertices ? AXES.indexOf(name) : -1));
    for (row = 0; row < count; row++) {
      for (let at = 0; at < properties.length; at++) {
        const { type, lengthType } = properties[at];
        const value = next(lengthType ?? type);
        if (lengthType) readList(properties[at], value);
        else if (axes[at] >= 0) positions[3 * row + axes[at]] = value;
      }
    }
  }
  return faces.toMesh(positions);
}
