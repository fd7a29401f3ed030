/**
 * What a lab always needs is one script, though its views share parts of it: many small ones compress badly.
 * @param {string} id
 * @param {import('vite').Rolldown.ChunkingContext} graph
 */
function labChunk(id, graph) {
  const [, lab] = /src\/labs\/(?!lib)(\w+)\/.*\.ts$/.exec(id) ?? [];
  const importers = new Set([id]);
  for (const each of lab ? importers : []) {
    if (each !== id && each.endsWith(`/labs/${lab}/lab.ts`)) return lab;
    for (const importer of graph.getModuleInfo(each)?.importers ?? []) importers.add(importer);
  }
  return undefined;
}

/** @type {import('vite').Rolldown.CodeSplittingOptions} How the site is cut into scripts. */
export const codeSplitting = {
  groups: [
    { name: 'shell', tags: ['$initial'] },
    { debugName: 'labs', name: labChunk, includeDependenciesRecursively: false },
  ],
};
