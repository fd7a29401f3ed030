const shared = import.meta.glob<string>('./*.wgsl', { query: '?raw', import: 'default', eager: true });

/** A lab's `files`: the WGSL that it globbed from its own folder, and the modules that all labs share. */
export function labFiles(lab: string, globbed: Record<string, string>): Record<string, string> {
  const inFolder = (folder: string, files: Record<string, string>) =>
    Object.entries(files).map(([path, text]) => [`${folder}/${path.split('/').at(-1)}`, text]);
  return Object.fromEntries([...inFolder(lab, globbed), ...inFolder('lib', shared)]);
}
