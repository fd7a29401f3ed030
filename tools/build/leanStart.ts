import { readFile } from 'node:fs/promises';
import type { Plugin, ResolveModulePreloadDependenciesFn, Rolldown } from 'vite';

/** What a lab always needs is one script, though its views share parts of it: many small ones compress badly. */
function labChunk(id: string, graph: Rolldown.ChunkingContext): string | undefined {
  const [, lab] = /src\/labs\/(?!lib)(\w+)\/.*\.ts$/.exec(id) ?? [];
  const importers = new Set([id]);
  for (const each of lab ? importers : []) {
    if (each !== id && each.endsWith(`/labs/${lab}/lab.ts`)) return lab;
    for (const importer of graph.getModuleInfo(each)?.importers ?? []) importers.add(importer);
  }
  return undefined;
}

const groups: Rolldown.CodeSplittingGroup[] = [
  { name: 'shell', tags: ['$initial'] },
  { debugName: 'labs', name: labChunk, includeDependenciesRecursively: false },
  {
    debugName: 'what the views of a lab share',
    name: (id) => /src\/labs\/(\w+)\/views\/.*\.(tsx?|wgsl\?raw)$/.exec(id)?.[1].concat('-views'),
    minShareCount: 2,
    includeDependenciesRecursively: false,
  },
];

/** The first script lists what each of its `import()`s will need. That pays only for a lab, which a picture waits for. */
const resolveDependencies: ResolveModulePreloadDependenciesFn = (script, needs, { hostId, hostType }) =>
  hostType === 'js' && /index-[^/]*$/.test(hostId) && !/(lab|opening)-[^/]*$/.test(script) ? [] : needs;

/** The WGSL that draws panels. Unlike a kernel's, nobody reads it in the page. */
const PAINTERS = /src\/(viewer|labs\/\w+\/views)\/.*\.wgsl\?raw$/;

/** Keeps down the script that a page needs for its first picture. */
export const leanStart: Plugin = {
  name: 'lean-start',
  apply: 'build',
  enforce: 'pre',
  config: () => ({
    build: {
      modulePreload: { resolveDependencies },
      rolldownOptions: { output: { codeSplitting: { groups } } },
    },
  }),
  load: {
    filter: { id: PAINTERS },
    async handler(id) {
      const text = await readFile(id.replace('?raw', ''), 'utf8');
      return `export default ${JSON.stringify(text.replace(/ *\/\/(?!!).*|^ +/gm, ''))};`;
    },
  },
};
