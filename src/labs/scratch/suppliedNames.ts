import type { Settable } from './members';

/** Something that the lab or the engine knows, and that a member can follow in place of being a control. */
export type Supply =
  /** `of` is a field's name, or the first picture, or the first output. */
  | { kind: 'size'; of: string; fact: 'width' | 'height' | 'channels' | 'length' | 'both' }
  | { kind: 'frame' | 'time' | 'pointer' | 'padding' }
  /** The engine gives it by its name, pass by pass. */
  | { kind: 'engine' };

/** No field can have these names. */
export const FIRST_PICTURE = 'the first picture';
export const FIRST_OUTPUT = 'the first output';

export function isPictureSize(supply?: Supply): supply is Extract<Supply, { kind: 'size' }> {
  return supply?.kind === 'size' && (supply.of === FIRST_PICTURE || supply.of === FIRST_OUTPUT);
}

/** What the first release supplied, by the name alone. */
export const FIRST_SUPPLIED =
  /^(width|height|size|resolution|frame|time|pointer|round|(want|has|bytes|floatBits)_.*|.*_(width|height|channels|length))$/;

const PICTURE = 'image|img|tex|texture|picture|screen|frame|canvas|viewport|src|source|input|in';
const RESULT = 'output|out|dst|dest|target';
const PICTURE_SIZE = new RegExp(
  `^(?:u_?)?(?:(?:${PICTURE})_?|(${RESULT})_?)?(?:(?:image|tex|texture)_?)?(width|height|size|dims?|dimensions|resolution|extent)$`,
  'i',
);
const PADDING = /^_*(pad|padding|unused|reserved|dummy)(_?\d+|_[a-z])?(\[\d+\])*$|^_+pad/i;

export interface FieldNames {
  inputs: string[];
  outputs: string[];
  /** Whether a program can mean a field by this name. */
  isField: (name: string) => boolean;
}

/** What a name stands for, if its type fits and any field that it speaks of is declared. */
export function supplyFor({ name, type, numbers }: Settable, fields: FieldNames): Supply | undefined {
  const isNumber = type.kind === 'scalar' && type.scalar !== 'bool';
  const isPair = type.kind === 'vector' && type.size === 2;
  const isFloat = numbers[0].startsWith('f');
  if (PADDING.test(name)) return { kind: 'padding' };
  if (name === 'frame') return isNumber ? { kind: name } : undefined;
  if (name === 'time') return isNumber && isFloat ? { kind: name } : undefined;
  if (name === 'pointer') return isPair && numbers[0] !== 'u32' ? { kind: name } : undefined;

  if (name === 'iMouse') return numbers.length === 4 && isFloat ? { kind: 'pointer' } : undefined;

  const [, prefix, subject] = /^(want|has|bytes|floatBits)_(.+)/.exec(name) ?? [];
  const known =
    { want: fields.outputs, has: fields.inputs }[prefix]?.includes(subject) ??
    (prefix && fields.isField(subject));
  if (known && type.kind === 'scalar') return { kind: 'engine' };

  const [, field, fact] = /^(.+)_(width|height|channels|length)$/.exec(name) ?? [];
  if (isNumber && [...fields.inputs, ...fields.outputs].includes(field))
    return { kind: 'size', of: field, fact: fact as 'width' };

  const [, result, word] = PICTURE_SIZE.exec(name) ?? [];
  const side = word?.toLowerCase();
  const of = result ? FIRST_OUTPUT : FIRST_PICTURE;
  if (side === 'width' || side === 'height') return isNumber ? { kind: 'size', of, fact: side } : undefined;
  return side && isPair ? { kind: 'size', of, fact: 'both' } : undefined;
}
