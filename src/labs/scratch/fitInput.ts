import { InputError } from '../../core/errors';
import {
  byteLength,
  describeType,
  dtypes,
  elementCount,
  fieldFromBytes,
  bytesOf,
  type Dtype,
  type Field,
} from '../../core/field';
import { ANY_ARRAY, type InputSpec } from '../../core/inputs';
import { memo } from '../../core/memo';
import type { VariableFile } from '../../core/variableFile';
import type { Member } from '../../engine/program/layout';
import { extentOf, isLayered, sampledFormat, texelLayoutOf } from '../../engine/program/textureFormats';
import { isTexture, type Binding, type TextureBinding } from '../../engine/program/variables';
import { elementMembers, elementsOf } from './elements';
import { toGrey } from './inputKinds';
import { convertTexels, type Conversion } from './texelConversion';

/** A file as a variable gets it, and in words what was done to it. */
export interface Fitted {
  field: Field;
  how: string;
  /** Why the variable may read it otherwise than it was meant. */
  doubt?: string;
}

/** Whether a variable reads its texels as floats. */
function wantsFloats(binding: TextureBinding): boolean {
  return binding.kind === 'texture'
    ? binding.sampled === 'f32' || binding.sampled === 'depth'
    : /(float|norm)$/.test(binding.format);
}

/** How to read a file for a variable. core/variableFile.ts says what the dtype means. */
export function fileSpecFor(binding: Binding | undefined): Omit<InputSpec, 'label'> {
  const spec = { otherDtypes: [ANY_ARRAY.dtype, ...ANY_ARRAY.otherDtypes], optional: true };
  if (binding && isTexture(binding))
    return {
      ...spec,
      accepts: isLayered(binding) ? 'layers' : 'texture',
      dtype: wantsFloats(binding) ? 'f32' : 'u32',
    };
  const element = binding?.kind === 'storage' ? elementsOf(binding.whole).element : undefined;
  const isFloat = !element || element.dtype.startsWith('f');
  const holdsStructs = binding?.kind === 'storage' && elementMembers(binding.whole) !== undefined;
  return {
    ...spec,
    holdsStructs,
    accepts: 'buffer',
    dtype: isFloat ? 'f32' : element.numbers === 1 ? 'u8' : 'u32',
  };
}

const fitted = new WeakMap<Field, (typeName: string, binding: Binding) => Fitted>();

/** The same file and type give the same field, which is then not uploaded again. `isPicture` overrules the file. */
export function fitInput(file: VariableFile, binding: Binding, picture = file.picture): Fitted {
  const fit = (_typeName: string, to: Binding) =>
    isTexture(to) ? fitTexture(file, to, Boolean(picture)) : fitBuffer(file, to, picture);
  if (!fitted.has(file))
    fitted.set(
      file,
      memo(fit, 2, (a, b) => typeof a !== 'string' || a === b),
    );
  return fitted.get(file)!(layoutKey(binding), binding);
}

function layoutKey(binding: Binding): string {
  return binding.kind === 'storage' ? JSON.stringify(elementsOf(binding.whole).element) : binding.typeName;
}

/** NumPy packs its records and rows, where WGSL pads a `vec3f` to 16 bytes. */
function doubtAboutStride({ recordBytes, shape, dtype }: VariableFile, whole: Member): string | undefined {
  const { strideBytes, count } = elementsOf(whole);
  const itemBytes = recordBytes ?? (shape.length > 1 ? shape.at(-1)! * dtypes[dtype].bytes : strideBytes);
  const holdsWholeElements = itemBytes % strideBytes === 0 || (!recordBytes && strideBytes % itemBytes === 0);
  if (holdsWholeElements || count === 1 || recordBytes === whole.size) return undefined;
  return `Each ${recordBytes ? 'record' : 'row'} of its file has ${itemBytes} bytes, but each of its elements takes ${strideBytes}, so they do not line up. Pad the data as WGSL does: a vec3f, for one, starts at a multiple of 16 bytes`;
}

