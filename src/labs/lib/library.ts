import { inFolder } from './files';

/** Every shared module. Edited code in any lab may import them. */
export const library = inFolder(
  'lib',
  import.meta.glob<string>('./*.wgsl', { query: '?raw', import: 'default', eager: true }),
);
