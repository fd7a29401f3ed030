import type { Sources } from '../../core/sources';
import type { Respelled } from './wgpuDialect';

/**
 * A second reading of a program, by wgpu's more lenient rules, whose code loads only when it is asked for.
 * Gives nothing if that reading is no different or fails too, so that the first one's fault stands.
 */
export async function linkAsWgpuReads(sources: Sources): Promise<Respelled | undefined> {
  if (sources.translated) return undefined;
  return import('./wgpuDialect')
    .then(({ linkForBrowsers }) => linkForBrowsers(sources))
    .catch(() => undefined);
}
