import type { Bundle } from '../../core/lab';

/** Reading takes about this share of the time, and building the rest. */
const READING = 0.4;

export const meshBundle: Bundle = {
  name: 'mesh',
  label: 'Mesh',
  resets: ['op', 'geometry'],
  async read(bytes, progress) {
    const [{ decodeMesh }, { withTree }] = await Promise.all([
      import('../../formats/mesh/decodeMesh'),
      import('./build'),
    ]);
    const mesh = await decodeMesh(bytes, (share) => progress(READING * share));
    return withTree(mesh, (share) => progress(READING + (1 - READING) * share));
  },
};
