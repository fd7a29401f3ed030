import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from './playground';

test('reads TGA, BMP, PGM, TIFF and subsampled OpenEXR in the worker', async ({ app }) => {
  await app.open('#/vision?v=1&op=median3');
  for (const [path, shape] of [
    ['pictures/rgba-runs-top-down.tga', '6, 7'],
    ['tiff/jpeg.tif', '19, 21'],
    ['pictures/rgb-palette-core.bmp', '6, 7'],
    ['exr/chroma-piz.exr', '38, 12'],
    ['reports/other-picture-a.pgm', '4, 8'],
  ]) {
    await app.openFile(basename(path), readFileSync(`vectors/${path}`));
    if (!path.endsWith('.tga')) await app.page.getByRole('button', { name: 'Use as Image' }).click();
    await expect(app.panel('Median')).toContainText(`u8 [${shape}]`);
  }
  await app.expectMatches();
});
