/** Globbed WGSL under the paths that programs import it by, which have one folder. */
function inFolder(folder: string, globbed: Record<string, string>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(globbed).map(([path, text]) => [`${folder}/${path.split('/').at(-1)}`, text]),
  );
}

const shared = inFolder(
  'lib',
  import.meta.glob('./*.wgsl', { query: '?raw', import: 'default', eager: true }),
);

/** A lab's `files`: the WGSL that it globbed from its own folder, and the shared modules. */
export function labFiles(lab: string, globbed: Record<string, string>): Record<string, string> {
  return { ...inFolder(lab, globbed), ...shared };
}
