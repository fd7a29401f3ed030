import { join } from 'node:path';
import { sha256 } from '../core/bytes';
import type { FileRef } from '../core/document';
import { blaming, InputError } from '../core/errors';
import { inputTitle, type Loader } from '../core/resolve';
import { importField } from '../formats/importField';
import { decodeNpz } from '../formats/npz';
import { readUserFile } from './files';
import { siteFolder } from './site';
import { withProgress } from './terminal';

/** Gives samples from the package, and the user's files from those added to it. */
export class DiskLoader implements Loader {
  private readonly files = new Map<string, Uint8Array>();

  /** Gives the content's hash. */
  async add(bytes: Uint8Array): Promise<string> {
    const hash = await sha256(bytes);
    this.files.set(hash, bytes);
    return hash;
  }

  get(hash: string): Uint8Array | undefined {
    return this.files.get(hash);
  }

  sampleFile: Loader['sampleFile'] = async (name) =>
    decodeNpz(await readUserFile(join(siteFolder, 'samples', name)));

  userFile: Loader['userFile'] = (ref, spec) =>
    this.read(ref, (bytes) => importField(bytes, spec, ref.settings));

  bundleFile: Loader['bundleFile'] = (ref, lab) =>
    this.read(ref, (bytes) => lab.bundle!.read(bytes, () => {}));

  /** Flags know an input by its name, so that is added where the label differs. */
  titleOf: NonNullable<Loader['titleOf']> = (name, { label }, ref) => {
    if (ref?.kind !== 'file') return `Input ${name}`;
    return inputTitle(label.toLowerCase() === name.toLowerCase() ? label : `${label}, --in ${name}`, ref);
  };

  private read<T>({ name, hash }: FileRef, decode: (bytes: Uint8Array) => Promise<T>): Promise<T> {
    const bytes = this.get(hash);
    if (!bytes) throw new InputError(`${name} was too large to travel in the link; give it with --in`);
    return withProgress(`Reading ${name}`, () => blaming(name, () => decode(bytes)));
  }
}
