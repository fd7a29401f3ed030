import { blaming } from '../../../core/errors';
import { bytesOf } from '../../../core/field';
import { importField, RAW_BYTES } from '../../../formats/importField';
import type { CommandHost } from '../../commandHost';
import type { Dump } from '../dump';

/** Reads the files as `run detile --in` does. */
export async function readDump(host: CommandHost, path: string, palettePath?: string): Promise<Dump> {
  const read = async (name: string) => {
    const file = await host.readFile(name);
    return bytesOf(await blaming(name, () => importField(file, RAW_BYTES, {})));
  };
  return {
    tiled: await read(path),
    palette: palettePath === undefined ? undefined : await read(palettePath),
  };
}
