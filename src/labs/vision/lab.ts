import type { Lab } from '../../core/lab';
import { withPrograms } from './model';

const lab: Lab = withPrograms(
  import.meta.glob('./*/*.wgsl', { query: '?raw', import: 'default', eager: true }),
);

export default lab;
