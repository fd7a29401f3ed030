import { dirname, isAbsolute, join, normalize, sep } from 'node:path';
import { blaming, InputError } from '../core/errors';
import { packSideFiles } from '../formats/mesh/sideFiles';
import { readUserFile } from './files';

/**
 * Reads an input. A glTF file brings its buffers, but only from its own folder and below:
 * one from a stranger could otherwise put any of the user's files into a link.
 */
export async function readInputFile(path: string): Promise<Uint8Array> {
  const bytes = await readUserFile(path);
  return blaming(path, () =>
    packSideFiles(bytes, (side) => {
      if (/^\w+:/.test(side) || isAbsolute(side) || normalize(side).split(sep)[0] === '..')
        throw new InputError(
          `its buffer ${side} lies outside its folder, and is not read; export it as one GLB file`,
        );
      return readUserFile(join(dirname(path), side));
    }),
  );
}
