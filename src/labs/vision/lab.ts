import { defineLab } from '../../core/defineLab';
import { labFiles } from '../lib/files';
import { operations, type VisionParams } from './operations';
import { presets } from './presets';
import { samples } from './samples';

export default defineLab<VisionParams>({
  id: 'vision',
  op: { help: 'Each has its own inputs, programs and panels.', drives: ['matrix'] },
  operations,
  files: labFiles(
    'vision',
    import.meta.glob('./**/*.wgsl', { query: '?raw', import: 'default', eager: true }),
  ),
  samples,
  presets,
  // These have no default, so they must outlive the preset or the sample that set them.
  suggest: (params) => ({
    op: params.op,
    ...(params.op === 'intrinsic' && { helper: params.helper }),
    ...(params.op === 'convert' && { conversion: params.conversion }),
  }),
});
