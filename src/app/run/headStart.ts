import { linkAhead } from '../../engine/compile';
import type { Gpu } from '../../engine/device';
import { loadJob } from '../../labs';
import { loadViews } from '../../labs/views';
import { isPicture } from '../../viewer/compare/sides';
import { buildAhead } from '../../viewer/picture/pipelines';
import { pageLoader } from '../files/loader';
import { currentLab } from '../labs';
import { useDocument } from '../store';

/**
 * A browser takes a while to open its GPU. This loads and links the first run meanwhile, and then builds the pictures'
 * pipelines beside the kernel's. The run finds all of it in caches, and reports any failure itself.
 */
export function headStart(opening: Promise<Gpu | undefined>): void {
  prepare(opening).catch(() => {});
}

async function prepare(opening: Promise<Gpu | undefined>): Promise<void> {
  const { work } = useDocument.getState();
  // The user's own files and languages load in workers, with progress bars that need the page.
  if (work.a.shader || Object.keys(work.a.inputs).length > 0) return;
  const [job] = await Promise.all([loadJob(work.lab, work.a, pageLoader), loadViews(currentLab().id)]);
  const [gpu] = await Promise.all([opening, linkAhead(job.sources)]);
  for (const panel of job.lab.panels(job)) if (gpu && isPicture(panel)) buildAhead(gpu.device, panel.meaning);
}
