import dispatch from './dispatch.wgsl?raw';
import half from './half.wgsl?raw';

/** Globbed WGSL under the paths that programs import it by, which have one folder. */
export function inFolder(folder: string, globbed: Record<string, string>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(globbed).map(([path, text]) => [`${folder}/${path.split('/').at(-1)}`, text]),
  );
}

/** A lab's `files`: the WGSL that it globbed from its own folder, and the small shared modules. `loadLab` adds the rest. */
export function labFiles(lab: string, globbed: Record<string, string>): Record<string, string> {
  return {
    ...inFolder(lab, globbed),
    'lib/dispatch.wgsl': dispatch,
    'lib/half.wgsl': half,
  };
}
