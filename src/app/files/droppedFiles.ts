import { InputError } from '../../core/errors';

/** An engine's whole folder of shaders has a few thousand. */
const MOST_FILES = 20_000;
const SKIPPED = /^(\..*|node_modules)$/;

async function entriesIn(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (some.length === 0) return entries.filter(({ name }) => !SKIPPED.test(name));
    entries.push(...some);
  }
}

/** The files in dropped folders, each named by its path. Nothing is read yet. */
export async function filesInFolders(folders: FileSystemEntry[]): Promise<File[]> {
  const entries = [...folders];
  for (const entry of entries) {
    if (entry.isDirectory) entries.push(...(await entriesIn(entry as FileSystemDirectoryEntry)));
    if (entries.length > MOST_FILES)
      throw new InputError(`${folders[0].name} holds over ${MOST_FILES} files. Drop a folder further in`);
  }
  const fileOf = async (entry: FileSystemFileEntry) => {
    const file = await new Promise<File>((resolve, reject) => entry.file(resolve, reject));
    return new File([file], entry.fullPath.slice(1));
  };
  const files = await Promise.allSettled(
    entries.filter(({ isFile }) => isFile).map((entry) => fileOf(entry as FileSystemFileEntry)),
  );
  // One that cannot be opened, such as a broken link, matters only if the shader asks for it, which is then reported.
  return files.flatMap((each) => (each.status === 'fulfilled' ? each.value : []));
}
