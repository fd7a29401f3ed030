import { blobOf } from '../../../core/bytes';
import { blaming } from '../../../core/errors';
import { checkFileSize } from '../../../formats/fileSize';
import { inSteps, serve } from '../../../viewer/workerServer';
import { taskOf, type Dump } from '../dump';
import type { SavedAs } from '../editing/save';
import { describeLayout, NOTHING_FITS } from '../finder/describe';
import { findLayouts } from '../finder/find';
import type { Known } from '../finder/frames';
import { thumbnailOf } from '../finder/thumbnail';
import type { DetileParams } from '../params';

const api = {
  async find(dump: Dump, known: Known, progress: (share: number) => void) {
    const findings = findLayouts(dump.tiled, { known, palette: dump.palette, progress: inSteps(progress) });
    if (findings.length === 0) throw new Error(NOTHING_FITS);
    return findings.map((finding) => ({
      ...finding,
      ...describeLayout(finding.params),
      thumbnail: thumbnailOf(taskOf(dump, finding.params)),
    }));
  },

  async save(dump: Dump, params: DetileParams, extension: SavedAs) {
    const { saveLevel } = await import('../editing/save');
    const warnings: string[] = [];
    return {
      blob: blobOf(await saveLevel(dump, params, extension, (text) => warnings.push(text))),
      warnings,
    };
  },

  async patch(dump: Dump, params: DetileParams, picture: File) {
    const { describePatch, patchLevel } = await import('../editing/patch');
    await blaming(picture.name, () => checkFileSize(picture.size));
    const bytes = new Uint8Array(await picture.arrayBuffer());
    const patch = await patchLevel(dump, params, { name: picture.name, bytes });
    return { blob: blobOf(patch.file), changed: patch.changedBytes > 0, summary: describePatch(patch) };
  },
};

export type ToolsApi = typeof api;
serve(api);
