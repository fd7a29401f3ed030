import { directiveLines } from '../../core/directiveLines';
import type { Sources } from '../../core/sources';
import { linkSources } from './link';

/** A program and its imports as one plain WGSL file. Its directives stay, as comments at the top. */
export async function exportProgram(sources: Sources): Promise<string> {
  const { main, files } = sources;
  if (sources.translated) return sources.translated.wgsl;
  if (Object.keys(files).length === 1) return files[main];
  const { code } = await linkSources(sources, true);
  const directives = directiveLines(main, files[main]).map(({ words }) => `//! ${words}\n`);
  return `${directives.join('')}\n${code.replace(/^[ \t]*\/\/!.*\n/gm, '').trim()}\n`;
}
