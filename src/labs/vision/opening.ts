import { awaitValues, filterValues, mapValues } from '../../core/records';
import type { Opening } from '..';
import { withPrograms } from './model';

const programs = import.meta.glob<string>('./*/*.wgsl', { query: '?raw', import: 'default' });

/** `vision/warp_tuned.wgsl` and all else that its family imports are in the folder `warp`. */
const opening: Opening = async (mainsOf) => {
  const folders = mainsOf(withPrograms({})).map((main) => main.split(/[/_]/)[1]);
  const needed = filterValues(programs, (_, path) => folders.includes(path.split('/')[1]));
  return withPrograms(await awaitValues(mapValues(needed, (load) => load())));
};

export default opening;
