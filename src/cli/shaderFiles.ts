import { realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, posix, relative, resolve, sep } from 'node:path';
import { InputError } from '../core/errors';
import { modulesNamedIn } from '../core/imports';
import { includedPaths } from '../core/includes';
import { limits } from '../core/limits';
import type { Language } from '../core/shader';
import { fileFailure, noteFileWanted, readShaderText } from './files';

/** A shader and the files that it reaches, by the paths that a document gives them. */
export interface ShaderFiles {
  main: string;
  texts: Record<string, string>;
  /** Where each is on the disk. */
  paths: Record<string, string>;
}

/** A file that a text may mean, in order of preference: its path in the document, and on the disk. */
type Candidates = { key: string; path: string }[];

function realFolder(flag: string, folder: string): string {
  try {
    if (statSync(folder).isDirectory()) return realpathSync(folder);
  } catch (error) {
    throw fileFailure(`${flag} ${folder}`, error);
  }
  throw new InputError(`${flag} ${folder} is not a folder`);
}

function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

function isFile(path: string): boolean {
  // An include that is missing now may be the next file to be saved.
  noteFileWanted(path);
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * Reads a shader and all that it imports. A shader from a stranger must not bring the user's other files into a link
 * or a message, so each one lies, after symbolic links, under the shader's folder or one of `includes`.
 */
export async function readShaderFiles(
  shader: string,
  includes: string[],
  language: Language,
): Promise<ShaderFiles> {
  const text = await readShaderText(shader);
  const roots = [dirname(shader), ...includes];
  const allowed = roots.map((root, index) => realFolder(index === 0 ? 'The folder' : '--include', root));
  // A module's path counts from the root of its package: the nearest of those folders that holds it.
  const above =
    language === 'wgsl' && text.includes('::')
      ? includes.filter((root) => isInside(resolve(root), resolve(shader)))
      : [];
  const [home] = above.sort((a, b) => resolve(b).length - resolve(a).length);
  const main = home ? relative(home, shader).replaceAll(sep, '/') : basename(shader);
  const found: ShaderFiles = { main, texts: { [main]: text }, paths: { [main]: shader } };

  const asked = (key: string): Candidates[] =>
    language === 'wgsl'
      ? modulesNamedIn(key, found.texts[key]).map((module) =>
          roots.flatMap((root) =>
            ['wesl', 'wgsl'].map((ending) => ({
              key: `${module}.${ending}`,
              path: join(root, `${module}.${ending}`),
            })),
          ),
        )
      : includedPaths(found.texts[key]).map((path) => [
          { key: posix.join(posix.dirname(key), path), path: resolve(dirname(found.paths[key]), path) },
          ...roots.map((root) => ({ key: posix.normalize(path), path: resolve(root, path) })),
        ]);
  const pending = [main];
  for (const from of pending) {
    for (const candidates of asked(from)) {
      const file = candidates.find(({ path }) => isFile(path));
      if (!file || Object.hasOwn(found.texts, file.key)) continue;
      const real = realpathSync(file.path);
      if (!allowed.some((folder) => isInside(folder, real)))
        throw new InputError(
          `${found.paths[from]} asks for ${file.key}, which lies outside the shader's folder. If you trust it with the files there, add --include ${dirname(real)}`,
        );
      if (pending.push(file.key) > limits.linkFiles)
        throw new InputError(`${shader} includes over ${limits.linkFiles} files`);
      // A header that the host generates may be empty.
      found.texts[file.key] = statSync(real).size === 0 ? '' : await readShaderText(file.path);
      found.paths[file.key] = file.path;
    }
  }
  return found;
}
