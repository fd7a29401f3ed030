import { vecType, type ConstValue, type ScalarKind, type Type } from 'wesl/core';
import { bitsToFloat, floatToBits } from '../../../core/float';
import { numberToHalf } from '../../../core/half';
import type { PlainValue } from '../../../core/reports';
import { formatNumber, hex } from '../../../core/text';
import { lengthOf } from '../shapes';

/** A value as a trace holds it: a word for each scalar, in order and with no padding. An f16 is held as an f32. */
export interface Value {
  type: Type;
  words: Uint32Array;
}

export function wordCount(type: Type): number {
  if (type.kind === 'struct') return type.members.reduce((sum, member) => sum + wordCount(member.type), 0);
  const element = elementOf(type);
  return element ? (lengthOf(type) ?? 0) * wordCount(element) : 1;
}

/** The type of an array's element, a matrix's column or a vector's component. */
export function elementOf(type: Type): Type | undefined {
  if (type.kind === 'matrix') return vecType(type.rows, type.elem);
  return type.kind === 'array' || type.kind === 'vector' ? type.elem : undefined;
}

export function scalarOf(type: Type): ScalarKind | undefined {
  return type.kind === 'atomic' ? type.elem.scalar : type.kind === 'scalar' ? type.scalar : undefined;
}

export function partCount({ type }: Value): number {
  return type.kind === 'struct' ? type.members.length : (lengthOf(type) ?? 0);
}

/** Where a member, element, column or component starts in its whole. */
export function partOffset(type: Type, index: number): number {
  if (type.kind !== 'struct') return index * wordCount(elementOf(type)!);
  return wordCount({ ...type, members: type.members.slice(0, index) });
}

/** A part, with what follows the whole's name to give it: `.x`, `.count` or `[3]`. */
export function partOf({ type, words }: Value, index: number): Value & { path: string } {
  const member = type.kind === 'struct' ? type.members[index] : undefined;
  const [part, start] = [member?.type ?? elementOf(type)!, partOffset(type, index)];
  const path = member ? `.${member.name}` : type.kind === 'vector' ? `.${'xyzw'[index]}` : `[${index}]`;
  return { type: part, words: words.subarray(start, start + wordCount(part)), path };
}

/** The first `most` parts. */
export function partsOf(value: Value, most = Infinity): (Value & { path: string })[] {
  return Array.from({ length: Math.min(most, partCount(value)) }, (_, index) => partOf(value, index));
}

/** The first scalar, as a number. */
export function numberOf(value: Value): number {
  const [kind, [word]] = [scalarOf(value.type), value.words];
  if (!kind) return numberOf(partOf(value, 0));
  return kind === 'f32' || kind === 'f16' ? bitsToFloat(word) : kind === 'i32' ? word | 0 : word;
}

/** JSON has no NaN or infinity, so those are strings. */
export function plainValue(value: Value): PlainValue {
  const kind = scalarOf(value.type);
  if (kind === 'bool') return value.words[0] !== 0;
  if (kind) return Number.isFinite(numberOf(value)) ? numberOf(value) : String(numberOf(value));
  const parts = partsOf(value);
  if (value.type.kind !== 'struct') return parts.map(plainValue);
  return Object.fromEntries(parts.map((part) => [part.path.slice(1), plainValue(part)]));
}

/** On one line. Past about `room` characters, the rest of each composite is left out. Floats may be cut to `digits`. */
export function formatTraced(value: Value, room = 60, digits?: number): string {
  const { type } = value;
  const kind = scalarOf(type);
  if (kind === 'bool') return String(value.words[0] !== 0);
  if (digits && (kind === 'f32' || kind === 'f16') && !Number.isInteger(numberOf(value)))
    return String(Number(numberOf(value).toPrecision(digits)));
  if (kind) return formatNumber(numberOf(value), kind === 'f16' ? 'f16' : 'f32');
  const texts: string[] = [];
  for (let index = 0, used = 0; index < partCount(value); index++) {
    if (used > room && type.kind !== 'vector') {
      texts.push('…');
      break;
    }
    const part = partOf(value, index);
    texts.push(
      (type.kind === 'struct' ? `${part.path.slice(1)}: ` : '') + formatTraced(part, room - used, digits),
    );
    used += texts[index].length + 2;
  }
  const [open, close] = type.kind === 'struct' ? '{}' : type.kind === 'vector' ? '()' : '[]';
  return open + texts.join(', ') + close;
}

/** The bits of a scalar as the GPU holds them, in hexadecimal and in binary. */
export function bitsOfScalar(value: Value): { hex: string; binary: string } {
  const isHalf = scalarOf(value.type) === 'f16';
  const [bits, width] = isHalf ? [numberToHalf(numberOf(value)), 16] : [value.words[0], 32];
  return { hex: hex(bits, width / 4), binary: bits.toString(2).padStart(width, '0') };
}

/** The words of a value that is known before the program runs. */
export function constantWords(value: ConstValue): number[] {
  if (value.kind !== 'scalar') return value.elements.flatMap(constantWords);
  const number = Number(value.value);
  return [/^f|float/.test(value.type.scalar) ? floatToBits(number) : number >>> 0];
}