function fitBuffer(file: VariableFile, binding: Binding, picture: VariableFile['picture']): Fitted {
  if (binding.kind !== 'storage') return { field: file, how: 'its bytes as they are' };
  const { element, byteOffset } = elementsOf(binding.whole);
  const { dtype, numbers, isPlain } = element;
  if (!picture) {
    // A raw file has no dtype of its own, so it is shown and saved in the variable's.
    const count = byteLength(file) / dtypes[dtype].bytes;
    const shape =
      byteOffset === 0 && numbers > 1 && count % numbers === 0 ? [count / numbers, numbers] : [count];
    const field = file.raw && Number.isInteger(count) ? fieldFromBytes(dtype, shape, bytesOf(file)) : file;
    const isOther =
      isPlain &&
      !file.raw &&
      field.dtype[0] !== dtype[0] &&
      [field.dtype, dtype].some((each) => each[0] === 'f');
    const bytes = file.narrowed ? 'its 64-bit numbers narrowed to 32 bits' : 'its bytes as they are';
    const how = isOther ? `${bytes}, although the variable reads them as ${dtype}` : bytes;
    return { field, how, doubt: doubtAboutStride(file, binding.whole) };
  }
  if (!isPlain || numbers > 4 || byteOffset > 0)
    throw new InputError(
      `it is a picture, and ${binding.typeName} has no texels. Give an .npy or a raw file, or add "input ${binding.name}: stored" for the picture's stored values`,
    );

  const [height, width, channels] = file.shape;
  if (!dtype.startsWith('f') && numbers === 1)
    return {
      field: file.dtype === 'u8' ? file : { ...file, shape: [height, width] },
      how: file.dtype === 'u8' ? 'packed RGBA8, red in the lowest byte' : 'its stored integers',
    };
  const isLuma = numbers === 1 && picture.channels >= 3;
  const shape = numbers === 1 ? [height, width] : [height, width, numbers];
  const field = convertTexels(isLuma ? toGrey(file) : file, isLuma ? 1 : channels, shape, {
    dtype,
    channels: numbers,
  });
  const kept = ['its one channel', 'red and green', 'RGB', 'RGBA'][numbers - 1];
  return {
    field,
    how: dtype.startsWith('f') ? `${isLuma ? 'Rec. 709 luma' : kept} as floats` : 'its stored integers',
  };
}

const WHITES: Partial<Record<Dtype, number>> = { u8: 255, i8: 127, u16: 65535, i16: 32767 };

function fitTexture(file: Field, binding: TextureBinding, isPicture: boolean): Fitted {
  const asRead = isPicture && isLayered(binding) && file.shape.length === 3 ? [1, ...file.shape] : file.shape;
  const { width, height, layers, channels } = extentOf(asRead, binding);
  if (width * height * layers * channels !== elementCount(file.shape) || channels > 4 || width === 0) {
    const form = isLayered(binding)
      ? '[layers, height, width, channels]'
      : binding.view === '1d'
        ? '[width, channels]'
        : '[height, width, channels]';
    throw new InputError(
      `it is ${describeType(file)}, and ${binding.typeName} needs ${form}, with up to 4 channels`,
    );
  }
  const conversion = conversionFor(file.dtype, channels, binding);
  if (!isPicture && conversion.channels < channels)
    throw new InputError(`it has ${channels} channels, and ${binding.typeName} has ${conversion.channels}`);
  const keepsShape = !isPicture && conversion.channels === channels && !isLayered(binding);
  const sides = isLayered(binding)
    ? [layers, height, width]
    : [...(layers > 1 ? [layers] : []), height, width];
  const shape = keepsShape
    ? [...file.shape]
    : conversion.channels === 1 && sides.length === 2
      ? sides
      : [...sides, conversion.channels];
  const field = convertTexels(file, channels, shape, conversion);
  if (
    binding.kind === 'texture' &&
    binding.sampled === 'depth' &&
    !field.data.every((depth) => depth >= 0 && depth <= 1)
  )
    throw new InputError(
      `it has values outside 0 to 1, which a depth texture cannot hold. For distances, add "input ${binding.name}: depth"`,
    );
  const unchanged = field.data === file.data && !isPicture;
  return {
    field,
    how: unchanged
      ? 'its values as they are'
      : binding.kind === 'storageTexture'
        ? `stored as ${binding.format}`
        : wantsFloats(binding)
          ? 'as floats'
          : 'its stored integers',
  };
}

function conversionFor(dtype: Dtype, channels: number, binding: TextureBinding): Conversion {
  const sourceWhite = wantsFloats(binding) ? WHITES[dtype] : undefined;
  if (binding.kind === 'storageTexture') {
    const layout = texelLayoutOf(binding.format);
    const isPacked = layout.dtype === 'u32' && !binding.format.includes('32');
    if (isPacked && dtype !== 'u32')
      throw new InputError(`${binding.format} needs its packed texels, as a u32 array`);
    return { ...layout, sourceWhite, bgra: binding.format.startsWith('bgra') && dtype !== 'u8' };
  }
  if (binding.sampled === 'depth') return { dtype: 'f32', channels: 1, sourceWhite };
  const padded = channels === 3 ? 4 : channels;
  if (sampledFormat(dtype, padded, binding.sampled))
    return { dtype, channels: padded, sourceWhite, white: sourceWhite };
  return { dtype: binding.sampled, channels: padded, sourceWhite };
}
