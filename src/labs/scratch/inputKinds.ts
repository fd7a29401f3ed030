import { InputError } from '../../core/errors';
import {
  bytesOf,
  createField,
  describeType,
  dtypes,
  fieldFromBytes,
  valueAt,
  type Dtype,
  type Field,
} from '../../core/field';
import type { InputSpec } from '../../core/inputs';
import { memo } from '../../core/memo';
import { testCard } from './testCard';

interface InputKind {
  spec: Omit<InputSpec, 'label'>;
  /** What the sample gives an input of this kind. */
  standIn: () => Field;
  /** What the program sees of the file's own values. */
  convert?: (field: Field, name: string) => Field;
}

const AS_STORED = { dtype: 'u8', otherDtypes: Object.keys(dtypes).slice(1) as Dtype[] } as const;
/** Rec. 709. */
const LUMA = [0.2126, 0.7152, 0.0722];

/** Grey and grey with alpha are spread over the channels, and whole numbers run from 0 to 1. */
const toColour = memo((field: Field, name: string) => {
  const [height, width, channels = 1, ...extra] = field.shape;
  if (width === undefined || channels > 4 || channels < 1 || extra.length > 0)
    throw new InputError(
      `Input ${name} is ${describeType(field)}, which is no picture of 1 to 4 channels; declare it as "stored"`,
    );
  const { kind, bytes } = dtypes[field.dtype];
  const white = kind === 'float' ? 1 : 2 ** (8 * bytes - Number(kind === 'signed')) - 1;
  const sources = channels < 3 ? [0, 0, 0, 1] : [0, 1, 2, 3];
  const colour = createField('f32', [height, width, 4]);
  for (let index = 0; index < colour.data.length; index++) {
    const source = sources[index & 3];
    colour.data[index] = source < channels ? valueAt(field, (index >> 2) * channels + source) / white : 1;
  }
  return colour;
}, 8);

const toGrey = memo((field: Field, name: string) => {
  const { shape, data } = toColour(field, name);
  const grey = createField('f32', shape.slice(0, 2));
  const coloured = field.shape[2] >= 3;
  for (let texel = 0, at = 0; texel < grey.data.length; texel++, at += 4)
    grey.data[texel] = coloured
      ? LUMA[0] * data[at] + LUMA[1] * data[at + 1] + LUMA[2] * data[at + 2]
      : data[at];
  return grey;
}, 8);

export const INPUT_KINDS: Record<string, InputKind> = {
  colour: { spec: AS_STORED, standIn: testCard, convert: toColour },
  grey: { spec: AS_STORED, standIn: testCard, convert: toGrey },
  stored: { spec: AS_STORED, standIn: testCard },
  depth: { spec: { dtype: 'f32', accepts: 'depth' }, standIn: () => toGrey(testCard(), '') },
  motion: {
    spec: { dtype: 'f16', accepts: 'motion' },
    standIn: memo(() => createField('f16', [...testCard().shape.slice(0, 2), 2])),
  },
  bytes: {
    spec: { dtype: 'u8', accepts: 'bytes' },
    standIn: memo(() => fieldFromBytes('u8', [testCard().data.length], bytesOf(testCard()))),
  },
};
