import { fileURLToPath } from 'node:url';
import { readUserFile } from '../cli/files.js';
import { NO_DRIVER, openAnyDriver } from '../cli/gpu.js';
import { readShaderFiles } from '../cli/shaderFiles.js';
import { blaming, InputError } from '../core/errors.js';
import type { Field } from '../core/field.js';
import { awaitValues, mapValues } from '../core/records.js';
import { languageOfName } from '../core/shader.js';
import { readFor, type FileInput, type ImportOptions } from './fields.js';
import { createJob, type Job, type ShaderOptions } from './job.js';

/** A path from the working folder, or a `file:` URL, such as `new URL('blur.wgsl', import.meta.url)`. */
export type Path = string | URL;

export interface ShaderFileOptions extends ShaderOptions {
  /** By variable: a file's path, or what `createJob` takes. */
  inputs?: Record<string, Path | Field | FileInput>;
  /** Further folders in which to find imports and includes. */
  include?: readonly Path[];
}

const pathOf = (path: Path) => (typeof path === 'string' ? path : fileURLToPath(path));

/** A job for a shader's file, with all that it imports or includes. */
export async function openShader(shader: Path, options: ShaderFileOptions = {}): Promise<Job> {
  const { inputs = {}, include = [], ...choices } = options;
  const path = pathOf(shader);
  const language = choices.language ?? languageOfName(path);
  if (!language)
    throw new InputError(`The name of ${path} does not tell its language; give the option language`);
  const read = async (input: Path | Field | FileInput) =>
    typeof input === 'string' || input instanceof URL ? { file: await readUserFile(pathOf(input)) } : input;
  const { main, texts } = await readShaderFiles(path, include.map(pathOf), language);
  return createJob({
    ...choices,
    name: main,
    source: texts[main],
    files: texts,
    inputs: await awaitValues(mapValues(inputs, read)),
  });
}

/** As `decodeFile`, from the disk. */
export async function readField(file: Path, options?: ImportOptions): Promise<Field> {
  const path = pathOf(file);
  const bytes = await readUserFile(path);
  return blaming(path, () => readFor({ dtype: 'u8' }, { file: bytes, import: options }));
}

/**
 * Opens a GPU through Dawn, the optional package `webgpu`; with none, Chromium's software driver.
 * Destroy the device when done, so that the process can end.
 */
export async function openDevice(): Promise<GPUDevice> {
  const gpu = await openAnyDriver();
  if (!gpu) throw new InputError(NO_DRIVER);
  return gpu.device;
}
