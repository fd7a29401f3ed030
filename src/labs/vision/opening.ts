import { variants } from '../../core/document';
import { awaitValues, filterValues, mapValues } from '../../core/records';
import type { Opening } from '..';
import { withPrograms } from './model';

const programs = import.meta.glob<string>('./*/*.wgsl', { query: '?raw', import: 'default' });

/** What `vision/warp_tuned.wgsl` needs is in the folder `warp`, and is not the main file of another variant. */
function serves(path: string, main: string): boolean {
  const [, folder, file] = path.split('/');
  const isMain = variants.some((variant) => file === `${folder}_${variant}.wgsl`);
  return isMain ? main === `vision/${file}` : main.startsWith(`vision/${folder}_`);
}

const opening: Opening = async (mainsOf) => {
  const mains = mainsOf(withPrograms({}));
  const needed = filterValues(programs, (_, path) => mains.some((main) => serves(path, main)));
  return withPrograms(await awaitValues(mapValues(needed, (load) => load())));
};

export default opening;
