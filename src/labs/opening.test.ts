import { expect, it } from 'vitest';
import { variants } from '../core/document';
import { reachableFiles } from '../core/sources';
import { labTitles, loadLab, loadOpening } from '.';

it.each(Object.keys(labTitles))(
  'opens %s with all the WGSL that each built-in program imports',
  async (id) => {
    const { files } = await loadLab(id);
    const mains = Object.keys(files).filter((path) =>
      variants.some((variant) => path.endsWith(`${variant}.wgsl`)),
    );
    for (const main of mains.length > 0 ? mains : Object.keys(files)) {
      const opened = await loadOpening(id, () => [main]);
      expect(reachableFiles(opened.files, main), main).toEqual(reachableFiles(files, main));
    }
  },
);
