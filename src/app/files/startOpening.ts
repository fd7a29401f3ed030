import { InputError } from '../../core/errors';
import { attempt } from '../notices';
import { isSourceName } from '../shader/recognise';

// The code that opens files loads only when there are some, since the first picture does not need it.

async function open(files: File[], input?: string): Promise<void> {
  if (files.some(({ name }) => isSourceName(name)))
    return (await import('../shader/openDropped')).openDropped(files);
  return (await import('./open')).openFiles(files, input);
}

/** Opens the user's files: a shader with what it includes, or data for `input` or for whichever inputs it suits. */
export function startOpening(files: File[], input?: string): void {
  attempt(open(files, input));
}

/** Call it while the drop is being handled, since the browser then empties `transfer`. */
export function startOpeningDrop(transfer: DataTransfer, input?: string): void {
  const items = [...transfer.items].filter(({ kind }) => kind === 'file');
  const entries = items.map((item) => item.webkitGetAsEntry());
  const loose = items.flatMap((item, at) => (entries[at]?.isDirectory ? [] : (item.getAsFile() ?? [])));
  const folders = entries.flatMap((entry) => (entry?.isDirectory ? entry : []));
  if (folders.length === 0) return startOpening(loose, input);
  const openAll = async () => {
    const files = [...loose, ...(await (await import('./droppedFiles')).filesInFolders(folders))];
    if (!files.some(({ name }) => isSourceName(name)))
      throw new InputError(`There is no shader in ${folders[0].name}. For data, drop the files themselves`);
    await open(files);
  };
  attempt(openAll());
}
