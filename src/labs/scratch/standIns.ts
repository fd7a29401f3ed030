import { bytesOf, createField, type Field, type Fields } from '../../core/field';
import { memo } from '../../core/memo';
import { mapValues } from '../../core/records';
import type { VariableFile } from '../../core/variableFile';
import { isLayered } from '../../engine/program/textureFormats';
import { isTexture } from '../../engine/program/variables';
import type { Declarations, Input } from './declarations';
import { elementsOf } from './elements';
import { fileSpecFor } from './fitInput';
import { generate } from './generated';
import { colourCard, INPUT_KINDS } from './inputKinds';
import { CARD_HEIGHT, testCard } from './testCard';

/** The length of a list that stands in for a file. */
const STAND_IN_ELEMENTS = 1024;

const descriptions = new WeakMap<Field, string>();

/** What stands in, in words, if this field is a stand-in. */
export function describeStandIn(field: Field): string | undefined {
  return descriptions.get(field);
}

/** The sample's inputs: something for each one that must be read. `usesPictures` says that a buffer is likely one. */
export function standInsFor({ inputs }: Declarations, usesPictures: boolean): Fields {
  const needed = [...inputs.values()].filter(({ role, generated }) => role === 'read' && !generated);
  return Object.fromEntries(
    needed.map((input) => {
      const [field, description] = standInFor(input, usesPictures);
      descriptions.set(field, description);
      return [input.name, field];
    }),
  );
}

/** Puts a picture of three bytes a texel wherever the whole test card stands in. */
export function withPicture(standIns: Fields, { shape: [height, width], data }: Field): Fields {
  return mapValues(standIns, (standIn) => {
    if (String(standIn.shape) !== String(testCard().shape)) return standIn;
    const field = { ...standIn, ...createField(standIn.dtype, [height, width, 4]) };
    const scale = standIn.dtype === 'f32' ? 1 / 255 : 1;
    for (let at = 0; at < field.data.length; at++)
      field.data[at] = scale * (at % 4 === 3 ? 255 : data[at - (at >> 2)]);
    descriptions.set(field, 'the sample picture');
    return field;
  });
}

function standInFor({ kind, binding }: Input, usesPictures: boolean): [Field, string] {
  if (kind !== 'file')
    return [INPUT_KINDS[kind].standIn(), kind === 'motion' ? 'zero motion' : 'the test card'];
  const floats = fileSpecFor(binding).dtype === 'f32';
  if (binding && isTexture(binding)) {
    const layers = binding.view.startsWith('cube') ? 6 : isLayered(binding) ? 2 : 0;
    return [card(floats, binding.view === '1d' ? 1 : CARD_HEIGHT, layers), 'the test card'];
  }
  if (binding?.kind !== 'storage') return [card(floats, CARD_HEIGHT, 0), 'the test card'];
  const { element, byteOffset, strideBytes, count } = elementsOf(binding.whole);
  const { dtype, numbers, isPlain } = element;
  const holdsTexels = isPlain && numbers <= 4 && byteOffset === 0 && count === undefined;
  if (holdsTexels && usesPictures) return [card(floats, CARD_HEIGHT, 0), 'the test card'];
  const length = (byteOffset / strideBytes + (count ?? STAND_IN_ELEMENTS)) * numbers;
  const pattern = isPlain && byteOffset === 0 ? 'ramp' : 'zeros';
  return [list(dtype, Math.round(length), pattern), pattern === 'ramp' ? 'a ramp' : 'zeros'];
}

/** Not the very field that a directive with the same words generates, which is no stand-in. */
const list = memo(
  (dtype: Field['dtype'], length: number, pattern: string) => ({ ...generate(dtype, [length], pattern, 0) }),
  8,
);

/** The top rows of the test card. With layers, each is its square left part. */
const card = memo((floats: boolean, height: number, layers: number): VariableFile => {
  const whole = floats ? colourCard() : testCard();
  const width = layers > 0 ? height : whole.shape[1];
  const field = createField(whole.dtype, layers > 0 ? [layers, height, width, 4] : [height, width, 4]);
  const texelBytes = 4 * whole.data.BYTES_PER_ELEMENT;
  for (let row = 0; row < Math.max(1, layers) * height; row++) {
    const start = (row % height) * whole.shape[1] * texelBytes;
    bytesOf(field).set(bytesOf(whole).subarray(start, start + width * texelBytes), row * width * texelBytes);
  }
  return { ...field, picture: { channels: 4 } };
}, 8);
