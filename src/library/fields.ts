import { importSettingsSchema, parseAs } from '../core/document.js';
import { blaming, InputError } from '../core/errors.js';
import { createField, describeType, dtypes, elementCount, type Field } from '../core/field.js';
import type { Target } from '../core/inputs.js';
import { own } from '../core/records.js';

/** What to read of a file, as the command line's `--import` says it: `{ part: 'depth', level: 1 }`. */
export type ImportOptions = Record<string, unknown>;

/** The content of a file in any format that Texelscope reads. It becomes what its input needs, as with `--in`. */
export interface FileInput {
  file: Uint8Array;
  import?: ImportOptions;
}

/** @internal */
export function checkedField(field: Field, name: string): Field {
  if (!Array.isArray(field?.shape)) throw new InputError(`${name} must be a field: { dtype, shape, data }`);
  const { dtype, shape, data } = field;
  const array = own(dtypes, dtype)?.array;
  if (!array) throw new InputError(`The dtype of ${name} must be one of ${Object.keys(dtypes).join(', ')}`);
  if (!(data instanceof array) || data.length !== elementCount(shape)) {
    throw new InputError(
      `${name} is ${describeType(field)}, so its data must be a ${array.name} of ${elementCount(shape)} elements`,
    );
  }
  return field;
}

/**
 * Caches know a field by its identity, so they get one that the caller cannot change.
 * @internal
 */
export function copyOf(field: Field, name: string): Field {
  const { dtype, shape, data } = checkedField(field, name);
  return createField(dtype, [...shape], data);
}

/** @internal */
export function copyOfFile(input: FileInput, name: string): FileInput {
  if (!(input.file instanceof Uint8Array)) throw new InputError(`The file of ${name} must be a Uint8Array`);
  return { ...input, file: new Uint8Array(input.file) };
}

/** @internal */
export async function readFor(target: Target, { file, import: options = {} }: FileInput): Promise<Field> {
  const given = await blaming('import', () => parseAs(importSettingsSchema, options));
  const [{ importField }, { proposeImport }] = await Promise.all([
    import('../formats/importField.js'),
    import('../formats/propose.js'),
  ]);
  const { settings } = await proposeImport(file, target, given);
  // These could mean several things, and the wrong one gives a wrong answer with no sign of it.
  const needsConvention =
    settings.preset !== undefined && !(given.preset ?? given.scale ?? given.linearDepth);
  if (needsConvention)
    throw new InputError(
      `say which convention its values follow, as in import: { preset: '${settings.preset}' }`,
    );
  return importField(file, target, settings);
}

/** A file's stored values, unscaled: an `.npy` as it is, and a picture as [height, width, channels], or [height, width] if it has one. */
export async function decodeFile(file: Uint8Array, options: ImportOptions = {}): Promise<Field> {
  const bytes = copyOfFile({ file }, 'decodeFile').file;
  return blaming('The file', () => readFor({ dtype: 'u8' }, { file: bytes, import: options }));
}
