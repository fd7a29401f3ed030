import { transfer } from 'comlink';
import { blobOf } from '../../../core/bytes';
import { texelFormats } from '../../../core/texels/texelFormats';
import { checkFileSize } from '../../../formats/fileSize';
import { inSteps, serve } from '../../../viewer/workerServer';
import type { Known } from '../finder/candidates';
import { describeLayout, NOTHING_FITS } from '../finder/describe';
import { findLayouts } from '../finder/find';
import { thumbnailOf } from '../finder/thumbnail';
import type { DetileParams } from '../params';
import { previewOf, type Preview } from '../preview';

const bitmapOf = ({ pixels, width }: Preview) => createImageBitmap(new ImageData(pixels, width));

const api = {
  async find(dump: Uint8Array, known: Known, progress: (share: number) => void) {
    const findings = findLayouts(dump, known, inSteps(progress));
    if (findings.length === 0) throw new Error(NOTHING_FITS);
    return findings.map((finding) => ({
      ...finding,
      ...describeLayout(finding.params),
      thumbnail: thumbnailOf(dump, finding.params),
    }));
  },

  async decode(elements: Uint8Array, format: string, columns: number, rows: number): Promise<ImageBitmap> {
    const bitmap = await bitmapOf(previewOf(elements, texelFormats[format], columns, rows));
    return transfer(bitmap, [bitmap]);
  },

  async save(dump: Uint8Array, params: DetileParams, extension: 'dds' | 'png') {
    const { levelAsDds, levelAsPng } = await import('./modding');
    const warnings: string[] = [];
    const file =
      extension === 'dds'
        ? await levelAsDds(dump, params)
        : await levelAsPng(dump, params, (text) => warnings.push(text));
    return { blob: blobOf(file), warnings };
  },

  async patch(dump: Uint8Array, params: DetileParams, picture: Blob) {
    checkFileSize(picture.size);
    const { patchLevel } = await import('./modding');
    const { file, changedBytes } = await patchLevel(
      dump,
      params,
      new Uint8Array(await picture.arrayBuffer()),
    );
    return { blob: blobOf(file), changedBytes };
  },
};

export type ToolsApi = typeof api;
serve(api);
