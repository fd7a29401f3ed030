import { defineLab } from '../../core/defineLab';
import { labFiles } from '../lib/files';
import { operations, type SurfaceParams } from './operations';
import { presets, samples } from './presets';

export default defineLab<SurfaceParams>({
  id: 'surface',
  op: { help: 'Raw stores, a conversion to or from f16, or one fetch for a whole wave.', default: 'store' },
  operations,
  checksAllParams: true,
  files: labFiles('surface', import.meta.glob('./*.wgsl', { query: '?raw', import: 'default', eager: true })),
  samples,
  presets,
});
