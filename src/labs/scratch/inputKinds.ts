import { bytesOf, createField, fieldFromBytes, type Field } from '../../core/field';
import { ANY_ARRAY, extent, type InputSpec } from '../../core/inputs';
import { memo } from '../../core/memo';
import { testCard } from './testCard';

interface InputKind {
  spec: Omit<InputSpec, 'label'>;
  /** What the sample gives an input of this kind. */
  standIn: () => Field;
  /** What the program sees of the imported values. */
  convert?: (field: Field) => Field;
}

/** Rec. 709. */
const LUMA = [0.2126, 0.7152, 0.0722];

const COLOUR = { dtype: 'f32', accepts: 'colour' } as const;

export const colourCard = memo(() =>
  createField(
    'f32',
    testCard().shape,
    Float32Array.from(testCard().data, (byte) => byte / 255),
  ),
);

export const toGrey = memo(({ shape, data }: Field) => {
  const grey = createField('f32', shape.slice(0, 2));
  for (let texel = 0, at = 0; texel < grey.data.length; texel++, at += 4)
    grey.data[texel] = LUMA[0] * data[at] + LUMA[1] * data[at + 1] + LUMA[2] * data[at + 2];
  return grey;
}, 8);

export const INPUT_KINDS: Record<string, InputKind> = {
  colour: { spec: COLOUR, standIn: colourCard },
  grey: { spec: COLOUR, standIn: colourCard, convert: toGrey },
  stored: { spec: ANY_ARRAY, standIn: testCard },
  depth: { spec: { dtype: 'f32', accepts: 'depth' }, standIn: () => toGrey(colourCard()) },
  motion: {
    spec: { dtype: 'f16', accepts: 'motion' },
    standIn: memo(() => createField('f16', [...testCard().shape.slice(0, 2), 2])),
  },
  bytes: {
    spec: { dtype: 'u8', accepts: 'bytes' },
    standIn: memo(() => fieldFromBytes('u8', [testCard().data.length], bytesOf(testCard()))),
  },
};

export function specOf(kind: string, name: string): InputSpec {
  const { spec } = INPUT_KINDS[kind];
  // Each picture has a size of its own.
  const shape = spec === COLOUR ? [extent(`${name}_height`), extent(`${name}_width`), 4] : undefined;
  return { label: name, ...spec, shape };
}
